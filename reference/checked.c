/* The checked build: every block of a spec, and the tables through which the harness calls them. */
#include <stdlib.h>
#include <string.h>

#include "reference/emit.h"
#include "reference/returns.h"
#include "specs/lang/reach.h"

typedef struct Routine {
    const char *member; /* of ls_specialization */
    const char *result;
    const char *more_parameters;
    const Function *function;
} Routine;

enum {
    ROUTINE_COUNT = 7
};

static void list_routines(const Specialization *kernel, Routine routines[ROUTINE_COUNT]) {
    const Routine all[ROUTINE_COUNT] = {
        {"given", "void", "", kernel->given},
        {"fit_inputs", "void", "", kernel->fit_inputs},
        {"check_requires", "void", "", kernel->requires_block},
        {"size_outputs", "void", "", kernel->size_outputs},
        {"definition", "lockstep_error", "", kernel->definition},
        {"check_ensures", "void", ", const ls_value *ls_old", kernel->ensures},
        {"ties_are_free", "bool", "", kernel->ties_are_free}};
    memcpy(routines, all, sizeof all);
}

/* An argument that a routine changes is used where it lies. The rest are copied, to stay in
 * registers. */
static void bind_arguments(Translator *translator, const Specialization *kernel) {
    const Function *function = translator->function;
    bool sets_all = function == kernel->given || function == kernel->fit_inputs ||
                    function == kernel->size_outputs;
    for (int i = 0; i < function->parameter_count; i++) {
        const Variable *argument = function->variables.items[i];
        const char *slot = TEXT(translator, "ls_args[%d].%s", i, value_member(argument->type));
        if (sets_all || argument->written) {
            translator->names[i] = slot;
        } else {
            PUT(translator, "const %s %s = %s;",
                argument->type.rank > 0 ? "ls_array" : type_c_name(argument->type.element),
                translator->names[i], slot);
        }
    }
}

static void put_routine(Translator *translator, const Specialization *kernel,
                        const Routine *routine) {
    put_blank(&translator->writer);
    PUT(translator, "static %s ls_%s_of_%s(ls_run *ls_run_, ls_value *ls_args%s) {",
        routine->result, routine->member, kernel->symbol, routine->more_parameters);
    begin_function(translator, routine->function, kernel->arguments);
    translator->is_given = routine->function == kernel->given;
    translator->is_definition = routine->function == kernel->definition;
    bind_arguments(translator, kernel);
    open_watches(translator);
    put_body(translator);
    if (translator->is_definition) {
        close_watches(translator);
        PUT(translator, "return LS_SUCCESS;");
    }
    PUT(translator, "}");
}

static void put_callers(Translator *translator, const Spec *spec, const Specialization *kernel) {
    const char *types = "";
    const char *values = "";
    for (int i = 0; i < spec->argument_count; i++) {
        const ls_argument *argument = &kernel->arguments[i];
        const char *comma = i > 0 ? ", " : "";
        types = TEXT(translator, "%s%s%s", types, comma,
                     c_argument_type(translator->workspace, argument));
        values = TEXT(translator, "%s%s%s", values, comma, passed_value(translator, kernel, i));
    }
    put_blank(&translator->writer);
    PUT(translator,
        "static lockstep_error ls_call_of_%s(ls_function kernel, const ls_value *args) {",
        kernel->symbol);
    PUT(translator, "return ((lockstep_error (*)(%s))kernel)(%s);", types, values);
    PUT(translator, "}");
    put_blank(&translator->writer);
    PUT(translator,
        "static lockstep_error ls_call_with_context_of_%s(ls_function kernel, void *context, const "
        "ls_value *args) {",
        kernel->symbol);
    PUT(translator,
        "return ((lockstep_error (*)(struct lockstep_cuda_context *, %s))kernel)(context, %s);",
        types, values);
    PUT(translator, "}");
}

