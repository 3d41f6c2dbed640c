/* How a benchmark's processes share one device: any number may copy to and from it, but one that
 * is timing has it alone. A turn ends when its process does. */
#ifndef LOCKSTEP_HARNESS_BENCH_TURNS_H
#define LOCKSTEP_HARNESS_BENCH_TURNS_H

typedef enum Turn {
    TURN_AWAY,
    TURN_SHARED,
    TURN_ALONE
} Turn;

typedef struct Turns {
    int file; /* for locks; opened before the processes fork */
    unsigned seconds;
} Turns;

/* Ends this process's turn and waits for the next. SIGALRM ends a process that then goes on for
 * `seconds` without calling this again. */
void take_turn(const Turns *turns, Turn turn);

#endif
