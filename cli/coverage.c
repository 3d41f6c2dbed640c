/* lockstep coverage: counts the lines and branches that a check runs, and gates on any tracefile.
 */
#include "cli/checking.h"
#include "cli/commands.h"
#include "cli/compile/buffer.h"
#include "cli/counting.h"
#include "reports/coverage/pages.h"
#include "reports/coverage/verdict.h"
#include "reports/fields.h"

typedef struct Covering {
    CommandLine line;
    CaseFlags flags;
    const char *folder;
    const char *campaign;
    const char *base;
    Words inputs;
    Words excluded;
    Demands demands;

    Checkout checkout;
    Subjects subjects;
    Tracefile records;
    int exit_code;
} Covering;

static bool runs_a_check(const Covering *covering) {
    return covering->inputs.count == 0 || covering->line.operands.count > 0;
}

static void add_records(Workspace *workspace, Covering *covering, Tracefile more) {
    for (int i = 0; i < more.count; i++)
        if (!checkout_excludes(&covering->checkout, more.items[i].path))
            APPEND(workspace, covering->records, more.items[i]);
}

/* All that can be refused quickly, before a long run. */
static void read_inputs(Workspace *workspace, void *data) {
    Covering *covering = data;
    covering->checkout =
        checkout_open(workspace, installed_path(workspace, "share/lockstep/specs"),
                      (FileNames){covering->excluded.items, covering->excluded.count});
    for (int i = 0; i < covering->inputs.count; i++) {
        Tracefile tracefile = tracefile_read(workspace, covering->inputs.items[i]);
        checkout_adopt(workspace, &covering->checkout, &tracefile);
        add_records(workspace, covering, tracefile);
    }
    if (covering->base)
        covering->demands.changes = find_changes(workspace, &covering->checkout, covering->base);
    if (covering->folder)
        make_folders(workspace, covering->folder);
}

static json_t *measure(Workspace *workspace, Covering *covering) {
    Tracefile measured = {0};
    json_t *check = check_and_count(workspace, &covering->flags.plan, covering->subjects,
                                    covering->campaign, &measured);
    for (int i = 0; i < measured.count; i++)
        measured.items[i].path =
            checkout_name(workspace, &covering->checkout, measured.items[i].path);
    add_records(workspace, covering, measured);
    return check;
}

static void write_tracefile(Workspace *workspace, const char *path, const Tracefile *records) {
    TextBuffer *buffer = open_buffer(workspace, path);
    tracefile_write(buffer->stream, records);
    TextFile file = buffer_contents(workspace, buffer, path);
    write_files(workspace, &(TextFiles){&file, 1});
}

static void write_folder(Workspace *workspace, const Covering *covering, const json_t *report,
                         const json_t *check) {
    const char *folder = covering->folder;
    write_tracefile(workspace, path_join(workspace, folder, "coverage.info"), &covering->records);
    write_report(workspace, path_join(workspace, folder, "coverage.json"), report, print_json);
    if (check)
        write_report(workspace, path_join(workspace, folder, "check.json"), check, print_json);
    const char *why =
        write_coverage_pages(workspace, &covering->checkout, &covering->records, folder);
    if (why)
        fprintf(stderr, "lockstep: no pages were written: %s\n", why);
}

static void cover(Workspace *workspace, void *data) {
    Covering *covering = data;
    json_t *check = runs_a_check(covering) ? measure(workspace, covering) : NULL;
    if (covering->records.count == 0 && !covering->demands.required)
        reject(workspace, (Position){0}, "nothing was measured");
    tracefile_tidy(workspace, &covering->records);
    json_t *report =
        judge_coverage(workspace, &covering->checkout, &covering->records, &covering->demands);
    json_t *summary = json_object_get(check, "summary");
    if (summary)
        json_object_set(report, "check", summary);
    print_coverage(stdout, workspace, report);
    fflush(stdout);
    if (covering->folder)
        write_folder(workspace, covering, report, check);
    covering->exit_code =
        gates_are_met(report) && number_field(summary, "failed") == 0 ? EXIT_SUCCESS : EXIT_FINDING;
}

/* Returns what is wrong with the flags, or NULL. */
static const char *complete_flags(Covering *covering, Words only, Words required) {
    Plan *plan = &covering->flags.plan;
    plan->wanted = only.count > 0 ? parties_named(only) : PARTY_BIT(PARTY_OTHER) - 1;
    covering->demands.required = parties_named(required);
    /* What this machine cannot run, another one's tracefile may supply. */
    plan->required = covering->inputs.count > 0 ? 0 : covering->demands.required;
    plan->findings_folder = covering->folder
                                ? path_join(covering->line.workspace, covering->folder, "findings")
                                : "lockstep-findings";
    if (plan->required & ~plan->wanted)
        return "--only leaves out what --require asks for";
    if ((covering->demands.patch != NO_GATE) != (covering->base != NULL))
        return "--min-patch and --base go together";
    if (covering->folder && !*covering->folder)
        return "--dir needs a folder";
    if (!runs_a_check(covering) && (covering->campaign || only.count > 0 || plan->without_tests ||
                                    covering->flags.cases_given || plan->size_cap > 0))
        return "with --from and no NAME no check runs, so nothing chooses its cases; add '*'";
    return NULL;
}

int command_coverage(int argc, const char **argv) {
    static const char *const ours[] = {"reference", "model", "cuda", NULL};
    Covering covering = {.exit_code = EXIT_BAD_INPUT};
    Words only = {0};
    Words required = {0};
    const char *gates[3] = {0};
    const Option options[] = {
        {"dir", "DIR", "write coverage.info, coverage.json and html/ there",
         .text = &covering.folder},
        {"min-lines", "P", "fail unless P percent of lines are covered", .text = &gates[0]},
        {"min-branches", "P", "the same for branches", .text = &gates[1]},
        {"min-patch", "P", "the same for the lines that have changed", .text = &gates[2]},
        {"base", "REF", "the git branch or commit that they have changed from",
         .text = &covering.base},
        {"from", "FILE", "add this lcov tracefile; may be repeated", .words = &covering.inputs},
        {"exclude", "GLOB", "leave out these files; may be repeated", .words = &covering.excluded},
        {"corpus", "DIR", "also run the corpus in this folder of `lockstep fuzz`",
         .text = &covering.campaign},
        {"only", "IMPL", "run only reference, model or cuda; may be repeated", .words = &only,
         .choices = ours},
        {"require", "IMPL", "fail if this implementation is not measured", .words = &required,
         .choices = ours},
        {0},
    };
    const Usage usage = {
        "[NAME...]",
        "Counts the lines and branches of each spec that a check runs, in each\n"
        "specialization and implementation. With no NAME all kernels are checked,\n"
        "or none if there is --from.",
        options};
    CommandLine *line = &covering.line;
    if (!parse_with_case_flags(line, &covering.flags, &usage, argc, argv))
        return line->exit_code;
    if (read_percentage(line, "min-lines", gates[0], &covering.demands.lines) &&
        read_percentage(line, "min-branches", gates[1], &covering.demands.branches) &&
        read_percentage(line, "min-patch", gates[2], &covering.demands.patch)) {
        const char *complaint = complete_flags(&covering, only, required);
        if (complaint)
            usage_error(line, "%s", complaint);
        else if (try_or_complain(line->workspace, read_inputs, &covering) &&
                 (!runs_a_check(&covering) ||
                  select_subjects(line->workspace, &covering.flags.selection, &covering.subjects)))
            try_or_complain(line->workspace, cover, &covering);
    }
    options_free(line);
    return covering.exit_code;
}
