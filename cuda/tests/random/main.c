/* Writes random specs, and prints how many of them have each form.
 *
 * Usage: random_specs FOLDER FIRST_SEED COUNT */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/tests/random/author.h"

/* A spec has only the arrays that its definition names. A NULL type is chosen for each spec. */
static const struct {
    const char *name, *role, *type, *length, *draw;
} arrays[] = {
    {"queue0", "out", "int64", "60 * (n + size) + 2", NULL},
    {"queue1", "out", "int32", "60 * (n + size) + 2", NULL},
    {"seen0", "inout", "int64", "n + size", NULL},
    {"seen1", "inout", "int64", "n + size", NULL},
    {"seen2", "inout", "int64", "n + size", NULL},
    {"seen3", "inout", "int64", "n + size", NULL},
    {"seen4", "inout", "int64", "n + size", NULL},
    {"seen5", "inout", "int64", "n + size", NULL},
    {"trace0", "out", "float32", "n + size", NULL},
    {"trace1", "out", "float32", "n + size", NULL},
    {"trace2", "out", "float32", "n + size", NULL},
    {"lasts", "out", "int64", "32", NULL},
    {"last_reals", "out", "float32", "32", NULL},
    {"ranked", "out", "int64", "size", NULL},
    {"scattered", "out", "int64", "n", NULL},
    {"grid", "out", "int32", "3 * n + 1", NULL},
    {"windows", "inout", "int32", "8 * (n + size) + 20", NULL},
    {"piles", "inout", "int32", "3 * n + 4", NULL},
    {"heaps", "inout", "float32", "3 * n + 4", NULL},
    {"scant", "inout", "int32", "n", NULL},
    {"rows", "out", "int16", "3][slots", NULL},
    {"by_list", "inout", "int64", "n + 1", NULL},
    {"by_element", "inout", "int16", "size", NULL},
    {"tally", "inout", "int32", "slots", NULL},
    {"cells", "inout", "int64", "5", NULL},
    {"bins", "inout", NULL, "n + slots", NULL},
    {"marks", "inout", NULL, "n + slots", NULL},
    {"sums", "inout", NULL, "n + size + 1", NULL},
    {"content", "in", "int32", "size", NULL},
    {"reals", "in", "float32", "size", NULL},
    {"text", "in", "uint8", "size", NULL},
    {"source", "in", "int16", "size", NULL},
    {"shuffle", "in", "int64", "n", "draw_permutation(int64, n)"},
    {"index", "in", "int64", "n",
     "[max(x, 0) for x in draw_index(int64, n, below=size, faulty=True)]"},
    {"jumps", "in", "int64", "size", "draw_index(int64, size, below=2, faulty=True)"},
};

static const char scalars[] = "  offsets: in int64[n + 1]\n"
                              "  n: int64\n"
                              "  size: int64\n"
                              "  width: int64\n"
                              "  slots: int64\n"
                              "  strict: bool\n"
                              "functions: |\n"
                              "  def halve(x):\n"
                              "      return x // 2 + sum(k for k in range(x % 3))\n"
                              "given: |\n"
                              "  offsets = draw_offsets(int64)\n"
                              "  n = len(offsets) - 1\n"
                              "  size = offsets[n] + 1\n"
                              "  width = draw_int(0, 3)\n"
                              "  slots = draw_int(1, 9) + draw_int(0, 1) * n\n"
                              "  strict = draw_int(0, 2) == 2\n";

static TypedArray choose_array(Author *author, const char *name) {
    const ls_type type = (ls_type)pick(author, LS_TYPE_COUNT);
    const char *op = type_is_float(type)
                         ? ONE_OF(author, "+", "+", "-", "*", "min", "max")
                         : ONE_OF(author, "+", "+", "-", "*", "min", "max", "&", "|", "^");
    return (TypedArray){name, type, op};
}

static const char *type_of(const Author *author, size_t array) {
    for (int i = 0; i < TYPED_ARRAYS; i++) {
        if (strcmp(author->arrays[i].name, arrays[array].name) == 0) {
            return type_facts(author->arrays[i].type)->name;
        }
    }
    return arrays[array].type;
}

static void write_spec(Author *author, FILE *file, uint64_t seed, const char *definition) {
    const char *draws = "";
    /* Without a declared length, a load cannot be guarded. */
    bool hides_length = pick(author, 8) == 0;
    fprintf(file, "name: random_%" PRIu64 "\nargs:\n", seed);
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        if (strstr(definition, arrays[i].name) == NULL) {
            continue;
        }
        bool is_hidden = hides_length && strcmp(arrays[i].name, "content") == 0;
        fprintf(file, "  %s: %s %s[%s]\n", arrays[i].name, arrays[i].role, type_of(author, i),
                is_hidden ? "" : arrays[i].length);
        if (strcmp(arrays[i].role, "out") != 0) {
            draws = TEXT(author, "%s  %s = %s\n", draws, arrays[i].name,
                         arrays[i].draw != NULL ? arrays[i].draw
                                                : TEXT(author, "draw_values(%s, %s)",
                                                       type_of(author, i), arrays[i].length));
        }
    }
    fprintf(file, "%s%sdefinition: |\n%s", scalars, draws, definition);
    if (strstr(definition, "by_element") != NULL && strstr(definition, "source") != NULL) {
        fputs("aliases: [[by_element, source]]\n", file);
    }
}

static bool write_seed(const char *folder, uint64_t seed, int *counts) {
    /* Neighbouring states of nrand48 start with similar numbers, so the seed is spread first. */
    uint64_t bits = seed * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    Author author = {.workspace = workspace_new(),
                     .state = {(unsigned short)(bits >> 16), (unsigned short)(bits >> 32),
                               (unsigned short)(bits >> 48)}};
    const char *const names[TYPED_ARRAYS] = {"bins", "marks", "sums"};
    for (int i = 0; i < TYPED_ARRAYS; i++) {
        author.arrays[i] = choose_array(&author, names[i]);
    }
    author.featured = (int)(seed % (uint64_t)form_count);
    author.is_simple = seed / (uint64_t)form_count % 4 == 0;
    author.reads_carries = !author.is_simple && pick(&author, 2) == 0;
    author.has_aliases = pick(&author, 6) == 0;

    char *definition = NULL;
    size_t size = 0;
    author.out = open_memstream(&definition, &size);
    write_definition(&author);
    fclose(author.out);
    const char *path = TEXT(&author, "%s/random_%" PRIu64 ".yml", folder, seed);
    FILE *file = fopen(path, "w");
    if (file != NULL) {
        write_spec(&author, file, seed, definition);
    }
    bool is_written = file != NULL && fclose(file) == 0;
    if (!is_written) {
        perror(path);
    }
    for (int i = 0; i < form_count; i++) {
        counts[i] += author.used[i];
    }
    free(definition);
    workspace_free(author.workspace);
    return is_written;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("Usage: random_specs FOLDER FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    int counts[MOST_FORMS] = {0};
    uint64_t first = strtoull(argv[2], NULL, 10);
    for (uint64_t seed = first; seed < first + strtoull(argv[3], NULL, 10); seed++) {
        if (!write_seed(argv[1], seed, counts)) {
            return 1;
        }
    }
    for (int i = 0; i < form_count; i++) {
        printf("%6d %s\n", counts[i], forms[i].name);
    }
    return 0;
}
