/* lockstep report: one page, and a short summary, from the JSON of the other commands. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/compile/buffer.h"
#include "cli/selection.h"
#include "reports/page/page.h"

typedef struct Reporting {
    Words inputs;
    const char *page_path;
    const char *summary_path;
    Status verdict;
} Reporting;

static void write_as(Workspace *workspace, const char *path, const Dossier *dossier,
                     void (*write)(const Sheet *, const Dossier *)) {
    TextBuffer *buffer = open_buffer(workspace, path);
    write(&(Sheet){buffer->stream, workspace}, dossier);
    TextFile file = buffer_contents(workspace, buffer, path);
    if (!replace_file(path, file.text, file.size))
        reject_errno(workspace, path, "write it");
}

static void write_reports(Workspace *workspace, void *data) {
    Reporting *reporting = data;
    Dossier dossier = dossier_open(workspace, reporting->inputs.items, reporting->inputs.count);
    write_as(workspace, reporting->page_path, &dossier, write_page);
    if (reporting->summary_path)
        write_as(workspace, reporting->summary_path, &dossier, write_summary);
    /* Either file may be standard output. */
    fprintf(stderr, "%s; see %s\n", dossier.headline, reporting->page_path);
    reporting->verdict = dossier.verdict;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b &&
           (strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                  first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

int command_report(int argc, const char **argv) {
    Reporting reporting = {.page_path = "lockstep-report.html"};
    const Option options[] = {
        {"output", "FILE", "the HTML page (default: lockstep-report.html)", .letter = 'o',
         .text = &reporting.page_path},
        {"markdown", "FILE", "also write a short summary, for a pull request",
         .text = &reporting.summary_path},
        {0},
    };
    const Usage usage = {
        "FILE.json...",
        "Makes one page from the JSON of check, replay, fuzz, coverage, mutate and\n"
        "bench. The exit code is the page's verdict.",
        options};
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    reporting.inputs = line.operands;
    bool overwrites = is_same_file(reporting.page_path, reporting.summary_path);
    for (int i = 0; i < line.operands.count; i++)
        overwrites |= is_same_file(line.operands.items[i], reporting.page_path) ||
                      is_same_file(line.operands.items[i], reporting.summary_path);
    if (line.operands.count == 0)
        usage_error(&line, "name at least one JSON report");
    else if (overwrites)
        usage_error(&line, "the page and the summary each need a file of their own");
    else
        try_or_complain(line.workspace, write_reports, &reporting);
    options_free(&line);
    return reporting.verdict == STATUS_PASSED   ? EXIT_SUCCESS
           : reporting.verdict == STATUS_FAILED ? EXIT_FINDING
                                                : EXIT_BAD_INPUT;
}
