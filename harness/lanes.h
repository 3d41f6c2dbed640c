/* Spreads work over processes, which send their results back as JSON. A lane runs no kernel itself,
 * so it can always fork again. */
#ifndef LOCKSTEP_HARNESS_LANES_H
#define LOCKSTEP_HARNESS_LANES_H

#include <jansson.h>
#include <stdbool.h>

#define MOST_PROCESSES 512

typedef struct Lane Lane;

typedef struct LaneWork {
    void (*work)(void *context, Lane *lane); /* in each lane */
    /* In this process, which then owns the entry. */
    void (*deliver)(void *context, int job, json_t *entry);
    void (*tick)(void *context); /* in this process, at least twice a second; may be NULL */
    void *context;
} LaneWork;

/* Returns when all have ended: false if one failed, which has then said why. */
bool lanes_run(int count, const LaneWork *work);

int lane_number(const Lane *lane);
/* 0, 1, 2 and so on, each to just one of the lanes. */
int lane_take_job(Lane *lane);
/* Takes the entry. */
void lane_send(Lane *lane, int job, json_t *entry);

/* The cores that this process may use. */
int core_count(void);

/* Between these two, no other lane has its turn. */
void lane_take_turn(void);
void lane_end_turn(void);

#endif
