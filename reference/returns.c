#include "reference/returns.h"

static bool is_returned(const Spec *spec, int index) {
    return spec->returns.kind == LS_RETURNS_RESULT && spec->returns.argument == index;
}

static const char *result_type(Translator *translator, const Spec *spec,
                               const Specialization *kernel) {
    static const char *const names[] = {[LS_RETURNS_ERROR] = "lockstep_error",
                                        [LS_RETURNS_STATUS] = "int",
                                        [LS_RETURNS_NOTHING] = "void"};
    if (spec->returns.kind != LS_RETURNS_RESULT) {
        return names[spec->returns.kind];
    }
    ls_type type = kernel->arguments[spec->returns.argument].type;
    if (spec->returns.is_complex) {
        return translator->checked  ? TEXT(translator, "%s _Complex", type_c_name(type))
               : type == LS_FLOAT32 ? "lockstep_complex64"
                                    : "lockstep_complex128";
    }
    /* The harness must see a bool that is neither 0 nor 1. */
    return type_c_name(translator->checked && type == LS_BOOL ? LS_UINT8 : type);
}

static const char *joined(Translator *translator, const char *list, const char *more) {
    return TEXT(translator, "%s%s%s", list, *list != '\0' && *more != '\0' ? ", " : "", more);
}

void put_complex_types(Writer *writer, const Unit *unit) {
    for (int i = 0; i < unit->count; i++) {
        if (unit->specs[i]->returns.is_complex) {
            fputs("#ifndef LOCKSTEP_COMPLEX_TYPES\n"
                  "#define LOCKSTEP_COMPLEX_TYPES\n"
                  "#ifdef __cplusplus\n"
                  "#include <complex>\n"
                  "typedef std::complex<float> lockstep_complex64;\n"
                  "typedef std::complex<double> lockstep_complex128;\n"
                  "#else\n"
                  "typedef float _Complex lockstep_complex64;\n"
                  "typedef double _Complex lockstep_complex128;\n"
                  "#endif\n"
                  "#endif\n\n",
                  writer->out);
            return;
        }
    }
}

void put_outside_prototype(Translator *translator, const Spec *spec, const Specialization *kernel,
                           const char *suffix, const char *first) {
    const char **names = c_variable_names(translator->workspace, kernel->definition);
    const char *list = first;
    for (int i = 0; i < spec->argument_count; i++) {
        const char *type = c_argument_type(translator->workspace, &kernel->arguments[i]);
        if (!is_returned(spec, i)) {
            list = joined(translator, list, TEXT(translator, "%s%s", type, names[i]));
        }
    }
    PUT(translator, "%s %s%s(%s);%s", result_type(translator, spec, kernel), kernel->symbol, suffix,
        *list != '\0' ? list : "void",
        spec->returns.kind == LS_RETURNS_STATUS ? " /* 0 for success */" : "");
}

const char *passed_value(Translator *translator, const Specialization *kernel, int index) {
    const ls_argument *argument = &kernel->arguments[index];
    if (argument->rank > 0) {
        return TEXT(translator, "args[%d].array.data", index);
    }
    return narrowed(
        translator, argument->type,
        TEXT(translator, "args[%d].%s", index, value_member(scalar_type(argument->type))));
}

void put_plain_caller(Translator *translator, const Spec *spec, const Specialization *kernel) {
    const char *result = result_type(translator, spec, kernel);
    const char *types = "";
    const char *values = "";
    for (int i = 0; i < spec->argument_count; i++) {
        if (!is_returned(spec, i)) {
            types = joined(translator, types,
                           c_argument_type(translator->workspace, &kernel->arguments[i]));
            values = joined(translator, values, passed_value(translator, kernel, i));
        }
    }
    const char *call =
        TEXT(translator, "stream != NULL ? ((%s (*)(%s))kernel)(%s) : ((%s (*)(%s))kernel)(%s)",
             result, joined(translator, "void *", types), joined(translator, "*stream", values),
             result, *types != '\0' ? types : "void", values);
    put_blank(&translator->writer);
    PUT(translator,
        "static void ls_call_plain_of_%s(ls_function kernel, void *const *stream, "
        "const ls_value *args, void *returned) {",
        kernel->symbol);
    PUT(translator, "(void)args, (void)returned;");
    if (spec->returns.kind == LS_RETURNS_NOTHING) {
        PUT(translator, "%s;", call);
    } else {
        PUT(translator, "const %s value = %s;", result, call);
        PUT(translator, "__builtin_memcpy(returned, &value, sizeof value);");
    }
    PUT(translator, "}");
}
