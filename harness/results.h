/* What a check or a campaign comes to, as plain data. The harness fills these in, and reports/ has
 * their text, JSON and HTML. A string that does not apply is NULL. */
#ifndef LOCKSTEP_HARNESS_RESULTS_H
#define LOCKSTEP_HARNESS_RESULTS_H

#include <stdint.h>

#include "base/workspace.h"

/* Where a finding names an implementation, this name blames the spec. */
#define SPEC_NAME "spec"

/* The names appear in stored reports, so they never change. */
#define FAULT_KINDS(ROW)                                                                           \
    ROW(FAULT_NONE, "none")                                                                        \
    ROW(FAULT_GIVEN, "given")                                                                      \
    ROW(FAULT_REQUIRES, "requires")                                                                \
    ROW(FAULT_DEFINITION, "definition")                                                            \
    ROW(FAULT_ENSURES, "ensures")                                                                  \
    ROW(FAULT_TEST, "test")                                                                        \
    ROW(FAULT_DROPPED, "dropped")                                                                  \
    ROW(FAULT_CONDITION, "condition")                                                              \
    ROW(FAULT_MISSING_SYMBOL, "missing-symbol")                                                    \
    ROW(FAULT_RETURNS, "returns")                                                                  \
    ROW(FAULT_STATUS, "status")                                                                    \
    ROW(FAULT_OUTPUT, "output")                                                                    \
    ROW(FAULT_CHANGED_INPUT, "changed-input")                                                      \
    ROW(FAULT_OUT_OF_BOUNDS, "out-of-bounds")                                                      \
    ROW(FAULT_RACE, "race")                                                                        \
    ROW(FAULT_UNSUPPORTED, "unsupported") /* the emulator could not judge */                       \
    ROW(FAULT_BACK_END, "back-end")                                                                \
    ROW(FAULT_CRASH, "crash")                                                                      \
    ROW(FAULT_HANG, "hang")                                                                        \
    ROW(FAULT_MEMORY, "out-of-memory")                                                             \
    ROW(FAULT_FLOAT_MODE, "float-mode")                                                            \
    ROW(FAULT_LEAK, "leak")                                                                        \
    ROW(FAULT_FREEDOM, "freedom") /* the spec's could not judge */

/* What is counted of a specialization's cases. */
#define CASE_COUNTS(ROW)                                                                           \
    ROW(COUNT_DRAWN, "drawn")                                                                      \
    ROW(COUNT_DROPPED, "dropped")                                                                  \
    ROW(COUNT_REFUSED, "refused") /* the definition failed, as it should for some inputs */        \
    ROW(COUNT_ENSURES_SKIPPED, "ensures_skipped")                                                  \
    ROW(COUNT_NAN_BITS, "nan_bits") /* this and the next four are of an outside implementation */  \
    ROW(COUNT_TIES, "ties")                                                                        \
    ROW(COUNT_UNDECIDED, "undecided")                                                              \
    ROW(COUNT_EXCUSED, "excused")                                                                  \
    ROW(COUNT_AVOIDED, "avoided") /* not run: they meet an excuse that has crashed or hung */      \
    ROW(COUNT_REPEATS, "repeats") /* showed a fault that was already found */                      \
    ROW(COUNT_SCALED, "scaled")   /* were over budget, and ran at a smaller size */                \
    ROW(COUNT_SPARSE, "sparse")   /* had an input of about 2^31 elements, nearly all zeros */      \
    ROW(COUNT_SPARSE_SPARED, "sparse_spared") /* and were not run: the library walks it all */     \
    ROW(COUNT_WITHIN_BOUNDS, "within_bounds") /* differed as `rounding` or `tolerance` allows */   \
    ROW(COUNT_UNSPECIFIED, "unspecified")                                                          \
    ROW(COUNT_UNJUDGED, "unjudged") /* differed where no bound says anything */                    \
    ROW(COUNT_UNJUDGED_ELEMENTS, "unjudged_elements")

/* Where reports differ on a specialization, the later of these wins. */
#define STATUSES(ROW)                                                                              \
    ROW(STATUS_NOT_RUN, "not run")                                                                 \
    ROW(STATUS_SKIPPED, "skipped")                                                                 \
    ROW(STATUS_PASSED, "passed")                                                                   \
    ROW(STATUS_FAILED, "failed")

#define ENUMERATOR_OF(id, name) id,
#define NAME_OF(id, name) name,

