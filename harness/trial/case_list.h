/* A job's cases, numbered from 0: first the written ones, then the drawn ones. */
#ifndef LOCKSTEP_TRIAL_CASE_LIST_H
#define LOCKSTEP_TRIAL_CASE_LIST_H

#include "harness/inputs/schedule.h"
#include "harness/trial/settings.h"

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

typedef struct CaseList {
    Workspace *workspace;
    const Settings *settings;
    const Job *job;
    LIST(Listed) listed;
    ls_schedule schedule;
    int64_t count;
} CaseList;

/* Exits with 2 if the cases cannot be read. */
void cases_open(CaseList *cases, const Settings *settings, const Job *job);
void cases_close(CaseList *cases);

void cases_key(const CaseList *cases, int64_t index, CaseKey *key);
/* NULL for a drawn case. */
const Listed *cases_listed(const CaseList *cases, int64_t index);
/* About how many lists or elements the case has. */
int64_t cases_size(const CaseList *cases, const CaseKey *key);
/* Whether this is the case that `elements` asked for. */
bool cases_is_huge(const CaseList *cases, int64_t index);
/* Whether it is there only for a GPU or an outside library. */
bool cases_is_extra(const CaseList *cases, int64_t index);
/* Those of `implementations` for which the list has this case. */
Runners cases_audience(const CaseList *cases, const CaseKey *key, Runners implementations);
/* Loads or draws the inputs. */
CaseStatus cases_begin(const CaseList *cases, const CaseKey *key, Case *c, Fault *fault);

#endif
