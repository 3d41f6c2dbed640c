/* A user's own source file, and a folder in which to make a library of it. */
#ifndef LOCKSTEP_SUITE_OWN_SOURCE_H
#define LOCKSTEP_SUITE_OWN_SOURCE_H

#include "suite/suite.h"

typedef struct OwnSource {
    const char *path;
    TargetPointers targets; /* it can include their generated headers */
    bool is_counted;        /* gcov counts its host code, as own.o beside the library */
} OwnSource;

/* A counted library's function that adds its counts to gcov's file. */
#define SAVE_HOST_COUNTS "lockstep_save_host_counts"

/* Returns a folder that lasts as long as the workspace. It holds the headers, and a file `name`
 * that includes the source. */
const char *own_source_stage(Workspace *workspace, const OwnSource *source, const char *name);

#endif
