#include "fuzz/standings.h"

#include <string.h>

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
    double share = whole * timetable->lanes / timetable->jobs;
    if (timetable->replay_only)
        return whole;
    if (unvisited == 0)
        return within(share / 4, SHORTEST_TURN);
    double affordable = (timetable->end - seconds_now()) * timetable->lanes / unvisited;
    return within((share < affordable ? share : affordable) / 2, 0);
}

bool standings_begin_turn(Standing *standings, const Timetable *timetable, Turn *turn,
                          Board *board) {
    Standing *best = NULL;
    int unvisited = 0;
    for (Standing *standing = standings; standing < standings + timetable->jobs; standing++) {
        if (!standing->parties || (timetable->replay_only && standing->running > 0))
            continue;
        unvisited += standing->turns == 0;
        if (!best || rank(standing) < rank(best))
            best = standing;
    }
    if (!best)
        return false;
    board->job = (int)(best - standings);
    board->parties = best->parties;
    board->avoided_excuses = best->avoided_excuses;
    board->tally = (Tally){0};
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        board->muted[party] = best->record.kinds[party];
        if (party != PARTY_MODEL) /* a GPU's fault poisons its process */
            board->muted[party] &= ~KIND_BIT(FAULT_BACK_END);
    }

    best->turns++;
    best->running++;
    best->progress.turns++;
    *turn = (Turn){.replay_only = timetable->replay_only,
                   .seed = mix_seed(mix_seed(timetable->seed, board->job), best->progress.turns),
                   .seconds = turn_length(timetable, unvisited),
                   .end = timetable->end,
                   .scheduled = best->scheduled,
                   .tried = best->replayed};
    return true;
}

static void add_tally(Tally *sum, const Tally *more) {
    int64_t sums[sizeof(Tally) / sizeof(int64_t)];
    int64_t terms[sizeof(Tally) / sizeof(int64_t)];
    memcpy(sums, sum, sizeof sums);
    memcpy(terms, more, sizeof terms);
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++)
        sums[i] += terms[i];
    memcpy(sum, sums, sizeof sums);
}

void standing_end_turn(Standing *standing, Turn *turn, const Board *board, double seconds) {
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
    standing->avoided_excuses |= board->avoided_excuses;
    standing->replayed = turn->replay_only ? turn->tried : 0;
    if (turn->scheduled > standing->scheduled)
        standing->scheduled = turn->scheduled;
    add_tally(&standing->tally, &board->tally);
}

bool standing_note_fault(Standing *standing, const Plan *plan, const Board *board) {
    Party party = board->fault.party;
    FaultKinds kind = KIND_BIT(board->fault.kind);
    bool is_new = !(standing->record.kinds[party] & kind);
    standing->record.kinds[party] |= kind;
    standing->tally.repeats += !is_new;
    if (party == PARTY_SPEC) { /* there is then no answer to compare with */
        standing->parties = 0;
        return is_new;
    }
    /* A check's small cases grow slowly, and a fault that many of them meet must not hide the rest.
     */
    if (!is_new && ls_tape_size(&board->recipe.tape) <= LS_SMALL)
        standing->scheduled += SKIPPED_AFTER_A_DEATH;
    standing->waste[party] += board->fault.kind == FAULT_MEMORY    ? WASTE_OF_MEMORY
                              : runs_on_gpu(&plan->outside, party) ? WASTE_ON_A_GPU
                              : board->fault.kind == FAULT_HANG    ? WASTE_OF_A_HANG
                                                                   : 1;
    if (board->starting || standing->waste[party] >= MOST_WASTE)
        standing->parties &= ~PARTY_BIT(party);
    return is_new;
}
