#include "harness/case/vectors.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "specs/lang/types.h"

#define MOST_FILE_BYTES ((size_t)1 << 28)

struct Vectors {
    const Source *source;
    json_t *kernels;
};

typedef struct Converter {
    Workspace *workspace;
    Position file;
    const Target *target;
    int number;
    bool fails;
    bool applies;
} Converter;

static const char *const non_finite[] = {"NaN", "Infinity", "-Infinity"};

/* The length of the word that starts the text, if it is one of those. */
static size_t non_finite_length(const char *text) {
    for (size_t i = 0; i < sizeof non_finite / sizeof *non_finite; i++)
        if (strncmp(text, non_finite[i], strlen(non_finite[i])) == 0)
            return strlen(non_finite[i]);
    return 0;
}

/* Python writes those words bare, which is not JSON. As strings, they are. */
static size_t quote_non_finite(const char *text, size_t size, char *quoted) {
    char *end = quoted;
    bool in_string = false;
    for (const char *at = text; at < text + size;) {
        size_t word = in_string ? 0 : non_finite_length(at);
        size_t length = word ? word : in_string && *at == '\\' && at[1] ? 2 : 1;
        in_string ^= *at == '"';
        const char *quote = word ? "\"" : "";
        end = stpcpy(mempcpy(stpcpy(end, quote), at, length), quote);
        at += length;
    }
    return (size_t)(end - quoted);
}

const Vectors *vectors_load(Workspace *workspace, const char *path) {
    const Source *source = source_read(workspace, path, MOST_FILE_BYTES);
    size_t mark = strncmp(source->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    char *text = workspace_allocate(workspace, source->size + 1, 2);
    json_error_t error;
    json_t *root =
        json_loadb(text, quote_non_finite(source->text + mark, source->size - mark, text),
                   JSON_REJECT_DUPLICATES, &error);
    if (!root)
        reject(workspace, (Position){source, error.line, error.column > 0 ? error.column : 1}, "%s",
               error.text);
    json_keep(workspace, root);
    json_t *kernels = json_object_get(root, "unit-tests");
    if (!json_is_array(kernels))
        reject(workspace, (Position){.source = source}, "there is no list named `unit-tests`");
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        json_t *kernel = json_array_get(kernels, i);
        if (!json_is_string(json_object_get(kernel, "name")) ||
            !json_is_array(json_object_get(kernel, "tests")))
            reject(workspace, (Position){.source = source},
                   "entry %zu of `unit-tests` needs a `name` and a list of `tests`", i);
    }
    Vectors *vectors = NEW(workspace, Vectors);
    *vectors = (Vectors){source, kernels};
    return vectors;
}

static _Noreturn void reject_case(const Converter *converter, const char *name, const char *cause) {
    reject(converter->workspace, converter->file, "case %d of %s: `%s` %s", converter->number,
           converter->target->kernel->name, name, cause);
}

static ls_value convert_number(Converter *converter, const json_t *number,
                               const ls_argument *argument) {
    const char *word = json_string_value(number);
    if (!json_is_number(number) && !json_is_boolean(number) &&
        !(word && *word && non_finite_length(word) == strlen(word)))
        reject_case(converter, argument->name, "holds something other than a number");
    double real = word ? strtod(word, NULL) : json_is_true(number) ? 1 : json_number_value(number);
    if (type_is_float(argument->type))
        return value_from_number(argument->type, real);
    if (argument->type == LS_BOOL)
        return (ls_value){.i = real != 0};

    int64_t whole = json_is_integer(number)            ? json_integer_value(number)
                    : real >= -0x1p63 && real < 0x1p63 ? (int64_t)real
                                                       : 0;
    bool fits = whole >= type_lowest(argument->type) &&
                (whole < 0 || (uint64_t)whole <= type_highest(argument->type));
    /* A case with an error may hold a value that wraps, but not a negative one that is unsigned. */
    if ((double)whole != real || (whole < 0 && !type_is_signed(argument->type)) ||
        (!fits && !converter->fails))
        converter->applies = false;
    uint64_t narrowed = 0;
    element_store(argument->type, &narrowed, 0, (ls_value){.i = whole});
    return element_load(argument->type, &narrowed, 0);
}

