/* Kernels with their specs, for a build that alters them. */
#ifndef LOCKSTEP_SUITE_SUBJECTS_H
#define LOCKSTEP_SUITE_SUBJECTS_H

#include "specs/lang/spec.h"
#include "suite/suite.h"

typedef struct Subject {
    const Spec *spec;
    Targets targets; /* those of its specializations that were named */
} Subject;

typedef LIST(Subject) Subjects;

/* Each rejects a spec that is not the one that was built. */
const Spec *load_spec_of(Workspace *workspace, const ls_kernel *kernel);
Subjects load_subjects(Workspace *workspace, Targets targets);

#endif
