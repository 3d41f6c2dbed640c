#include "suite/batches.h"

#include <string.h>

#include "base/pool.h"
#include "base/terminal.h"

typedef struct Building {
    Batch *batches;
    int count;
    SuiteRequest request;
    const atomic_bool *stop;
    int done;
} Building;

void prefix_last_file(Workspace *workspace, TextFiles *files, const char *prelude) {
    TextFile *file = &files->items[files->count - 1];
    file->text = workspace_format(workspace, "%s%s", prelude, file->text);
    file->size = strlen(file->text);
}

static void compile_some(void *context, Member *member) {
    Building *building = context;
    for (int i = 0; member_take(member, &i) && !(building->stop && *building->stop);) {
        const Batch *batch = &building->batches[i];
        building->request.sources = batch->spec ? NULL : &batch->sources;
        const char *folder = suite_from_specs(member->results, &batch->spec, 1, &building->request);
        if (!folder)
            return;
        member_send(member, i, folder);
    }
}

static void receive_folder(void *context, int batch, const void *folder) {
    Building *building = context;
    building->batches[batch].folder = folder;
    show_progress("compiled %d of %d", ++building->done, building->count);
}

void compile_batches(Workspace *workspace, Batch *batches, int count, SuiteRequest request,
                     int processes, const atomic_bool *stop) {
    request.quiet = true;
    Building building = {batches, count, request, stop, 0};
    bool sound = count == 0 || pool_run(workspace, &(Pool){processes, count, compile_some,
                                                           receive_folder, NULL, &building});
    show_progress(NULL);
    if (!sound && !(stop && *stop))
        reject(workspace, (Position){0}, "cannot compile the instrumented kernels");
}

int first_of_kernel(TargetPointers targets, int index) {
    int first = 0;
    while (targets.items[first]->kernel != targets.items[index]->kernel)
        first++;
    return first;
}

void compile_overlays(Workspace *workspace, TargetPointers targets, SuiteRequest request,
                      int processes, const atomic_bool *stop) {
    LIST(Batch) batches = {0};
    LIST(Suite *) suites = {0};
    for (int i = 0; i < targets.count; i++) {
        Target *target = targets.items[i];
        int first = first_of_kernel(targets, i);
        const char *spec = first == i ? find_spec(workspace, target->kernel) : NULL;
        if (spec) {
            APPEND(workspace, batches, ((Batch){.spec = spec}));
            APPEND(workspace, suites, NEW(workspace, Suite));
            *suites.items[suites.count - 1] = *target->suite;
        } else if (first == i) {
            printf("%s: not %s, since %s has moved or changed since it was built\n",
                   target->kernel->name, request.host_flags ? "instrumented" : "compiled again",
                   target->kernel->file);
        }
        target->suite = spec ? suites.items[suites.count - 1] : targets.items[first]->suite;
    }
    compile_batches(workspace, batches.items, batches.count, request, processes, stop);
    for (int i = 0; i < suites.count; i++)
        suites.items[i]->overlay = batches.items[i].folder;
}
