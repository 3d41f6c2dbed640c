/* A campaign's folder; docs/fuzzing.md has its layout. Each file in it is replaced whole, so
 * whatever was saved can be read after a kill or a full disk. */
#ifndef LOCKSTEP_FUZZ_STORE_H
#define LOCKSTEP_FUZZ_STORE_H

#include <stdint.h>

#include "base/files.h"
#include "base/lock.h"

#define STORE_FORMAT 1

typedef struct Store {
    const char *folder;
    const char *findings; /* one for each distinct fault */
    const char *related;  /* other symptoms of those, and the same fault in other specializations */
    const char *resolved; /* findings that no longer fail */
    const char *corpora;
    const char *progress;
    const char *work;   /* the turns' inboxes, each named SYMBOL.PROCESS */
    const Lock *filing; /* or two that find one fault at once would each miss the other's file */
} Store;

/* What all runs together have done for one specialization. */
typedef struct Progress {
    int64_t turns;
    int64_t runs;
    double seconds;
    int64_t edges;
    int64_t features;
} Progress;

/* Rejects a folder that is no campaign's, or is of another format. */
void store_expect_format(Workspace *workspace, const char *folder);

/* Makes the folder if need be, takes a lock on it for `user` until this process ends, and rescues
 * what a killed run left. Rejects another format, and a folder that the same `user` has now. */
Store store_open(Workspace *workspace, const char *folder, const char *user);

/* Zeros if there is none. */
Progress progress_load(Workspace *workspace, const char *folder, const char *symbol);
bool progress_save(Workspace *workspace, const char *folder, const char *symbol, Progress progress);

/* The name of the first finding in `folder` that starts with `prefix`, or NULL. */
const char *find_finding(Workspace *workspace, const char *folder, const char *prefix);
bool is_finding_name(const char *name);
/* With the files of its long arrays. */
bool move_finding(Workspace *workspace, const char *from, const char *name, const char *to);

/* Adds what another campaign's folder has and this one lacks. Rejects what it cannot do. */
void store_merge(Workspace *workspace, const Store *store, const char *source);

#endif
