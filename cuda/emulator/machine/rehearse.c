/* What a kernel does can hang on its schedule if it acts on what other threads write: a lock that
 * is taken in one order hides a race that the other order has. So a short launch of such a kernel
 * is first tried with other schedules, each in a copy of the process. If one gives a finding, the
 * launch itself takes that schedule. A copy reports nothing, so it can raise no false alarm. */
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cuda/emulator/machine/machine.h"

enum {
    REHEARSALS_OF_A_LAUNCH = 12,
    REHEARSALS_OF_A_KERNEL = 24,
    MOST_REHEARSED_STEPS = 50000
};

typedef enum Outcome {
    PASSES,
    FINDS,
    CANNOT_TELL
} Outcome;

static bool has_registered_memory;

/* It may be mapped from a file or shared, and a copy of the process would then write the real one.
 */
static void note_registered(Allocation *allocation) {
    has_registered_memory |= allocation->kind == MEMORY_REGISTERED;
}

static Outcome rehearse(const Launch *launch, uint64_t random) {
    pid_t child = fork();
    if (child == 0) {
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        before_ending = NULL;
        machine.keeps_findings = true;
        machine.random = random;
        bool has_ended = run_launch(launch, MOST_REHEARSED_STEPS);
        _exit(machine.has_finding ? FINDS : has_ended ? PASSES : CANNOT_TELL);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) ? (Outcome)WEXITSTATUS(status) : CANNOT_TELL;
}

void choose_schedule(const Launch *launch) {
    Program *program = launch->program;
    /* A check has another schedule for each of its cases. */
    if (machine.keeps_findings || !program->heeds_others ||
        program->rehearsals >= REHEARSALS_OF_A_KERNEL)
        return;
    has_registered_memory = false;
    for_each_allocation(note_registered);
    Outcome outcome = has_registered_memory ? CANNOT_TELL : PASSES;
    for (unsigned k = 0; k < REHEARSALS_OF_A_LAUNCH && outcome == PASSES; k++) {
        uint64_t random = scramble(~machine.random + k);
        outcome = rehearse(launch, random);
        machine.random = outcome == FINDS ? random : machine.random;
    }
    program->rehearsals += REHEARSALS_OF_A_LAUNCH;
}
