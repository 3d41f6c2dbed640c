/* Child processes: copies of this one, and other programs, which run with no shell. */
#ifndef LOCKSTEP_BASE_PROCESS_H
#define LOCKSTEP_BASE_PROCESS_H

#include <sys/types.h>

#include "base/workspace.h"

/* For a failure of the system itself. Prints `what` and errno, and exits with 2. */
_Noreturn void give_up(const char *what);

/* The cores that this process may use. */
int core_count(void);
/* The descriptor of a new file that lives in memory. */
int memory_file(void);

/* fork(), for a child that dies with its parent. */
pid_t fork_child(void);
/* Waits for a child to end, and returns its status. */
int await_child(pid_t child);

typedef struct Printed {
    const char *text; /* with a zero byte after it */
    size_t size;
    const char *complaint; /* NULL if the program succeeded */
    bool is_missing;
} Printed;

typedef struct Running Running;

/* `words` ends in NULL, and its first is looked for on the PATH. `folder` may be NULL. */
Running *start_program(Workspace *workspace, const char *const *words, const char *folder);
Printed finish_program(Workspace *workspace, Running *running);
Printed run_program(Workspace *workspace, const char *const *words);

#endif
