/* A libFuzzer target for Lockstep's own compiler. Any text must give a diagnostic that names a
 * file, or else a plan and generated code; a crash, a leak or a hang is a fault. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/emit/emit.h"
#include "reference/emit.h"

/* Among the shipped specs, so that their `uses` lead somewhere when run from the checkout. */
#define SPEC_PATH "specs/kernels/reducers/fuzzed.yml"

typedef struct Attempt {
    const char *text;
    size_t size;
    FILE *sink;
} Attempt;

static void compile(Workspace *workspace, void *data) {
    const Attempt *attempt = data;
    const Spec *spec = spec_from_source(
        workspace, source_from_text(workspace, SPEC_PATH, attempt->text, attempt->size));
    const Unit unit = {spec->name, &spec, 1};
    emit_reference_header(attempt->sink, workspace, &unit);
    emit_reference(attempt->sink, workspace, &unit);
    const PlanNotes plan = {explain_spec(workspace, spec), NULL};
    emit_checked(attempt->sink, workspace, &unit, &plan);
    emit_cuda_header(attempt->sink, workspace, &unit);
    emit_cuda(attempt->sink, workspace, &unit);
}

static bool is_sound_diagnostic(const char *message) {
    for (const char *at = message; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' && *at != '\n') {
            return false;
        }
    }
    return strstr(message, ": error: ") != NULL && strstr(message, "lockstep: error") != message;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Attempt attempt = {(const char *)bytes, size, fopen("/dev/null", "we")};
    if (attempt.sink == NULL) {
        abort();
    }
    Workspace *workspace = workspace_new();
    if (!workspace_try(workspace, compile, &attempt) &&
        !is_sound_diagnostic(workspace_message(workspace))) {
        fputs(workspace_message(workspace), stderr);
        abort();
    }
    workspace_free(workspace);
    fclose(attempt.sink);
    return 0;
}
