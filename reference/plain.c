/* The reference that ships: C99 that is also C++11, and depends on nothing. */
#include <string.h>

#include "reference/emit.h"
#include "reference/translator.h"

static const char no_contraction[] = "/* A fused multiply-add would change the last bit. */\n"
                                     "#if defined(__clang__)\n"
                                     "#pragma STDC FP_CONTRACT OFF\n"
                                     "#elif defined(__GNUC__)\n"
                                     "#pragma GCC optimize(\"fp-contract=off\")\n"
                                     "#endif\n";

static const char no_packing[] =
    "/* It joins neighbouring stores at a loss. Loops are still vectorized. */\n"
    "#if defined(__GNUC__) && !defined(__clang__)\n"
    "#pragma GCC optimize(\"no-tree-slp-vectorize\")\n"
    "#endif\n";

/* A buffer that is written overlaps no other, and a compiler that is told so loads an input once
 * and not after each store. It is not told of a kernel with `aliases`, nor of the rows of a table.
 */
static const char *restricted_parameters(Translator *translator, const Specialization *kernel) {
    const char *list = "";
    for (int i = 0; i < translator->spec->argument_count; i++) {
        const ls_argument *argument = &kernel->arguments[i];
        bool is_apart = argument->rank == 1 && kernel->size_aliased == NULL;
        list = TEXT(translator, "%s%s%s%s%s", list, i > 0 ? ", " : "",
                    c_argument_type(translator->workspace, argument),
                    is_apart ? "LS_RESTRICT " : "", translator->names[i]);
    }
    return list;
}

/* `last` is a call that gives the result, or NULL for success. */
static void put_function(Translator *translator, const Specialization *kernel,
                         const Function *function, const char *heading, const char *last) {
    put_blank(&translator->writer);
    begin_function(translator, function, kernel->arguments);
    PUT(translator, "%s(%s) {", heading, restricted_parameters(translator, kernel));
    translator->is_definition = true;
    if (last != NULL) { /* it passes every argument on */
        memset(translator->uses, USES_VALUE, (size_t)function->parameter_count);
    }
    put_body(translator);
    if (translator->buffer_count == 0) {
        PUT(translator, "return lockstep_success();");
    } else {
        if (last != NULL) {
            PUT(translator, "ls_result = %s;", last);
        }
        PUT(translator, "ls_release:");
        for (int i = 0; i < translator->buffer_count; i++) {
            PUT(translator, "free(ls_buffers[%d].data);", i);
        }
        PUT(translator, "return ls_result;");
    }
    PUT(translator, "}");
}

/* With `aliases`, the symbol copies the inputs that need it, and then calls the definition. */
static void put_kernel(Translator *translator, const Specialization *kernel) {
    const char *exported = TEXT(translator, "lockstep_error %s", kernel->symbol);
    put_blank(&translator->writer);
    PUT(translator, "LS_PUBLIC %s(%s);", exported,
        c_parameters(translator->workspace, translator->spec, kernel));
    if (kernel->size_aliased == NULL) {
        put_function(translator, kernel, kernel->definition, exported, NULL);
        return;
    }
    const char **names = c_variable_names(translator->workspace, kernel->definition);
    const char *inner = TEXT(translator, "ls_unaliased_%s", kernel->symbol);
    const char *call = inner;
    for (int i = 0; i < translator->spec->argument_count; i++) {
        call = TEXT(translator, "%s%s%s", call, i > 0 ? ", " : "(", names[i]);
    }
    put_function(translator, kernel, kernel->definition,
                 TEXT(translator, "static lockstep_error %s", inner), NULL);
    put_function(translator, kernel, kernel->size_aliased, exported, TEXT(translator, "%s)", call));
}

void emit_reference(FILE *out, Workspace *workspace, const Unit *unit) {
    Translator translator = {.writer = {out, workspace, 0}, .workspace = workspace};
    put_preamble(&translator, unit);
    put_float_pragmas(&translator.writer);
    fputs(no_contraction, out);
    fputs(no_packing, out);
    fprintf(out, "\n%s\n%s\n%s\n%s", runtime_error, runtime_arithmetic, runtime_sorting,
            runtime_plain);
    TextBuffer *code = hold_code(&translator);
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        bool *seen = workspace_allocate(workspace, (size_t)spec->function_count, sizeof(bool));
        translator.spec = spec;
        translator.spec_number = i;
        put_blank(&translator.writer);
        put_kernel_comment(&translator.writer, spec);
        for (int k = 0; k < spec->specializations.count; k++) {
            put_callees(&translator, spec->specializations.items[k].definition, seen);
            put_callees(&translator, spec->specializations.items[k].size_aliased, seen);
            put_kernel(&translator, &spec->specializations.items[k]);
        }
    }
    release_code(&translator, code, out);
}
