/* A libFuzzer target for the reader of .npy files. Any bytes must give a diagnostic, or else an
 * array that lies within them and keeps its bytes when it is arranged. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/npy.h"

typedef struct Attempt {
    NpyFile file;
    ls_type type;
} Attempt;

static void read_array(Workspace *workspace, void *data) {
    const Attempt *attempt = data;
    const NpyArray array = npy_describe(workspace, &attempt->file, attempt->type);
    const size_t size = (size_t)array.length * array.element_size;
    const char *before = attempt->file.start + array.offset;
    const char *after = npy_arrange(workspace, &array, workspace_copy(workspace, before, size));
    int balance = 0;
    for (size_t i = 0; i < size; i++) {
        balance += before[i] - after[i];
    }
    if (balance != 0 || array.offset + size != attempt->file.size) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const ls_type types[] = {LS_BOOL, LS_INT16, LS_BFLOAT16, LS_FLOAT32};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        Attempt attempt = {{.path = "x.npy", .start = (const char *)bytes, .size = size}, types[i]};
        Workspace *workspace = workspace_new();
        if (!workspace_try(workspace, read_array, &attempt) &&
            strstr(workspace_message(workspace), "error: x.npy ") == NULL) {
            abort();
        }
        workspace_free(workspace);
    }
    return 0;
}
