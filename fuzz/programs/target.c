/* The fuzz target for an engine of your own, which then does the minding: it aborts on a finding.
 *
 * The first two bytes of an input choose a specialization, and the rest are its tape. If
 * LOCKSTEP_FUZZ_SYMBOL leaves only one, all are the tape, as in a campaign's corpus. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/guidance.h"
#include "harness/trial/trial.h"

enum {
    RARITY = 64 /* of a large case, and of a change of specialization */
};

static size_t most_used; /* of a tape's bytes */
static Workspace *workspace;
static Settings settings = {.without_tests = true, .size_cap = FUZZ_SIZE_CAP};
static Exchange exchange;
static Trial trial = {&settings, .exchange = &exchange};

static void choose_targets(Workspace *space, void *unused) {
    (void)unused;
    const char *name = getenv("LOCKSTEP_FUZZ_SYMBOL");
    Targets targets = {0};
    settings.outside.name = getenv("LOCKSTEP_FUZZ_AGAINST");
    if (settings.outside.name && !name)
        suite_select_for_outside(space, suite_open(space, NULL), &targets);
    else
        suite_select(space, suite_open(space, NULL), name ? name : "*", &targets);
    for (int i = 0; i < targets.count; i++)
        APPEND(space, settings.jobs, ((Job){.target = targets.items[i]}));
    exchange.request.implementations = (usual_runners() & ~with_traits(ON_GPU)) |
                                       (settings.outside.name ? RUNNER_BIT(HOST_LIBRARY) : 0);
    FOR_EACH_IN (runner, exchange.request.implementations)
        if (!trial_open(&trial, runner))
            reject(space, (Position){0}, "cannot load %s",
                   without_cannot_start(&exchange.reply.fault));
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
    return settings.jobs.count > 1 ? 2 : 0;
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
    exchange.request.job = (int)(choice % (size_t)settings.jobs.count);
    CaseKey *key = &exchange.pulse.key;
    ls_tape_from_bytes(&key->tape, bytes, length);
    key->index = FUZZED;
    key->seed = tape_seed(&key->tape);
    bool is_sound =
        trial_begin(&trial) && trial_run(&trial, exchange.request.implementations) == ENDING_DONE;
    const Reply *reply = &exchange.reply;
    count_shape(&reply->drawn);
    most_used = reply->drawn.used > most_used ? reply->drawn.used : most_used;
    if (!is_sound) {
        fprintf(stderr, "FAILED %s: %s [%s]: %s\n", trial.cases.job->target.specialization->symbol,
                runner_name(reply->blamed), fault_kind_name(reply->fault.kind),
                reply->fault.detail);
        abort();
    }
    return 0;
}