typedef enum FaultKind {
    FAULT_KINDS(ENUMERATOR_OF) FAULT_KIND_COUNT
} FaultKind;

typedef enum CaseCount {
    CASE_COUNTS(ENUMERATOR_OF) CASE_COUNT_KINDS
} CaseCount;

typedef enum Status {
    STATUSES(ENUMERATOR_OF) STATUS_COUNT
} Status;

static inline const char *fault_kind_name(FaultKind kind) {
    return (const char *const[]){FAULT_KINDS(NAME_OF)}[kind];
}

static inline const char *case_count_name(CaseCount count) {
    return (const char *const[]){CASE_COUNTS(NAME_OF)}[count];
}

static inline const char *status_name(Status status) {
    return (const char *const[]){STATUSES(NAME_OF)}[status];
}

#define EXCERPT_LENGTH 12

/* The element at fault, with its neighbours on both sides. */
typedef struct Difference {
    const char *argument; /* NULL: there is no difference to show */
    int64_t row;          /* -1 outside a table */
    int64_t index;
    int64_t length;
    int64_t excerpt_start;
    int excerpt_length;
    char expected[EXCERPT_LENGTH][32]; /* "~" for an unwritten element */
    char actual[EXCERPT_LENGTH][32];
} Difference;

typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

typedef LIST(NamedText) NamedTexts;

typedef struct Finding {
    const char *implementation;
    FaultKind kind;
    const char *detail;
    bool flaky;
    int earlier_calls; /* that it needs, which are saved with it */
    bool in_campaign;
    bool related;       /* in a campaign: it looks like another finding's fault */
    const char *origin; /* where its case came from */
    bool has_inputs;    /* and so the next four */
    int64_t longest;
    int64_t elements;
    NamedTexts inputs;
    NamedTexts lists;
    Difference difference;
    const char *printed;
    const char *file;
    const char *not_saved;
    const char *replay;
} Finding;

/* One implementation on one specialization. */
typedef struct Verdict {
    const char *implementation;
    Status status;
    int64_t cases;
    int64_t largest;     /* the longest array in a case whose answer it matched */
    const char *reason;  /* why it did not pass, if no finding of its own says so */
    bool lacks_evidence; /* that is the reason */
} Verdict;

typedef struct ExcuseUse {
    int entry; /* of the known differences */
    int64_t excused;
} ExcuseUse;

typedef struct InvalidVector {
    const char *kernel;
    int number;
    const char *reason;
} InvalidVector;

typedef LIST(InvalidVector) InvalidVectors;

typedef struct FuzzEffort {
    double processor_seconds;
    int turns;
    int64_t edges;
    int64_t features;
} FuzzEffort;

/* One specialization, or one saved case. */
typedef struct Result {
    const char *kernel;
    const char *symbol;
    const char *types;
    LIST(Verdict) verdicts;
    int64_t counts[CASE_COUNT_KINDS];
    double
        bound_used; /* the greatest error of an outside implementation, as a share of its bound */
    LIST(ExcuseUse) excuses;
    LIST(Finding) findings;
    bool has_vectors; /* in all but a campaign */
    LIST(int) vectors_run;
    InvalidVectors invalid_vectors;
    double seconds;
    bool is_fuzzed;
    FuzzEffort effort;
} Result;

typedef struct Availability {
    const char *implementation;
    bool is_outside;
    bool available;
    bool required;
    const char *about; /* the device, the library, or why there is none */
} Availability;

typedef struct KnownUse {
    int line;
    const char *kernel;
    const char *reason;
    int specializations;
    int64_t excused;
} KnownUse;

typedef struct CoverageSample {
    double seconds;
    int64_t edges;
    int64_t features;
} CoverageSample;

typedef struct CampaignReport {
    const char *folder;
    double seconds;
    bool stopped;
    int64_t runs;
    int visited;
    int specializations;
    int64_t edges;
    int64_t features;
    int faults;
    int resolved;
    LIST(CoverageSample) history;
    const char *write_error;
} CampaignReport;

typedef struct CheckReport {
    uint64_t seed;
    double seconds;
    LIST(Availability) implementations;
    LIST(const Result *) results;
    int summary[STATUS_COUNT];
    int64_t counts[CASE_COUNT_KINDS];
    double bound_used;

    const char *vectors_file;
    int vector_cases; /* one that runs on several specializations counts once */
    int vector_runs;
    InvalidVectors invalid_vectors;

    const char *known_file;
    LIST(KnownUse) known;

    const CampaignReport *campaign;
} CheckReport;

#endif
