#include "reports/text.h"

#include <inttypes.h>
#include <string.h>

void print_heading(FILE *out, const CheckReport *report) {
    fprintf(out, "seed %" PRIu64 "\n", report->seed);
    for (int i = 0; i < report->implementations.count; i++) {
        const Availability *one = &report->implementations.items[i];
        const char *state = one->available  ? ""
                            : one->required ? "required, but not available: "
                                            : "skipped: ";
        if (one->about)
            fprintf(out, "%s: %s%s\n", one->implementation, state, one->about);
    }
}

static void print_texts(FILE *out, NamedTexts texts, const char *separator) {
    for (int i = 0; i < texts.count; i++)
        fprintf(out, "    %s%s%s\n", texts.items[i].name, separator, texts.items[i].text);
}

/* One side of a difference, in columns as wide as both sides need. Returns the column at which the
 * differing element starts. */
static int print_excerpt(FILE *out, const Difference *difference, bool actual, const char *label) {
    int64_t start = difference->excerpt_start;
    int column = fprintf(out, "    %-9s [%s", label, start > 0 ? "..., " : "");
    int marked = 0;
    for (int i = 0; i < difference->excerpt_length; i++) {
        const char *sides[] = {difference->expected[i], difference->actual[i]};
        size_t width = strlen(sides[strlen(sides[1]) > strlen(sides[0])]);
        column += fprintf(out, "%s%*s", i > 0 ? ", " : "", (int)width, sides[actual]);
        if (start + i == difference->index)
            marked = column;
    }
    fprintf(out, "%s]\n", start + difference->excerpt_length < difference->length ? ", ..." : "");
    return marked;
}

static void print_difference(FILE *out, const Finding *finding) {
    const Difference *difference = &finding->difference;
    bool is_test = finding->kind == FAULT_TEST;
    fprintf(out, "  %s", difference->argument);
    if (difference->row >= 0)
        fprintf(out, "[%" PRId64 "]", difference->row);
    fputs(":\n", out);
    print_excerpt(out, difference, false,
                  is_test                                ? "listed"
                  : finding->kind == FAULT_CHANGED_INPUT ? "before"
                                                         : SPEC_NAME);
    int column =
        print_excerpt(out, difference, true, is_test ? SPEC_NAME : finding->implementation);
    fprintf(out, "%*s\n", column, "^");
}

static void print_indented(FILE *out, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(out, "    %.*s\n", length, text);
        text += length + (text[length] == '\n');
    }
}

void print_finding(FILE *out, const Result *result, const Finding *finding) {
    const char *kind = fault_kind_name(finding->kind);
    fprintf(out, "FAILED %s (kernel %s%s%s)\n", result->symbol, result->kernel,
            *result->types ? ", " : "", result->types);
    if (strcmp(finding->implementation, SPEC_NAME) == 0)
        fprintf(out, "  fault of the spec [%s]: %s\n", kind, finding->detail);
    else
        fprintf(out, "  %s versus spec [%s]: %s\n", finding->implementation, kind, finding->detail);
    if (finding->flaky)
        fputs("  flaky: it does not happen every time, so it may be a race\n", out);
    if (finding->earlier_calls > 0)
        fprintf(out, "  it needs %d earlier call%s in the same process, saved under `after`\n",
                finding->earlier_calls, finding->earlier_calls == 1 ? "" : "s");
    if (finding->origin)
        fprintf(out, "  input (%s):\n", finding->origin);
    print_texts(out, finding->lists, ": ");
    print_texts(out, finding->inputs, " = ");
    if (finding->difference.argument)
        print_difference(out, finding);
    if (finding->printed) {
        fputs("  it printed:\n", out);
        print_indented(out, finding->printed);
    }
    if (finding->not_saved)
        fprintf(out, "  not saved: %s\n", finding->not_saved);
    if (finding->replay)
        fprintf(out, "  replay: %s\n", finding->replay);
}

