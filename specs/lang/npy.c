/* A file is a magic string, a version, the length of a header, the header and the elements. The
 * header is a Python literal: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } */
#include "specs/lang/npy.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/types.h"

static const char magic[] = "\x93NUMPY";
enum {
    MAGIC_BYTES = sizeof magic - 1
};

typedef struct HeaderReader {
    Workspace *workspace;
    const NpyFile *file;
    const char *at;
} HeaderReader;

bool npy_has_magic(const NpyFile *file) {
    return file->size >= MAGIC_BYTES && memcmp(file->start, magic, MAGIC_BYTES) == 0;
}

static _Noreturn void refuse(const HeaderReader *reader, const char *cause) {
    reject(reader->workspace, reader->file->named_at, "%s %s", reader->file->path, cause);
}

static void require(const HeaderReader *reader, bool holds) {
    if (!holds)
        refuse(reader, "has a damaged header: it needs a `descr`, a `fortran_order` and a `shape`");
}

static bool take(HeaderReader *reader, const char *token) {
    reader->at += strspn(reader->at, " \t\r\n");
    bool found = strncmp(reader->at, token, strlen(token)) == 0;
    reader->at += found ? strlen(token) : 0;
    return found;
}

static const char *read_string(HeaderReader *reader) {
    require(reader, take(reader, "'") || take(reader, "\""));
    const char quote = reader->at[-1], *start = reader->at;
    for (; *reader->at != quote; reader->at++)
        require(reader, *reader->at >= ' ' && *reader->at <= '~');
    return workspace_copy(reader->workspace, start, (size_t)(reader->at++ - start));
}

/* After an item: whether the list ends. Python allows a last comma. */
static bool ends_with(HeaderReader *reader, const char *bracket) {
    bool has_comma = take(reader, ","), ends = take(reader, bracket);
    require(reader, has_comma || ends);
    return ends;
}

static void read_shape(HeaderReader *reader, NpyArray *array) {
    require(reader, take(reader, "("));
    for (bool ends = take(reader, ")"); !ends; ends = ends_with(reader, ")")) {
        require(reader,
                isdigit((unsigned char)*reader->at) && array->dimensions < NPY_MOST_DIMENSIONS);
        char *end = NULL;
        errno = 0;
        array->shape[array->dimensions++] = strtoll(reader->at, &end, 10);
        require(reader, errno == 0);
        reader->at = end + (*end == 'L'); /* from Python 2 */
    }
}

/* Returns the dtype's code. */
static const char *read_header(HeaderReader *reader, NpyArray *array) {
    const char *code = NULL;
    bool has_order = false, has_shape = false;
    require(reader, take(reader, "{"));
    do {
        const char *key = read_string(reader);
        require(reader, take(reader, ":"));
        if (strcmp(key, "descr") == 0 && !code) {
            if (take(reader, "["))
                refuse(reader, "holds records; save each field in a file of its own");
            code = read_string(reader);
        } else if (strcmp(key, "fortran_order") == 0 && !has_order) {
            array->is_fortran = take(reader, "True");
            require(reader, array->is_fortran || take(reader, "False"));
            has_order = true;
        } else {
            require(reader, strcmp(key, "shape") == 0 && !has_shape);
            read_shape(reader, array);
            has_shape = true;
        }
    } while (!ends_with(reader, "}"));
    take(reader, "");
    require(reader, code && has_order && has_shape);
    return code;
}

/* Points the reader at the header, and returns where that ends. */
static const char *find_header(HeaderReader *reader, NpyArray *array) {
    const NpyFile *file = reader->file;
    const unsigned char *bytes = (const unsigned char *)file->start;
    const char *cut_short = "is cut short, within its header";
    if (!npy_has_magic(file))
        refuse(reader, "does not start as a .npy file does; write it with numpy.save");
    if (file->size < MAGIC_BYTES + 6)
        refuse(reader, cut_short);
    int major = bytes[MAGIC_BYTES], minor = bytes[MAGIC_BYTES + 1];
    if (major < 1 || major > 3 || minor != 0)
        refuse(reader, workspace_format(reader->workspace,
                                        "has version %d.%d of NumPy's format, not 1.0, 2.0 or 3.0",
                                        major, minor));
    size_t start = MAGIC_BYTES + (major == 1 ? 4 : 6), length = 0;
    for (size_t i = start; i-- > MAGIC_BYTES + 2;)
        length = length << 8 | bytes[i];
    if (length > file->size - start)
        refuse(reader, cut_short);
    if (length > UINT16_MAX)
        refuse(reader, "has a header of more than 64 KiB, so it is no array of numbers");
    array->offset = start + length;
    reader->at = workspace_copy(reader->workspace, file->start + start, length);
    return reader->at + length;
}