static Row convert_row(Converter *converter, const json_t *list, const ls_argument *argument) {
    if (!json_is_array(list))
        reject_case(converter, argument->name, "needs a list");
    size_t length = json_array_size(list);
    void *data = workspace_allocate(converter->workspace, length, type_size(argument->type));
    for (size_t i = 0; i < length; i++)
        element_store(argument->type, data, (int64_t)i,
                      convert_number(converter, json_array_get(list, i), argument));
    return (Row){data, .length = (int64_t)length};
}

static Listing convert_listing(Converter *converter, const json_t *value,
                               const ls_argument *argument) {
    if (argument->rank == 0)
        return (Listing){.present = true, .scalar = convert_number(converter, value, argument)};
    if (!json_is_array(value))
        reject_case(converter, argument->name, "needs a list");
    size_t count = argument->rank == 1 ? 1 : json_array_size(value);
    Row *rows = workspace_allocate(converter->workspace, count, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        rows[i] = convert_row(converter, argument->rank == 1 ? value : json_array_get(value, i),
                              argument);
    return (Listing){.present = true, .rows = rows, .row_count = (int64_t)count};
}

static Listing *convert_side(Converter *converter, const json_t *test, const char *side) {
    json_t *values = json_object_get(test, side);
    if (!json_is_object(values))
        reject_case(converter, side, "is missing");
    const ls_argument *arguments = converter->target->specialization->arguments;
    int count = converter->target->kernel->argument_count;
    Listing *listings = workspace_allocate(converter->workspace, count, sizeof *listings);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(values, name, value) {
        int i = 0;
        while (i < count && strcmp(arguments[i].name, name) != 0)
            i++;
        if (i == count)
            reject_case(converter, name, "is not an argument");
        listings[i] = convert_listing(converter, value, &arguments[i]);
    }
    return listings;
}

static WrittenCase convert_case(Converter *converter, const json_t *test) {
    converter->fails = json_is_true(json_object_get(test, "error"));
    converter->applies = true;
    WrittenCase written = {.position = converter->file,
                           .inputs = convert_side(converter, test, "inputs"),
                           .outputs = convert_side(converter, test, "outputs"),
                           .answer = converter->fails ? ANSWER_MESSAGE : ANSWER_OUTPUTS,
                           .prefilled = true};
    if (converter->fails) {
        written.error.str = json_string_value(json_object_get(test, "message"));
        if (!written.error.str)
            reject_case(converter, "message", "is missing");
    }
    for (int i = 0; i < converter->target->kernel->argument_count; i++) {
        const ls_argument *argument = &converter->target->specialization->arguments[i];
        if ((argument->role == LS_IN || argument->role == LS_INOUT) && !written.inputs[i].present)
            reject_case(converter, argument->name, "is missing from `inputs`");
    }
    return written;
}

VectorList vectors_for(Workspace *workspace, const Vectors *vectors, const Target *target) {
    VectorList list = {0};
    Converter converter = {workspace, {.source = vectors->source}, target, .number = 0};
    for (size_t k = 0; k < json_array_size(vectors->kernels); k++) {
        const json_t *kernel = json_array_get(vectors->kernels, k);
        if (strcmp(json_string_value(json_object_get(kernel, "name")), target->kernel->name) != 0)
            continue;
        const json_t *tests = json_object_get(kernel, "tests");
        for (size_t i = 0; i < json_array_size(tests); i++, converter.number++) {
            Vector vector = {converter.number, convert_case(&converter, json_array_get(tests, i))};
            if (converter.applies)
                APPEND(workspace, list, vector);
        }
    }
    return list;
}