static void print_vectors(FILE *out, const CheckReport *report) {
    for (int i = 0; i < report->invalid_vectors.count; i++) {
        const InvalidVector *vector = &report->invalid_vectors.items[i];
        fprintf(out, "invalid vector: %s %d: %s\n", vector->kernel, vector->number, vector->reason);
    }
    fprintf(out, "vectors: %d cases in %d runs, and %d invalid\n", report->vector_cases,
            report->vector_runs, report->invalid_vectors.count);
}

static void print_known(FILE *out, const CheckReport *report) {
    int elsewhere = 0;
    for (int i = 0; i < report->known.count; i++)
        elsewhere += report->known.items[i].specializations == 0;
    /* With a few kernels chosen, most entries are for others, and naming them is only noise. */
    bool name_all = elsewhere <= 3;
    for (int i = 0; i < report->known.count; i++) {
        const KnownUse *use = &report->known.items[i];
        if (use->excused == 0 && (use->specializations > 0 || name_all))
            fprintf(out, "%s:%d: the entry for %s excused nothing%s\n", report->known_file,
                    use->line, use->kernel,
                    use->specializations > 0 ? "" : ": it matches no kernel that was checked");
    }
    if (!name_all)
        fprintf(out, "%s: %d entries excused nothing: they match no kernel that was checked\n",
                report->known_file, elsewhere);
    fprintf(out,
            "known differences: %" PRId64 " cases excused, and %" PRId64
            " more not run after an excused crash or hang\n",
            report->counts[COUNT_EXCUSED], report->counts[COUNT_AVOIDED]);
}

/* It ends with one line for each fault, and one for each finding that is related to it. */
static void print_campaign(FILE *out, const CheckReport *report) {
    const CampaignReport *campaign = report->campaign;
    fprintf(out,
            "%s%" PRId64 " runs in %.0f s on %d of %d specializations: %" PRId64 " edges, %" PRId64
            " features\n",
            campaign->stopped ? "stopped early: " : "", campaign->runs, campaign->seconds,
            campaign->visited, campaign->specializations, campaign->edges, campaign->features);
    if (campaign->write_error)
        fprintf(out, "not all could be saved in %s: %s\n", campaign->folder, campaign->write_error);
    if (campaign->resolved > 0)
        fprintf(out, "%d earlier findings no longer fail, and were moved to %s/resolved\n",
                campaign->resolved, campaign->folder);
    fprintf(out, "distinct faults: %d\n", campaign->faults);
    for (int i = 0; i < report->results.count; i++) {
        const Result *result = report->results.items[i];
        for (int k = 0; k < result->findings.count; k++) {
            const Finding *finding = &result->findings.items[k];
            fprintf(out, "%s%s: %s [%s]%s: %s\n", finding->related ? "  related: " : "",
                    result->symbol, finding->implementation, fault_kind_name(finding->kind),
                    finding->flaky ? ", flaky" : "", finding->file ? finding->file : "not saved");
        }
    }
}

/* The heading explains an implementation that is not available. This is for one that is, and that
 * still did not run somewhere. Each result has its verdicts in the heading's order. */
static void print_not_run(FILE *out, const CheckReport *report, int which) {
    const Result *first = NULL;
    int count = 0;
    for (int i = 0; i < report->results.count; i++)
        if (report->results.items[i]->verdicts.items[which].reason &&
            !report->results.items[i]->verdicts.items[which].lacks_evidence && count++ == 0)
            first = report->results.items[i];
    if (first)
        fprintf(out, "%s did not run on %d specialization%s (%s: %s)\n",
                first->verdicts.items[which].implementation, count, count == 1 ? "" : "s",
                first->symbol, first->verdicts.items[which].reason);
}

/* Implementations that lack the same evidence share a line. */
static void print_lacks(FILE *out, const Result *result) {
    const char *said = "";
    for (int i = 0; i < result->verdicts.count; i++) {
        const Verdict *verdict = &result->verdicts.items[i];
        if (!verdict->lacks_evidence || strcmp(verdict->reason, said) == 0)
            continue;
        said = verdict->reason;
        fprintf(out, "FAILED %s, for lack of evidence on %s", result->symbol,
                verdict->implementation);
        for (int k = i + 1; k < result->verdicts.count; k++)
            if (result->verdicts.items[k].lacks_evidence &&
                strcmp(result->verdicts.items[k].reason, said) == 0)
                fprintf(out, ", %s", result->verdicts.items[k].implementation);
        fprintf(out, ":\n  %s\n", said);
    }
}

