#include "specs/lang/c_text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "specs/lang/types.h"

void put(Writer *writer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *line = workspace_vformat(writer->workspace, format, values);
    va_end(values);
    writer->depth -= line[0] == '}' && writer->depth > 0;
    fprintf(writer->out, "%*s%s\n", line[0] == '#' ? 0 : 4 * writer->depth, "", line);
    writer->depth += line[0] != '\0' && line[strlen(line) - 1] == '{';
}

void put_blank(const Writer *writer) {
    fputc('\n', writer->out);
}

const char *c_string(Workspace *workspace, const char *text) {
    char *literal = workspace_allocate(workspace, strlen(text) + 1, 5);
    char *end = literal;
    *end++ = '"';
    for (; *text != '\0'; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '\n') {
            end = stpcpy(end, text[1] != '\0' ? "\\n\"\n\"" : "\\n");
        } else if (byte == '"' || byte == '\\' || byte == '?') { /* `??/` is a trigraph */
            *end++ = '\\';
            *end++ = (char)byte;
        } else if (byte < ' ' || byte > '~') {
            end += snprintf(end, 5, "\\%03o", byte);
        } else {
            *end++ = (char)byte;
        }
    }
    *end = '"';
    return literal;
}

const char *c_origin(Workspace *workspace, Position position) {
    const char *slash = strrchr(position.source->path, '/');
    return c_string(workspace, workspace_format(workspace, "(%s:%d)",
                                                slash != NULL ? slash + 1 : position.source->path,
                                                position.line));
}

