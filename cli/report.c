/* lockstep report: one page, and a short summary, from the JSON of the other commands. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text_buffer.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "harness/implementations/implementation.h"
#include "reports/page/page.h"

static void write_as(Workspace *workspace, const char *path, const Overview *overview,
                     void (*write)(const Writer *, const Overview *)) {
    TextBuffer *buffer = open_buffer(workspace, path);
    write(&(Writer){buffer->stream, workspace}, overview);
    TextFile file = buffer_contents(workspace, buffer, path);
    if (!replace_file(path, file.text, file.size))
        reject_errno(workspace, path, "write it");
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b &&
           (strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                  first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

int command_report(CommandLine *line) {
    const char *page_path = "lockstep-report.html";
    const char *summary_path = NULL;
    const Option options[] = {
        {"output", "FILE", "the HTML page (default: lockstep-report.html)", .letter = 'o',
         .text = &page_path},
        {"markdown", "FILE", "also write a short summary, for a pull request",
         .text = &summary_path},
        {0},
    };
    const Usage usage = {
        "FILE.json...",
        "Makes one page from the JSON of check, replay, fuzz, coverage, mutate and\n"
        "bench. The exit code is the page's verdict.",
        options};
    options_parse(line, &usage, NULL);
    Words inputs = line->operands;
    bool overwrites = is_same_file(page_path, summary_path);
    for (int i = 0; i < inputs.count; i++)
        overwrites |=
            is_same_file(inputs.items[i], page_path) || is_same_file(inputs.items[i], summary_path);
    if (inputs.count == 0)
        usage_error(line, "name at least one JSON report");
    if (overwrites)
        usage_error(line, "the page and the summary each need a file of their own");

    Overview overview =
        overview_open(line->workspace, inputs.items, inputs.count, generated_names());
    write_as(line->workspace, page_path, &overview, write_page);
    if (summary_path)
        write_as(line->workspace, summary_path, &overview, write_summary);
    /* Either file may be standard output. */
    fprintf(stderr, "%s; see %s\n", overview.headline, page_path);
    return overview.verdict == STATUS_PASSED   ? EXIT_SUCCESS
           : overview.verdict == STATUS_FAILED ? EXIT_FINDING
                                               : EXIT_BAD_INPUT;
}
