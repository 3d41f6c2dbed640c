/* Headers: what the reference exports, and what an outside library must. */
#include "reference/emit.h"
#include "reference/returns.h"

/* `suffix` and `first` are as for put_outside_prototype. `suffix` is NULL for our own functions. */
static void put_header(FILE *out, Workspace *workspace, const Unit *unit, const char *part,
                       const char *opening, const char *suffix, const char *first) {
    Translator translator = {.writer = {out, workspace, 0}, .workspace = workspace};
    put_preamble(&translator, unit);
    /* Units of different suites may share a name, but not a symbol. */
    const char *guard =
        TEXT(&translator, "LOCKSTEP_%s_%s_%s", unit->name, part,
             unit->count > 0 ? unit->specs[0]->specializations.items[0].symbol : "");
    fprintf(out, "#ifndef %s\n#define %s\n\n", guard, guard);
    fprintf(out, "#include <stdbool.h>\n\n%s\n%s", runtime_error, opening);
    put_half_types(&translator.writer, unit);
    if (suffix != NULL) {
        put_complex_types(&translator.writer, unit);
    }
    fputs("#ifdef __cplusplus\nextern \"C\" {\n#endif\n", out);
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        put_blank(&translator.writer);
        put_kernel_comment(&translator.writer, spec);
        for (int k = 0; k < spec->specializations.count; k++) {
            const Specialization *kernel = &spec->specializations.items[k];
            if (suffix != NULL) {
                put_outside_prototype(&translator, spec, kernel, suffix, first);
            } else {
                PUT(&translator, "lockstep_error %s(%s);", kernel->symbol,
                    c_parameters(workspace, spec, kernel));
            }
        }
    }
    fputs("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n", out);
}

void emit_reference_header(FILE *out, Workspace *workspace, const Unit *unit) {
    put_header(out, workspace, unit, "REFERENCE", "", NULL, NULL);
}

void emit_against_header(FILE *out, Workspace *workspace, const Unit *unit) {
    put_header(out, workspace, unit, "AGAINST",
               "/* Implement these for `lockstep check --against`. */\n\n", "", "");
}

void emit_against_cuda_header(FILE *out, Workspace *workspace, const Unit *unit) {
    put_header(
        out, workspace, unit, "AGAINST_CUDA",
        "/* Implement these for `lockstep check --against-cuda`. Arrays and tables are in device\n"
        " * memory. The results must be ready once the work on `ls_stream` is done. */\n"
        "typedef struct CUstream_st *cudaStream_t;\n\n",
        "_cuda", "cudaStream_t ls_stream");
}
