#include "fuzz/standings.h"

#include "base/clock.h"

#define SHORTEST_TURN 2.0 /* each replays the corpus, so a shorter one would add little */
#define LONGEST_TURN 15.0

enum {
    MOST_DRY_TURNS = 7, /* so the most barren still gets an eighth of a full share */
    SKIPPED_AFTER_A_DEATH = 16,
    /* In new processes: a hang also takes some time, memory is slow to fill and a GPU to open. */
    MOST_WASTE = 500,
    WASTE_OF_A_HANG = 4,
    WASTE_OF_MEMORY = 100,
    WASTE_ON_A_GPU = 50
};

/* The lowest goes next. A short run starts with those that earlier runs gave the least. */
static double rank(const Standing *standing) {
    if (standing->turns == 0)
        return -1 / (1 + standing->progress.seconds);
    return (standing->seconds + standing->running * LONGEST_TURN) * (1 + standing->dry_turns);
}

static double within(double seconds, double shortest) {
    return seconds < shortest ? shortest : seconds > LONGEST_TURN ? LONGEST_TURN : seconds;
}

/* The first turns take half of the time, or half of what findings and slow starts have left. */
static double turn_length(const Timetable *timetable, int unvisited) {
    double whole = timetable->end - timetable->start;
    double share = whole * timetable->processes / timetable->jobs;
    if (timetable->replay_only)
        return whole;
    if (unvisited == 0)
        return within(share / 4, SHORTEST_TURN);
    double affordable = (timetable->end - seconds_now()) * timetable->processes / unvisited;
    return within((share < affordable ? share : affordable) / 2, 0);
}

bool standings_begin_turn(Standing *standings, const Timetable *timetable, Turn *turn,
                          Request *request) {
    Standing *best = NULL;
    int unvisited = 0;
    for (Standing *standing = standings; standing < standings + timetable->jobs; standing++) {
        if (!standing->implementations || (timetable->replay_only && standing->running > 0))
            continue;
        unvisited += standing->turns == 0;
        if (!best || rank(standing) < rank(best))
            best = standing;
    }
    if (!best)
        return false;
    *request = (Request){(int)(best - standings), best->implementations, best->avoided_excuses,
                         .keeps_history = true};
    /* Only a generated implementation on the host goes on as before after such a fault. */
    FOR_EACH_IN (runner, best->implementations)
        request->muted[runner] =
            best->known.kinds[runner] &
            ~(has_trait(runner, ON_GPU | OUTSIDE) ? KIND_BIT(FAULT_BACK_END) : 0);

    best->turns++;
    best->running++;
    best->progress.turns++;
    *turn = (Turn){.replay_only = timetable->replay_only,
                   .seed = mix_seed(mix_seed(timetable->seed, request->job), best->progress.turns),
                   .seconds = turn_length(timetable, unvisited),
                   .end = timetable->end,
                   .scheduled = best->scheduled,
                   .tried = best->replayed};
    return true;
}

void standing_end_turn(Standing *standing, Turn *turn, const Tally *tally, double seconds) {
    Progress *progress = &standing->progress;
    if (turn->features > progress->features) {
        progress->features = turn->features;
        standing->dry_turns = 0;
    } else if (standing->dry_turns < MOST_DRY_TURNS) {
        standing->dry_turns++;
    }
    if (turn->edges > progress->edges)
        progress->edges = turn->edges;
    progress->runs += turn->runs;
    progress->seconds += seconds;

    standing->running--;
    standing->runs += atomic_exchange(&turn->runs, 0);
    standing->seconds += seconds;
    standing->processor_seconds += turn->processor_seconds;
    standing->replayed = turn->replay_only ? turn->tried : 0;
    if (turn->scheduled > standing->scheduled)
        standing->scheduled = turn->scheduled;
    tally_add(&standing->tally, tally);
}

bool standing_note_fault(Standing *standing, const Exchange *exchange) {
    Runner runner = exchange->reply.blamed;
    FaultKinds kind = KIND_BIT(exchange->reply.fault.kind);
    bool is_new = !(standing->known.kinds[runner] & kind);
    standing->known.kinds[runner] |= kind;
    standing->tally.counts[COUNT_REPEATS] += !is_new;
    if (runner == THE_SPEC) { /* there is then no answer to compare with */
        standing->implementations = 0;
        return is_new;
    }
    /* A check's small cases grow slowly, and a fault that many of them meet must not hide the rest.
     */
    if (!is_new && ls_tape_size(&exchange->pulse.key.tape) <= LS_SMALL)
        standing->scheduled += SKIPPED_AFTER_A_DEATH;
    standing->waste[runner] += exchange->reply.fault.kind == FAULT_MEMORY ? WASTE_OF_MEMORY
                               : has_trait(runner, ON_GPU)                ? WASTE_ON_A_GPU
                               : exchange->reply.fault.kind == FAULT_HANG ? WASTE_OF_A_HANG
                                                                          : 1;
    if (exchange->pulse.starting || standing->waste[runner] >= MOST_WASTE)
        standing->implementations &= ~RUNNER_BIT(runner);
    return is_new;
}
