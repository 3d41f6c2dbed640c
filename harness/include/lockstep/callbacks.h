/* Puts an implementation that lives in your own program on trial. Link with liblockstep.so.
 *
 *     static void call(void *user, const lockstep_call *call, lockstep_error *error) { ... }
 *
 *     int main(int argc, char **argv) {
 *         lockstep_implementation mine = {LOCKSTEP_CALLBACKS_VERSION, "mine", .call = call};
 *         return lockstep_run(&mine, argc, (const char *const *)argv);
 *     }
 *
 * The program then takes `check`, `replay`, `fuzz` and `bench` as the lockstep command does, with
 * itself in the place of --against. The callbacks run in forked copies of the program, so that a
 * crash or a hang is a finding; what they change in memory does not reach the caller. */
#ifndef LOCKSTEP_CALLBACKS_H
#define LOCKSTEP_CALLBACKS_H

#include <stdbool.h>

#include "lockstep/error.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LOCKSTEP_CALLBACKS_VERSION 1

typedef struct lockstep_row {
    void *data;
    int64_t length;
} lockstep_row;

typedef struct lockstep_argument {
    const char *name;
    const char *type; /* "int32", "float64" and so on */
    const char *role; /* "in", "out", "inout" or "scratch" */
    int rank;         /* 0: a scalar; 1: an array; 2: a table of arrays */
    /* A scalar's value, always in host memory; an array's elements; a table's row pointers. */
    void *data;
    int64_t length;           /* of an array or a table */
    const lockstep_row *rows; /* of a table; this list is in host memory */
} lockstep_argument;

/* It lasts until the callback returns. */
typedef struct lockstep_call {
    const char *kernel;
    const char *symbol;
    void *stream; /* on a GPU, the cudaStream_t after which the results must be ready */
    int argument_count;
    const lockstep_argument *arguments; /* in call order */
} lockstep_call;

typedef struct lockstep_implementation {
    int version;      /* LOCKSTEP_CALLBACKS_VERSION */
    const char *name; /* for reports */
    /* Runs a kernel. `*error` starts as success; text put in it must last until the next call. If
     * its `filename` is LOCKSTEP_COULD_NOT_RUN, it is a finding whatever the spec says. */
    void (*call)(void *user, const lockstep_call *call, lockstep_error *error);
    /* Optional. Runs once in each new process, for up to a minute, and may set `error->str`. */
    void (*start)(void *user, lockstep_error *error);
    void *user;
    /* Optional: what a command selects when it is given no NAME. Ends in NULL. */
    const char *const *names;
    bool on_gpu; /* arrays are in device memory */
    /* Its failures do not say where they are, so compare only whether a call fails. */
    bool vague_failures;
} lockstep_implementation;

/* `argv` is the program's name, a command such as `check`, and that command's arguments. Prints
 * what the command would, and returns its exit code; if the system refuses it a process or memory,
 * it exits with 2. Since it forks, call it with no other thread running and before CUDA has
 * started. */
__attribute__((visibility("default"))) int
lockstep_run(const lockstep_implementation *implementation, int argc, const char *const *argv);

/* The same, for a program that `argv[0]` alone does not start. `command` is shell text that does,
 * and begins each finding's replay command. */
__attribute__((visibility("default"))) int
lockstep_run_as(const char *command, const lockstep_implementation *implementation, int argc,
                const char *const *argv);

/* These guide `fuzz` through code that no compiler has instrumented, such as an interpreter's. Call
 * them from `call`; outside `fuzz` they have no effect. An edge is any number that stands for one
 * way through the code. A constant is a whole number, or a float's bits, that the code uses. */
__attribute__((visibility("default"))) void lockstep_note_edge(uint64_t edge);
__attribute__((visibility("default"))) void lockstep_note_constant(uint64_t constant);

#ifdef __cplusplus
}
#endif

#endif
