/* The fuzz target for an engine of your own, which then does the minding: it aborts on a finding.
 *
 * The first two bytes of an input choose a specialization, and the rest are its tape. If
 * LOCKSTEP_FUZZ_SYMBOL leaves only one, all are the tape, as in a campaign's corpus. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/guidance.h"
#include "harness/trial.h"

enum {
    RARITY = 64 /* of a large case, and of a change of specialization */
};

static size_t most_used; /* of a tape's bytes */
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

static size_t choice_length(void) {
    return targets.count > 1 ? 2 : 0;
}

/* Without a clock to go by, large cases are kept rare by chance. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t most, unsigned seed) {
    size_t start = choice_length();
    if (most <= start)
        return length;
    uint64_t noise = mix_seed(seed, length);
    if (length < start || noise % RARITY == 0)
        memcpy(bytes, (uint8_t[]){(uint8_t)(noise >> 48), (uint8_t)(noise >> 56)}, start);
    ls_tape tape;
    ls_tape_from_bytes(&tape, bytes + start, length > start ? length - start : 0);
    tape_mutate(&tape, most_used, noise);
    if (ls_tape_size(&tape) > LS_SMALL && (noise >> 8) % RARITY != 0)
        ls_tape_set_size(&tape, (int64_t)(noise >> 32) % (LS_SMALL + 1));
    length = tape.length < most - start ? tape.length : most - start;
    memcpy(bytes + start, tape.bytes, length);
    return start + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    size_t choice = 0;
    for (size_t i = 0; i < choice_length() && length > 0; i++, length--)
        choice = 256 * choice + *bytes++;
    const Target *target = &targets.items[choice % (size_t)targets.count];
    ls_tape tape;
    ls_tape_from_bytes(&tape, bytes, length);
    Fault fault;
    trial_run_tape(&trial, target, &tape, FUZZ_SIZE_CAP, tape_seed(&tape), parties, &fault);
    const ls_drawn *drawn = &trial.current.run.drawer.drawn;
    count_shape(drawn);
    most_used = drawn->used > most_used ? drawn->used : most_used;
    if (fault.kind != FAULT_NONE) {
        fprintf(stderr, "FAILED %s: %s [%s]: %s\n", target->specialization->symbol,
                party_name(fault.party), fault_kind_name(fault.kind), fault.detail);
        abort();
    }
    return 0;
}
