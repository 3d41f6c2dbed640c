/* The reference that ships: C that depends on nothing. */
#include "reference/emit.h"
#include "reference/translator.h"

static void put_kernel(Translator *translator, const Spec *spec, const Specialization *kernel) {
    put_blank(&translator->writer);
    PUT(translator, "__attribute__((visibility(\"default\")))");
    PUT(translator, "lockstep_error %s(%s) {", kernel->symbol,
        c_parameters(translator->workspace, spec, kernel));
    begin_function(translator, kernel->definition, kernel->arguments);
    translator->is_definition = true;
    put_body(translator);
    if (translator->buffer_count == 0) {
        PUT(translator, "return LS_SUCCESS;");
    } else {
        PUT(translator, "ls_release:");
        for (int i = 0; i < translator->buffer_count; i++) {
            PUT(translator, "free(ls_buffers[%d].data);", i);
        }
        PUT(translator, "return ls_result;");
    }
    PUT(translator, "}");
}

void emit_reference(FILE *out, Workspace *workspace, const Unit *unit) {
    Translator translator = {.writer = {out, workspace, 0}, .workspace = workspace};
    put_preamble(&translator, unit);
    put_quiet_pragmas(&translator.writer);
    fprintf(out, "\n%s\n%s\n%s\n%s", runtime_error, runtime_arithmetic, runtime_sorting,
            runtime_plain);
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        bool *seen = workspace_allocate(workspace, (size_t)spec->function_count, sizeof(bool));
        translator.spec = spec;
        translator.spec_number = i;
        put_blank(&translator.writer);
        put_kernel_comment(&translator.writer, spec);
        for (int k = 0; k < spec->specializations.count; k++) {
            put_callees(&translator, spec->specializations.items[k].definition, seen);
            put_kernel(&translator, spec, &spec->specializations.items[k]);
        }
    }
}