/* From the specialization that got least far to the one that got furthest. */
static void print_largest(FILE *out, const CheckReport *report) {
    int shown = 0;
    for (int which = 0; which < report->implementations.count; which++) {
        int64_t least = INT64_MAX;
        int64_t most = 0;
        for (int i = 0; i < report->results.count; i++) {
            int64_t largest = report->results.items[i]->verdicts.items[which].largest;
            least = largest > 0 && largest < least ? largest : least;
            most = largest > most ? largest : most;
        }
        if (most == 0)
            continue;
        fprintf(out, "%s%s %" PRId64, shown++ ? ", " : "largest array compared: ",
                report->implementations.items[which].implementation, least);
        if (most > least)
            fprintf(out, " to %" PRId64, most);
    }
    fputs(shown ? "\n" : "", out);
}

void print_summary(FILE *out, const CheckReport *report) {
    const int64_t *counts = report->counts;
    for (int i = 0; i < report->results.count; i++)
        print_lacks(out, report->results.items[i]);
    if (report->campaign)
        print_campaign(out, report);
    else if (counts[COUNT_DRAWN] > 0)
        fprintf(out,
                "%" PRId64 " cases drawn in %.1f s, of which %" PRId64
                " were dropped as over budget\n",
                counts[COUNT_DRAWN], report->seconds, counts[COUNT_DROPPED]);
    if (counts[COUNT_SCALED] > 0)
        fprintf(out, "%" PRId64 " cases were over budget, and ran at a smaller size\n",
                counts[COUNT_SCALED]);
    print_largest(out, report);
    if (counts[COUNT_SPARSE] > 0)
        fprintf(out, "%" PRId64 " cases had a sparse input of about 2^31 elements or more\n",
                counts[COUNT_SPARSE]);
    if (counts[COUNT_SPARSE_SPARED] > 0)
        fprintf(out, "%" PRId64 " of those were not run: the library takes too long over one\n",
                counts[COUNT_SPARSE_SPARED]);
    if (counts[COUNT_ENSURES_SKIPPED] > 0)
        fprintf(out, "%" PRId64 " cases were compared without `ensures`, which was over budget\n",
                counts[COUNT_ENSURES_SKIPPED]);
    if (report->vectors_file)
        print_vectors(out, report);
    for (int i = 0; i < report->implementations.count; i++)
        if (report->implementations.items[i].is_outside)
            fprintf(out,
                    "freedom: %" PRId64 " cases differed in the bits of a NaN, %" PRId64
                    " in the order of ties, and %" PRId64 " were too large to judge\n",
                    counts[COUNT_NAN_BITS], counts[COUNT_TIES], counts[COUNT_UNDECIDED]);
    if (counts[COUNT_WITHIN_BOUNDS] + counts[COUNT_UNJUDGED] > 0)
        fprintf(out,
                "bounds: %" PRId64 " cases differed within them, by at most %.3g%% of one; %" PRId64
                " elements of %" PRId64 " cases could not be judged\n",
                counts[COUNT_WITHIN_BOUNDS], 100 * report->bound_used,
                counts[COUNT_UNJUDGED_ELEMENTS], counts[COUNT_UNJUDGED]);
    if (counts[COUNT_UNSPECIFIED] > 0)
        fprintf(out, "%" PRId64 " cases differed in elements that are unspecified\n",
                counts[COUNT_UNSPECIFIED]);
    if (report->known_file)
        print_known(out, report);
    for (int i = 0; i < report->implementations.count; i++)
        if (report->implementations.items[i].available)
            print_not_run(out, report, i);
    fprintf(out, "%d passed, %d failed, %d skipped\n", report->summary[STATUS_PASSED],
            report->summary[STATUS_FAILED], report->summary[STATUS_SKIPPED]);
}