static void put_arguments(Translator *translator, const Spec *spec, const Specialization *kernel) {
    static const char *const roles[] = {"LS_IN", "LS_OUT", "LS_INOUT", "LS_SCRATCH"};
    put_blank(&translator->writer);
    PUT(translator, "static const ls_argument ls_arguments_of_%s[] = {", kernel->symbol);
    for (int i = 0; i < spec->argument_count; i++) {
        const ls_argument *argument = &kernel->arguments[i];
        PUT(translator, "{\"%s\", %s, %s, %d, %d, %#xu},", argument->name, roles[argument->role],
            type_facts(argument->type)->enumerator, argument->rank, argument->alignment,
            argument->aliases);
    }
    PUT(translator, "};");
}

static void put_code(Translator *translator, const Spec *spec, const Promises *promises) {
    size_t count = (size_t)spec->function_count;
    bool *seen = workspace_allocate(translator->workspace, 2 * count, sizeof(bool));
    for (int i = 0; i < spec->specializations.count; i++) {
        const Specialization *kernel = &spec->specializations.items[i];
        Routine routines[ROUTINE_COUNT];
        list_routines(kernel, routines);
        for (int k = 0; k < ROUTINE_COUNT; k++) {
            /* A mutant is judged by its answer alone. */
            if (routines[k].function == kernel->definition && spec->probes == NULL) {
                choose_watches(translator, kernel, promises != NULL ? promises[i] : (Promises){0});
            }
            if (routines[k].function != NULL) {
                put_callees(translator, routines[k].function,
                            seen + (translator->watches.in_callees ? count : 0));
                put_routine(translator, kernel, &routines[k]);
            }
            translator->watches = (Watches){0};
        }
        put_callers(translator, spec, kernel);
        if (spec->returns.kind != LS_RETURNS_ERROR) {
            put_plain_caller(translator, spec, kernel);
        }
        put_arguments(translator, spec, kernel);
    }
}

/* The places are known only once the code that refers to them is written, but must precede it. */
static void put_places_and_code(Translator *translator, const Spec *spec,
                                const Promises *promises) {
    FILE *out = translator->writer.out;
    char *code = NULL;
    size_t size = 0;
    translator->places.count = 0;
    translator->writer.out = open_memstream(&code, &size);
    if (translator->writer.out != NULL) {
        put_code(translator, spec, promises);
    }
    if (translator->writer.out == NULL || fclose(translator->writer.out) != 0) {
        reject(translator->workspace, spec->position, "out of memory");
    }
    translator->writer.out = out;
    put_blank(&translator->writer);
    PUT(translator, "static const ls_place ls_places_%d[] = {", translator->spec_number);
    for (int i = 0; i < translator->places.count; i++) {
        const Place *place = &translator->places.items[i];
        PUT(translator, "{%s, %d, %s},",
            c_string(translator->workspace, place->position.source->path), place->position.line,
            c_string(translator->workspace, place->subject));
    }
    PUT(translator, "{NULL, 0, NULL}};");
    translator->writer.depth = 0;
    fputs(code, out);
    free(code);
}

