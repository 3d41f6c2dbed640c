#include "cli/compile/batches.h"

#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/lanes.h"
#include "harness/region.h"

typedef struct Building {
    Workspace *workspace;
    Batch *batches;
    int count;
    SuiteRequest request;
    char (*folders)[PATH_MAX]; /* shared with the lanes */
    int done;
} Building;

void prefix_last_file(Workspace *workspace, TextFiles *files, const char *prelude) {
    TextFile *file = &files->items[files->count - 1];
    file->text = workspace_format(workspace, "%s%s", prelude, file->text);
    file->size = strlen(file->text);
}

static void compile_in_lane(void *context, Lane *lane) {
    Building *building = context;
    for (int i = lane_take_job(lane); i < building->count; i = lane_take_job(lane)) {
        building->request.sources = &building->batches[i].sources;
        const char *folder = suite_from_specs(building->workspace, NULL, 0, &building->request);
        if (!folder)
            return;
        snprintf(building->folders[i], PATH_MAX, "%s", folder);
        lane_send(lane, i, json_true());
    }
}

static void receive_folder(void *context, int batch, json_t *done) {
    Building *building = context;
    building->batches[batch].folder =
        workspace_format(building->workspace, "%s", building->folders[batch]);
    json_decref(done);
    building->done++;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, building->done < building->count ? "\r\033[Kcompiled %d of %d" : "\r\033[K",
                building->done, building->count);
}

void compile_batches(Workspace *workspace, Batch *batches, int count, SuiteRequest request,
                     int lanes) {
    size_t bytes = (size_t)count * PATH_MAX;
    request.quiet = true;
    Building building = {workspace, batches, count, request, .folders = shared_memory(bytes)};
    lanes_run(lanes < count ? lanes : count,
              &(LaneWork){compile_in_lane, receive_folder, NULL, &building});
    munmap(building.folders, bytes);
    if (building.done < count)
        reject(workspace, (Position){0}, "cannot compile the instrumented kernels");
}
