/* What a check is asked to do, and the cases that this means for each specialization. */
#ifndef LOCKSTEP_HARNESS_PLAN_H
#define LOCKSTEP_HARNESS_PLAN_H

#include <stdatomic.h>

#include "harness/inputs/schedule.h"
#include "harness/known.h"
#include "harness/outside.h"
#include "harness/vectors.h"

#define DEFAULT_CASES (-1)
#define DEFAULT_TIME_LIMIT 2

/* A specialization's whole check, or one saved case. */
typedef struct Job {
    Target target;
    const Node *saved;  /* NULL for a whole check */
    VectorList vectors; /* check_begin sets these two */
    Excuses excuses;
} Job;

typedef struct Plan {
    LIST(Job) jobs;
    Parties wanted;
    Parties required;    /* these fail where they would be skipped */
    const char *against; /* the outside library's path, or the callbacks' name */
    Outside outside;
    const char *known_path;
    const char *vectors_path;
    bool without_tests;
    uint64_t seed;
    int64_t cases;    /* how many to draw, or DEFAULT_CASES */
    int64_t size_cap; /* 0: none */
    int64_t elements; /* above 0: the size of one more case */
    bool exact_device_buffers;
    bool under_compute_sanitizer;
    double time_limit;           /* seconds for a small case on one implementation */
    int processes;               /* 0: one for each core */
    const char *findings_folder; /* NULL: findings are not saved */
    const char *program;         /* how to start this program, for the replay command */
    bool sanitized;              /* this is the sanitized program */
    const atomic_bool *stop;     /* may be NULL; once it is set, nothing more is shrunk */

    /* check_begin sets these. */
    Parties available;
    const Known *known;
} Plan;

typedef enum Origin {
    ORIGIN_TEST,
    ORIGIN_VECTOR,
    ORIGIN_SAVED
} Origin;

typedef struct Listed {
    Origin origin;
    int number;
    WrittenCase written;
} Listed;

/* A job's cases, numbered from 0: first the listed ones, then the drawn ones. */
typedef struct Agenda {
    Workspace *workspace;
    const Plan *plan;
    const Job *job;
    LIST(Listed) listed;
    ls_schedule schedule;
    int64_t count;
} Agenda;

/* Exits with 2 if the cases cannot be read. */
void agenda_open(Agenda *agenda, const Plan *plan, const Job *job);
void agenda_close(Agenda *agenda);

/* All that it takes to make a case again. */
typedef struct Recipe {
    int64_t index;
    uint64_t seed;
    ls_tape tape; /* of a drawn case */
} Recipe;

void agenda_recipe(const Agenda *agenda, int64_t index, Recipe *recipe);
/* NULL for a drawn case. */
const Listed *agenda_listed(const Agenda *agenda, int64_t index);
/* About how many lists or elements the case has. */
int64_t agenda_size(const Agenda *agenda, const Recipe *recipe);
/* Whether this is the case that `elements` asked for. */
bool agenda_is_huge(const Agenda *agenda, int64_t index);
/* Whether it is there only for a GPU or an outside library. */
bool agenda_is_extra(const Agenda *agenda, int64_t index);
/* Loads or draws the inputs. */
CaseStatus agenda_begin_case(const Agenda *agenda, const Recipe *recipe, Case *c, Fault *fault);

#endif