const char *c_comment(Workspace *workspace, const char *text) {
    char *comment = workspace_allocate(workspace, strlen(text) + 1, 2);
    char *end = comment;
    for (; *text != '\0'; text++) {
        unsigned char byte = (unsigned char)*text;
        *end++ = (char)(byte < ' ' ? ' ' : (byte > '~' ? '.' : byte));
        if (strncmp(text, "*/", 2) == 0 || strncmp(text, "/*", 2) == 0 ||
            strncmp(text, "??", 2) == 0) {
            *end++ = ' ';
        }
    }
    while (end > comment && end[-1] == ' ') {
        *--end = '\0';
    }
    return comment;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Each of `words` has a space on both sides. */
static bool is_listed(const char *words, const char *name, size_t length) {
    for (const char *at = words; (at = strchr(at, ' ')) != NULL; at++) {
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

bool c_library_defines(const char *name) {
    static const char functions[] =
        " alloca atexit atof atoi atol bcmp bcopy bsearch bzero close div ffs getenv index isalpha"
        " isascii isdigit islower isspace isupper labs ldiv llabs memchr open printf puts qsort"
        " rand random read remove rename rindex select signal srand strcat strchr strcmp strcpy"
        " strdup strlen strncmp strncpy strstr strtod strtok strtol system time tolower toupper"
        " write ";
    static const char mathematics[] = /* also with the suffix f or l */
        " acos acosh asin asinh atan atan2 atanh cabs carg cbrt ceil cexp cimag clog conj copysign"
        " cos cosh cpow creal csqrt erf erfc exp exp10 exp2 expm1 fabs fdim finite floor fma fmax"
        " fmin fmod frexp gamma hypot ilogb isinf isnan ldexp lgamma log log10 log1p log2 logb"
        " lrint lround modf nan nearbyint nextafter pow remainder rint round scalbn signbit sin"
        " sincos sinh sqrt tan tanh tgamma trunc ";
    size_t length = strlen(name);
    return is_listed(functions, name, length) || is_listed(mathematics, name, length) ||
           (length > 1 && strchr("fl", name[length - 1]) != NULL &&
            is_listed(mathematics, name, length - 1));
}

bool c_is_reserved(const char *name) {
    static const char words[] =
        " alignas alignof and_eq asm auto bitand bitor bool case catch char class compl concept"
        " const const_cast consteval constexpr constinit co_await co_return co_yield decltype "
        "default"
        " delete do double dynamic_cast enum explicit export extern false float friend goto inline"
        " int long mutable namespace new noexcept not_eq nullptr operator or_eq private protected"
        " public register reinterpret_cast requires restrict short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef"
        " typeid typename typeof union unsigned using virtual void volatile xor xor_eq"
        " abort abs calloc complex errno exit free i386 linux main malloc math_errhandling memcmp"
        " memcpy memmove memset offsetof realloc stderr stdin stdout unix ";
    size_t length = strlen(name);
    if (is_listed(words, name, length)) {
        return true;
    }
    bool looks_like_macro = length > 2;
    for (size_t i = 0; i < length; i++) {
        looks_like_macro &= !islower((unsigned char)name[i]);
    }
    return looks_like_macro || name[0] == '_' || starts_with(name, "ls_") ||
           starts_with(name, "lockstep_") || (length > 2 && strcmp(name + length - 2, "_t") == 0);
}

/* Whether a header that came first may have defined the name: <complex.h>'s `I`, a project's `N`,
 * or one of the few in lower case of POSIX, Windows, Qt and the compilers. */
static bool may_be_macro(const char *name) {
    static const char words[] =
        " basename cdecl d_fileno emit far forever h_addr h_errno hyper imaginary interface mips "
        "near noreturn pascal pixel"
        " powerpc sched_priority signals slots small sparc sun typeof_unqual vector ";
    static const char members[] = " ifa ifc ifr s6 sa si sigev st "; /* as in `st_mtime` */
    size_t stem = strcspn(name, "_");
    return isupper((unsigned char)name[0]) || is_listed(words, name, strlen(name)) ||
           (name[stem] == '_' && is_listed(members, name, stem));
}

const char **c_variable_names(Workspace *workspace, const Function *function) {
    int count = function->variables.count;
    const char **names = workspace_allocate(workspace, (size_t)count, sizeof(char *));
    for (int i = 0; i < count; i++) {
        const char *name = function->variables.items[i]->name;
        names[i] = c_is_reserved(name) || may_be_macro(name)
                       ? workspace_format(workspace, "v%s_", name)
                       : name;
        for (int other = 0; other < i; other++) {
            if (strcmp(names[other], names[i]) == 0) {
                names[i] = workspace_format(workspace, "%s_%d", names[i], i);
                other = -1;
            }
        }
    }
    return names;
}

static const char *float_constant(Workspace *workspace, ls_type type, double value) {
    const char *suffix = type_size(type) < sizeof value ? "f" : "";
    if (isnan(value)) {
        return workspace_format(workspace, "__builtin_nan%s(\"\")", suffix);
    }
    const char *magnitude = isinf(value)
                                ? workspace_format(workspace, "__builtin_huge_val%s()", suffix)
                                : workspace_format(workspace, "%a%s", fabs(value), suffix);
    return signbit(value) ? workspace_format(workspace, "(-%s)", magnitude) : magnitude;
}

const char *c_constant(Workspace *workspace, const Expr *constant) {
    ls_value value = constant->value;
    ls_type type = constant->type.element;
    switch (type_facts(type)->type_class) {
    case TYPE_BOOL:
        return value.i != 0 ? "true" : "false";
    case TYPE_UNSIGNED:
        return workspace_format(workspace, "UINT64_C(%" PRIu64 ")", value.u);
    case TYPE_FLOAT:
        return float_constant(workspace, type, value_to_double(type, value));
    case TYPE_SIGNED:
        break;
    }
    if (value.i == INT64_MIN || value.i == INT64_MAX) {
        return value.i < 0 ? "INT64_MIN" : "INT64_MAX";
    }
    return workspace_format(workspace, value.i < 0 ? "(%" PRId64 ")" : "%" PRId64, value.i);
}

const char *c_helper_call(Workspace *workspace, Operator op, ls_type type,
                          const char *const *texts) {
    const char *call =
        workspace_format(workspace, "ls_%s_%s", operator_facts(op)->in_c, type_name(type));
    for (int i = 0; i < operator_facts(op)->arity; i++) {
        call = workspace_format(workspace, "%s%s%s", call, i > 0 ? ", " : "(",
                                c_unbracketed(workspace, texts[i]));
    }
    return workspace_format(workspace, "%s)", call);
}

const char *c_half_cast(Workspace *workspace, const Expr *cast, const char *text) {
    ls_type from = cast->operands.items[0]->type.element;
    if (from != LS_FLOAT32 && from != LS_BOOL) {
        text = workspace_format(workspace, "ls_sticky_%s(%s)", type_name(from), text);
    }
    const char *name = type_name(cast->target);
    return workspace_format(workspace, "ls_widen_%s(ls_narrow_%s(%s))", name, name, text);
}

const char c_half_types[] = "/* The 16 bits of a float. */\n"
                            "#ifndef LOCKSTEP_HALF_TYPES\n"
                            "#define LOCKSTEP_HALF_TYPES\n"
                            "typedef uint16_t lockstep_float16, lockstep_bfloat16;\n"
                            "#endif\n";

void put_half_types(Writer *writer, const Unit *unit) {
    bool has_half = false;
    for (int i = 0; i < unit->count; i++) {
        const Spec *spec = unit->specs[i];
        for (int k = 0; k < spec->specializations.count; k++) {
            for (int a = 0; a < spec->argument_count; a++) {
                has_half |= type_is_half(spec->specializations.items[k].arguments[a].type);
            }
        }
    }
    fputs(has_half ? c_half_types : "", writer->out);
}

const char *c_argument_type(Workspace *workspace, const ls_argument *argument) {
    static const char *const stars[] = {"", "*", "*const *"};
    bool is_const = argument->rank > 0 && argument->role == LS_IN;
    return workspace_format(workspace, "%s%s %s", is_const ? "const " : "",
                            type_c_name(argument->type), stars[argument->rank]);
}

const char *c_parameters(Workspace *workspace, const Spec *spec, const Specialization *kernel) {
    const char **names = c_variable_names(workspace, kernel->definition);
    const char *list = "";
    for (int i = 0; i < spec->argument_count; i++) {
        list = workspace_format(workspace, "%s%s%s%s", list, i > 0 ? ", " : "",
                                c_argument_type(workspace, &kernel->arguments[i]), names[i]);
    }
    return list;
}

void put_kernel_comment(Writer *writer, const Spec *spec) {
    put(writer, "/* %s: %s", spec->name, c_comment(writer->workspace, spec->summary));
    const ls_argument *arguments = spec->specializations.items[0].arguments;
    for (int i = 0; i < spec->argument_count; i++) {
        const char *line = c_comment(writer->workspace, spec->declarations[i]);
        if (arguments[i].alignment > 0) {
            line = TEXT(writer, "%s; aligned to %d bytes", line, arguments[i].alignment);
        }
        for (int k = 0; k < spec->argument_count; k++) {
            if (arguments[i].aliases >> k & 1) {
                line = TEXT(writer, "%s; may be the same buffer as %s", line, arguments[k].name);
            }
        }
        put(writer, " *   %s: %s", arguments[i].name, line);
    }
    put(writer, " */");
    writer->depth = 0;
}

void put_float_pragmas(Writer *writer) {
    fputs("/* gcc may choose between floats in x87 registers, which quiet a signalling NaN. */\n"
          "#if defined(__x86_64__) && defined(__GNUC__) && __GNUC__ >= 7 && !defined(__clang__) && "
          "!defined(__CUDACC__)\n"
          "#if defined(__AVX2__) && defined(__FMA__)\n"
          "#pragma GCC target(\"general-regs-only,avx2,fma,fpmath=sse\")\n"
          "#else\n"
          "#pragma GCC target(\"general-regs-only,sse2,fpmath=sse\")\n"
          "#endif\n"
          "#endif\n",
          writer->out);
}

void put_quiet_pragmas(Writer *writer) {
    static const char *const warnings[] = {"pragmas",
                                           "unknown-warning-option",
                                           "unused-variable",
                                           "unused-parameter",
                                           "unused-but-set-variable",
                                           "unused-but-set-parameter",
                                           "unused-function",
                                           "type-limits",
                                           "tautological-compare",
                                           "tautological-constant-out-of-range-compare",
                                           "bool-compare",
                                           "bool-operation",
                                           "bitwise-instead-of-logical",
                                           "int-in-bool-context",
                                           "self-assign",
                                           "overflow",
                                           "constant-conversion",
                                           "constant-logical-operand",
                                           "alloc-size-larger-than="};
    for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++) {
        put(writer, "#pragma GCC diagnostic ignored \"-W%s\"", warnings[i]);
    }
}

const char *c_unbracketed(Workspace *workspace, const char *text) {
    size_t length = strlen(text);
    int depth = 0;
    for (size_t i = 0; i + 1 < length; i++) {
        depth += (text[i] == '(') - (text[i] == ')');
        if (depth == 0) {
            return text;
        }
    }
    return length > 2 ? workspace_copy(workspace, text + 1, length - 2) : text;
}

void each_callee(const Function *caller, bool *seen, void (*visit)(const Function *, void *),
                 void *data) {
    for (int i = 0; caller != NULL && i < caller->callees.count; i++) {
        const Function *callee = caller->callees.items[i];
        if (!seen[callee->id]) {
            seen[callee->id] = true;
            each_callee(callee, seen, visit, data);
            visit(callee, data);
        }
    }
}
