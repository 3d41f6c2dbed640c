/* A counter is made each time that an emitter writes a statement or a condition. So a line that a
 * back end has no code for has no record there, and one that several stages compute has several. */
#include "harness/drivers/coverage/counters.h"

#include "reports/coverage/code.h"
#include "specs/lang/probes.h"
#include "specs/lang/reach.h"

typedef struct Site {
    Position position;
    bool is_live;
    int branch; /* -1 for a statement */
} Site;

struct Counted {
    Probes probes;
    Workspace *workspace;
    Counters *counters;
    Spec spec;
    Reach reach;
    int first;
    LIST(Site) sites;
};

static int add_site(Counted *counted, Position position, bool is_live, int branch) {
    if (counted->sites.count == 0)
        counted->first = counted->counters->count;
    APPEND(counted->workspace, counted->sites, ((Site){position, is_live, branch}));
    return counted->counters->count++;
}

static const char *count_visit(Probes *probes, Visit kind, Position position) {
    Counted *counted = (Counted *)probes;
    int number =
        kind == VISIT_ITERATION
            ? add_site(counted, position, reach_has_loop(&counted->reach, position), OUTCOME_LOOPS)
            : add_site(counted, position, reach_has_line(&counted->reach, position), -1);
    return workspace_format(counted->workspace, "ls_count_visit(%d);", number);
}

static const char *count_condition(Probes *probes, const Expr *expr, const char *text) {
    Counted *counted = (Counted *)probes;
    const Condition *condition = reach_condition(&counted->reach, expr);
    if (!condition)
        return text;
    int branch = OUTCOME_COUNT * condition->ordinal;
    int number = add_site(counted, expr->position, condition->can_be[0], branch + OUTCOME_FALSE);
    add_site(counted, expr->position, condition->can_be[1], branch + OUTCOME_TRUE);
    return workspace_format(counted->workspace, "ls_count_truth(%d, %s)", number, text);
}

Counted *counters_add(Workspace *workspace, Counters *counters, const Spec *spec,
                      const Specialization *kernel) {
    Counted *counted = NEW(workspace, Counted);
    *counted = (Counted){{count_visit, count_condition},
                         workspace,
                         counters,
                         *spec,
                         .reach = find_reach(workspace, kernel)};
    counted->spec.probes = &counted->probes;
    counted->spec.specializations.items = (Specialization *)kernel;
    counted->spec.specializations.count = 1;
    APPEND(workspace, counters->counted, counted);

    LIST(const Spec *) specs = {(const Spec **)counters->unit.specs, counters->unit.count};
    APPEND(workspace, specs, &counted->spec);
    counters->unit = (Unit){"suite", specs.items, specs.count};
    return counted;
}

/* It is C, C++ and CUDA. The host runs a little of the CUDA code too, so there it counts as well.
 */
static const char prelude[] =
    "#include <stdbool.h>\n"
    "#include <stdint.h>\n"
    "static unsigned long long ls_host_counts[LS_COUNTERS];\n"
    "#ifdef __CUDACC__\n"
    "static __device__ unsigned long long ls_device_counts[LS_COUNTERS];\n"
    "#define LS_COUNTING static __host__ __device__ __forceinline__\n"
    "#else\n"
    "#define LS_COUNTING static inline\n"
    "#endif\n"
    "LS_COUNTING void ls_count_visit(int number) {\n"
    "#ifdef __CUDA_ARCH__\n"
    "    atomicAdd(&ls_device_counts[number], 1);\n"
    "#else\n"
    "    ls_host_counts[number]++;\n"
    "#endif\n"
    "}\n"
    "LS_COUNTING bool ls_count_truth(int number, bool truth) {\n"
    "    if (truth) ls_count_visit(number + 1); else ls_count_visit(number);\n"
    "    return truth;\n"
    "}\n"
    "#ifdef __cplusplus\n"
    "extern \"C\"\n"
    "#endif\n"
    "__attribute__((visibility(\"default\")))\n"
    "bool " TAKE_COUNTS "(int first, int count, uint64_t *totals) {\n"
    "#ifdef __CUDACC__\n"
    "    static unsigned long long copy[LS_COUNTERS], zeros[LS_COUNTERS];\n"
    "    size_t bytes = count * sizeof *copy, offset = first * sizeof *copy;\n"
    "    if (cudaDeviceSynchronize() != cudaSuccess ||\n"
    "        cudaMemcpyFromSymbol(copy, ls_device_counts, bytes, offset) != cudaSuccess ||\n"
    "        cudaMemcpyToSymbol(ls_device_counts, zeros, bytes, offset) != cudaSuccess ||\n"
    "        cudaDeviceSynchronize() != cudaSuccess) return false;\n"
    "    for (int i = 0; i < count; i++) totals[first + i] += copy[i];\n"
    "#endif\n"
    "    for (int i = first; i < first + count; i++) {\n"
    "        totals[i] += ls_host_counts[i];\n"
    "        ls_host_counts[i] = 0;\n"
    "    }\n"
    "    return true;\n"
    "}\n";

const char *counters_prelude(Workspace *workspace, const Counters *counters) {
    return workspace_format(workspace, "#define LS_COUNTERS %d\n%s", counters->count + 1, prelude);
}

int counted_first(const Counted *counted) {
    return counted->first;
}

int counted_count(const Counted *counted) {
    return counted->sites.count;
}

/* A line counts as often as its busiest part. */
static void book_line(Workspace *workspace, Record *record, int line, uint64_t count) {
    for (int i = 0; i < record->points.count; i++) {
        Point *point = &record->points.items[i];
        if (point->line == line && !*point->branch) {
            point->count = count > point->count ? count : point->count;
            return;
        }
    }
    APPEND(workspace, record->points, ((Point){line, "", count}));
}

void counted_book(const Counted *counted, const char *implementation, const uint64_t *totals,
                  Tracefile *records) {
    Workspace *workspace = counted->workspace;
    const Spec *spec = &counted->spec;
    for (int file = 0; file < spec->sources.count; file++) {
        const Source *source = spec->sources.items[file];
        Record record = {implementation, spec->specializations.items->symbol, source->path,
                         .has_branches = true, .fingerprint = code_fingerprint(workspace, source)};
        for (int i = 0; i < counted->sites.count; i++) {
            const Site *site = &counted->sites.items[i];
            uint64_t count = totals[counted->first + i];
            if (site->position.source != source || (!site->is_live && count == 0))
                continue;
            book_line(workspace, &record, site->position.line, count);
            if (site->branch >= 0) {
                const char *branch =
                    workspace_format(workspace, "%d,%d", site->position.column, site->branch);
                APPEND(workspace, record.points, ((Point){site->position.line, branch, count}));
            }
        }
        APPEND(workspace, *records, record);
    }
}
