/* What `coverage` and `mutate` share: the kernels that they alter, and the cases that they run. */
#ifndef LOCKSTEP_CLI_SUBJECTS_H
#define LOCKSTEP_CLI_SUBJECTS_H

#include "cli/selection.h"
#include "harness/plan.h"
#include "specs/lang/spec.h"

typedef struct Subject {
    const Spec *spec;
    Targets targets; /* those of its specializations that were named */
} Subject;

typedef LIST(Subject) Subjects;

typedef struct CaseFlags {
    Selection selection;
    Plan plan;
    uint64_t cases;
    uint64_t size_cap;
    uint64_t processes;
    bool cases_given;
} CaseFlags;

/* Parses the command's own options together with those that choose cases, as options_parse does. */
bool parse_with_case_flags(CommandLine *line, CaseFlags *flags, const Usage *usage, int argc,
                           const char **argv);

/* Returns false as select_targets does, and also if a spec is not the one that was built. */
bool select_subjects(Workspace *workspace, const Selection *selection, Subjects *subjects);

/* Returns false, having complained, unless `text` is NULL or a percentage. */
bool read_percentage(const CommandLine *line, const char *flag, const char *text, int *hundredths);

#endif