/* NumPy's name for a code such as "f4". */
static const char *dtype_name(Workspace *workspace, const char *code) {
    static const char *const kinds[] = {"int", "uint", "float", "complex"};
    if (strcmp(code, "b1") == 0)
        return "bool";
    char *end = NULL;
    long bytes = *code && isdigit((unsigned char)code[1]) ? strtol(code + 1, &end, 10) : 0;
    for (size_t i = 0; bytes > 0 && bytes <= 32 && !*end && i < sizeof kinds / sizeof *kinds; i++)
        if (*code == *kinds[i])
            return workspace_format(workspace, "%s%ld", kinds[i], 8 * bytes);
    return workspace_format(workspace, "the dtype '%.20s'", code);
}

static void match_dtype(const HeaderReader *reader, const char *code, ls_type type,
                        NpyArray *array) {
    Workspace *workspace = reader->workspace;
    array->is_big_endian = *code == '>';
    code += *code && strchr("<>|=", *code);
    if (*code == 'O')
        refuse(reader, "holds pickled Python objects; save a jagged array as two arrays of "
                       "numbers, its offsets and its content");
    const char *name = dtype_name(workspace, code);
    array->element_size = type_size(type);
    bool is_complex = (type == LS_FLOAT32 && strcmp(name, "complex64") == 0) ||
                      (type == LS_FLOAT64 && strcmp(name, "complex128") == 0);
    array->parts = is_complex ? 2 : 1;
    /* NumPy has no bfloat16, and saves that of ml_dtypes as two plain bytes. */
    if (!is_complex && strcmp(name, type_name(type)) != 0 &&
        !(type == LS_BFLOAT16 && strcmp(code, "V2") == 0))
        refuse(reader, workspace_format(workspace,
                                        "holds %s, but the argument is %s; convert it with astype",
                                        name, type_name(type)));
}

NpyArray npy_describe(Workspace *workspace, const NpyFile *file, ls_type type) {
    HeaderReader reader = {workspace, file, NULL};
    NpyArray array = {0};
    const char *end = find_header(&reader, &array);
    const char *code = read_header(&reader, &array);
    require(&reader, reader.at == end);
    match_dtype(&reader, code, type, &array);

    int64_t bytes = array.parts * (int64_t)array.element_size;
    for (int i = 0; i < array.dimensions; i++)
        if (__builtin_mul_overflow(bytes, array.shape[i], &bytes))
            refuse(&reader, "has a shape of more than 2^63 bytes");
    size_t present = file->size - array.offset;
    if (present != (size_t)bytes)
        refuse(&reader, workspace_format(
                            workspace, "%s: its shape needs %zu bytes after the header, not %zu",
                            present < (size_t)bytes ? "is cut short" : "holds more than one array",
                            (size_t)bytes, present));
    array.length = bytes / (int64_t)array.element_size;
    return array;
}

static void swap_bytes(const NpyArray *array, char *element) {
    for (int64_t i = 0; i < array->length; i++, element += array->element_size) {
        for (char *low = element, *high = low + array->element_size - 1; low < high;) {
            char byte = *low;
            *low++ = *high;
            *high-- = byte;
        }
    }
}

void *npy_arrange(Workspace *workspace, const NpyArray *array, void *elements) {
    if (array->is_big_endian)
        swap_bytes(array, elements);
    if (!array->is_fortran || array->dimensions < 2 || array->length == 0)
        return elements;
    size_t size = array->element_size * (size_t)array->parts;
    int64_t count = array->length / array->parts;
    char *arranged = workspace_allocate(workspace, (size_t)count, size);
    for (int64_t from = 0; from < count; from++) {
        int64_t rest = from, to = 0; /* the first subscript varies fastest in `from` */
        for (int i = 0; i < array->dimensions; rest /= array->shape[i++])
            to = to * array->shape[i] + rest % array->shape[i];
        memcpy(arranged + (size_t)to * size, (char *)elements + (size_t)from * size, size);
    }
    return arranged;
}