static void put_tables(Translator *translator, const Spec *spec, const char *plan) {
    Workspace *workspace = translator->workspace;
    put_blank(&translator->writer);
    PUT(translator, "static const ls_specialization ls_specializations_of_%s[] = {", spec->name);
    bool any_stores = false;
    bool any_fails = false;
    LIST(Reach) reaches = {0};
    for (int i = 0; i < spec->specializations.count; i++) {
        APPEND(workspace, reaches, find_reach(workspace, &spec->specializations.items[i]));
        any_stores |= reaches.items[i].stores;
        any_fails |= reaches.items[i].fails;
    }
    for (int i = 0; i < spec->specializations.count; i++) {
        const Specialization *kernel = &spec->specializations.items[i];
        const char *symbol = kernel->symbol;
        Routine routines[ROUTINE_COUNT];
        list_routines(kernel, routines);
        PUT(translator, "{");
        PUT(translator, ".symbol = \"%s\", .types = \"%s\", .arguments = ls_arguments_of_%s,",
            symbol, kernel->types, symbol);
        PUT(translator, ".never_stores = %d, .never_fails = %d,",
            any_stores && !reaches.items[i].stores, any_fails && !reaches.items[i].fails);
        for (int k = 0; k < ROUTINE_COUNT; k++) {
            if (routines[k].function != NULL) {
                PUT(translator, ".%s = ls_%s_of_%s,", routines[k].member, routines[k].member,
                    symbol);
            }
        }
        PUT(translator, ".call = ls_call_of_%s, .call_with_context = ls_call_with_context_of_%s,",
            symbol, symbol);
        if (spec->returns.kind != LS_RETURNS_ERROR) {
            PUT(translator, ".call_plain = ls_call_plain_of_%s,", symbol);
        }
        PUT(translator, "},");
    }
    PUT(translator, "};");
    put_blank(&translator->writer);
    PUT(translator, "const ls_kernel ls_kernel_%s = {", spec->name);
    PUT(translator, ".name = \"%s\",", spec->name);
    PUT(translator, ".summary = %s,", c_string(workspace, spec->summary));
    PUT(translator, ".file = %s,", c_string(workspace, spec->sources.items[0]->path));
    PUT(translator, ".source = %s,", c_string(workspace, spec->sources.items[0]->text));
    PUT(translator, ".plan = %s,", c_string(workspace, plan));
    PUT(translator, ".nan_bits_are_free = %s,", spec->nan_bits_are_free ? "true" : "false");
    PUT(translator, ".rounding_is_free = %d, .has_element_rules = %d,", spec->rounding_is_free,
        spec->has_element_rules);
    PUT(translator, ".returns = {%d, %d, %d},", (int)spec->returns.kind, spec->returns.argument,
        spec->returns.is_complex);
    PUT(translator, ".argument_count = %d,", spec->argument_count);
    PUT(translator, ".specialization_count = %d,", spec->specializations.count);
    PUT(translator, ".specializations = ls_specializations_of_%s,", spec->name);
    PUT(translator, "};");
}

void emit_checked(FILE *out, Workspace *workspace, const Unit *unit, const PlanNotes *plans) {
    Translator translator = {
        .writer = {out, workspace, 0}, .workspace = workspace, .checked = true};
    put_preamble(&translator, unit);
    put_float_pragmas(&translator.writer);
    put_quiet_pragmas(&translator.writer);
    fprintf(out, "#include <lockstep/kernel.h>\n\nstruct lockstep_cuda_context;\n\n%s\n%s\n%s\n%s",
            runtime_arithmetic, runtime_sorting, runtime_checked, runtime_watch);
    TextBuffer *code = hold_code(&translator);
    for (int i = 0; i < unit->count; i++) {
        translator.spec = unit->specs[i];
        translator.spec_number = i;
        put_places_and_code(&translator, unit->specs[i], plans[i].promises);
        put_tables(&translator, unit->specs[i], plans[i].text);
    }
    release_code(&translator, code, out);
}

void emit_catalogue(FILE *out, Workspace *workspace, const Unit *unit) {
    Translator translator = {.writer = {out, workspace, 0}, .workspace = workspace};
    put_preamble(&translator, unit);
    PUT(&translator, "#include <lockstep/kernel.h>");
    for (int i = 0; i < unit->count; i++) {
        PUT(&translator, "extern const ls_kernel ls_kernel_%s;", unit->specs[i]->name);
    }
    PUT(&translator, "static const ls_kernel *const ls_kernels[] = {");
    for (int i = 0; i < unit->count; i++) {
        PUT(&translator, "&ls_kernel_%s,", unit->specs[i]->name);
    }
    PUT(&translator, "NULL,");
    PUT(&translator, "};");
    PUT(&translator, "__attribute__((visibility(\"default\")))");
    PUT(&translator, "const ls_catalogue lockstep_catalogue = {LS_ABI_VERSION, %d, ls_kernels};",
        unit->count);
}
