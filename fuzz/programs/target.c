/* The fuzz target for an engine of your own, which then does the minding: it aborts on a finding.
 *
 * The first two bytes of an input choose a specialization, and the rest are its tape. If
 * LOCKSTEP_FUZZ_SYMBOL leaves only one, all are the tape, as in a campaign's corpus. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/guidance.h"
#include "harness/trial.h"

static Workspace *workspace;
static Targets targets;
static Trial trial;
static Parties parties = PARTY_BIT(PARTY_REFERENCE) | PARTY_BIT(PARTY_MODEL);

static void choose_targets(Workspace *space, void *unused) {
    (void)unused;
    const char *name = getenv("LOCKSTEP_FUZZ_SYMBOL");
    const Suite *suite = suite_open(space, NULL);
    suite_select(space, suite, name ? name : "*", &targets);
    trial.against = getenv("LOCKSTEP_FUZZ_AGAINST");
    parties |= trial.against ? PARTY_BIT(PARTY_AGAINST) : 0;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        const char *why = parties & PARTY_BIT(party) ? trial_open(&trial, suite, party) : NULL;
        if (why)
            reject(space, (Position){0}, "cannot load %s", why);
    }
}

/* An engine finds only the counters of the libraries that are loaded before it starts. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    workspace = workspace_new();
    if (!workspace_try(workspace, choose_targets, NULL)) {
        fputs(workspace_message(workspace), stderr);
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    size_t choice = 0;
    for (int i = 0; i < 2 && targets.count > 1 && length > 0; i++, length--)
        choice = 256 * choice + *bytes++;
    const Target *target = &targets.items[choice % (size_t)targets.count];
    ls_tape tape;
    ls_tape_from_bytes(&tape, bytes, length);
    Fault fault;
    trial_run_tape(&trial, target, &tape, FUZZ_SIZE_CAP, tape_seed(&tape), parties, &fault);
    count_shape(&trial.current.run.drawer.drawn);
    if (fault.kind != FAULT_NONE) {
        fprintf(stderr, "FAILED %s: %s [%s]: %s\n", target->specialization->symbol,
                party_name(fault.party), fault_kind_name(fault.kind), fault.detail);
        abort();
    }
    return 0;
}
