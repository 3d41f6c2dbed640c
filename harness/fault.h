/* Who can be wrong, and how. */
#ifndef LOCKSTEP_HARNESS_FAULT_H
#define LOCKSTEP_HARNESS_FAULT_H

#include <stdbool.h>
#include <stdint.h>

/* The implementations, in the order in which they run, and then the checked build of the spec. */
typedef enum Party {
    PARTY_REFERENCE,
    PARTY_MODEL,
    PARTY_CUDA,
    PARTY_AGAINST,
    PARTY_SPEC
} Party;
#define IMPLEMENTATION_COUNT PARTY_SPEC

/* A set of implementations. */
typedef unsigned Parties;
#define PARTY_BIT(party) (1U << (party))

const char *party_name(Party party);
/* The implementations' names, and then NULL. */
extern const char *const implementation_names[IMPLEMENTATION_COUNT + 1];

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
    ROW(FAULT_STATUS, "status")                                                                    \
    ROW(FAULT_OUTPUT, "output")                                                                    \
    ROW(FAULT_CHANGED_INPUT, "changed-input")                                                      \
    ROW(FAULT_OUT_OF_BOUNDS, "out-of-bounds")                                                      \
    ROW(FAULT_BACK_END, "back-end")                                                                \
    ROW(FAULT_CRASH, "crash")                                                                      \
    ROW(FAULT_HANG, "hang")                                                                        \
    ROW(FAULT_MEMORY, "out-of-memory")

#define FAULT_ENUMERATOR(id, name) id,
typedef enum FaultKind {
    FAULT_KINDS(FAULT_ENUMERATOR) FAULT_KIND_COUNT
} FaultKind;
#undef FAULT_ENUMERATOR

/* A set of kinds. */
typedef unsigned FaultKinds;
#define KIND_BIT(kind) (1U << (kind))
/* Those that always cost the process in which they happen. */
#define DEADLY_KINDS (KIND_BIT(FAULT_CRASH) | KIND_BIT(FAULT_HANG) | KIND_BIT(FAULT_MEMORY))

const char *fault_kind_name(FaultKind kind);

#define EXCERPT_LENGTH 12

/* The first element that differs, with its neighbours on both sides. */
typedef struct Difference {
    bool present;
    int argument;
    int64_t row; /* -1 outside a table */
    int64_t index;
    int64_t length;
    int64_t excerpt_start;
    int excerpt_length;
    char expected[EXCERPT_LENGTH][32]; /* "~" for an unwritten element */
    char actual[EXCERPT_LENGTH][32];
} Difference;

/* Holds no pointers, so that a worker can leave one in shared memory. */
typedef struct Fault {
    FaultKind kind;
    Party party;
    char detail[1024];
    Difference difference;
} Fault;

void fault_set(Fault *fault, Party party, FaultKind kind, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* For a failure of the system under the harness. Prints `what` and errno, and exits with 2. */
_Noreturn void give_up(const char *what);

#endif
