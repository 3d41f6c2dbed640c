/* Runs the emitters into memory, so that nothing is written for a spec that one of them rejects. */
#ifndef LOCKSTEP_SUITE_RENDER_H
#define LOCKSTEP_SUITE_RENDER_H

#include "base/paths.h"
#include "specs/lang/spec.h"

typedef enum Part {
    PART_REFERENCE,
    PART_CHECKED,
    PART_CUDA,
    PART_CATALOGUE,
    PART_AGAINST,
    PART_AGAINST_CUDA,
    PART_COUNT
} Part;

/* Indexed by Part; ends in NULL. */
extern const char *const part_names[PART_COUNT + 1];

/* Rejects a bad spec, and specs that share a name or a symbol. */
Unit load_unit(Workspace *workspace, const char *name, const char *const *paths, int count);

/* Appends the part's files, named after the unit. */
void render_part(Workspace *workspace, const Unit *unit, Part part, TextFiles *files);

/* A Makefile rule that makes `target` depend on every file that the unit's specs read. */
TextFile render_dependencies(Workspace *workspace, const Unit *unit, const char *target);

#endif
