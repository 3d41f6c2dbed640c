#include "suite/render.h"

#include <stdio.h>
#include <string.h>

#include "base/text_buffer.h"
#include "cuda/emit/emit.h"
#include "reference/emit.h"

const char *const part_names[PART_COUNT + 1] = {
    [PART_REFERENCE] = "reference",
    [PART_CHECKED] = "checked",
    [PART_CUDA] = "cuda",
    [PART_CATALOGUE] = "catalogue",
    [PART_AGAINST_CUDA] = "against-cuda",
    [PART_AGAINST] = "against",
};

Unit load_unit(Workspace *workspace, const char *name, const char *const *paths, int count) {
    const Spec **specs = workspace_allocate(workspace, (size_t)count, sizeof *specs);
    for (int i = 0; i < count; i++)
        specs[i] = spec_load(workspace, paths[i]);
    Unit unit = {.name = name, .specs = specs, .count = count};
    unit_check(workspace, &unit);
    return unit;
}

static void emit_checked_with_plans(FILE *out, Workspace *workspace, const Unit *unit) {
    PlanNotes *plans = workspace_allocate(workspace, (size_t)unit->count, sizeof *plans);
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        int count = spec->specializations.count;
        Promises *promises = workspace_allocate(workspace, (size_t)count, sizeof *promises);
        for (int k = 0; k < count && !spec->probes; k++) /* one full of mutants has no plan */
            promises[k] = plan_promises(workspace, &spec->specializations.items[k]);
        plans[i] = (PlanNotes){spec->probes ? "" : explain_spec(workspace, spec), promises};
    }
    emit_checked(out, workspace, unit, plans);
}

static const struct {
    Part part;
    const char *ending;
    void (*emit)(FILE *, Workspace *, const Unit *);
} outputs[] = {
    {PART_REFERENCE, "_reference.h", emit_reference_header},
    {PART_REFERENCE, "_reference.c", emit_reference},
    {PART_CHECKED, "_checked.c", emit_checked_with_plans},
    {PART_CUDA, "_cuda.h", emit_cuda_header},
    {PART_CUDA, ".cu", emit_cuda},
    {PART_CATALOGUE, "_catalogue.c", emit_catalogue},
    {PART_AGAINST, "_against.h", emit_against_header},
    {PART_AGAINST_CUDA, "_against_cuda.h", emit_against_cuda_header},
};

void render_part(Workspace *workspace, const Unit *unit, Part part, TextFiles *files) {
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        if (outputs[i].part != part)
            continue;
        const char *name = workspace_format(workspace, "%s%s", unit->name, outputs[i].ending);
        TextBuffer *buffer = open_buffer(workspace, name);
        outputs[i].emit(buffer->stream, workspace, unit);
        APPEND(workspace, *files, buffer_contents(workspace, buffer, name));
    }
}

static void put_make_word(FILE *out, Workspace *workspace, const char *path) {
    if (strpbrk(path, "\t\r\n\\"))
        reject_whole(workspace, path, "a Makefile rule cannot name this path");
    for (const char *c = path; *c; c++) {
        if (strchr(" #$", *c))
            fputc(*c == '$' ? '$' : '\\', out);
        fputc(*c, out);
    }
}

TextFile render_dependencies(Workspace *workspace, const Unit *unit, const char *target) {
    TextBuffer *buffer = open_buffer(workspace, target);
    put_make_word(buffer->stream, workspace, target);
    fputc(':', buffer->stream);
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        for (int j = 0; j < spec->sources.count; j++) {
            fputs(" \\\n  ", buffer->stream);
            put_make_word(buffer->stream, workspace,
                          path_resolve(workspace, spec->sources.items[j]->path));
        }
    }
    fputc('\n', buffer->stream);
    return buffer_contents(workspace, buffer, target);
}
