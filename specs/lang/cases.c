/* A case is read twice: once to check its form and that its values fit, which allocates nothing in
 * proportion to a `repeat`, and then, if it is wanted, to store them. */
#include "specs/lang/cases.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/sparse.h"
#include "specs/lang/cases_files.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

typedef struct CaseReader {
    Workspace *workspace;
    CaseForm form;
    const ls_specialization *specialization;
    int argument_count;
    bool storing;
    int64_t elements;
    const Node *misfit; /* the first value that its type cannot hold */
    const ls_argument *misfit_argument;
} CaseReader;

static bool is_null(const Node *node) {
    static const char *const spellings[] = {"~", "null", "Null", "NULL"};
    if (node->kind != NODE_SCALAR || node->style != STYLE_PLAIN)
        return false;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strcmp(node->text, spellings[i]) == 0)
            return true;
    return false;
}

static NumberFit parse_node(Workspace *workspace, const Node *node, ls_type type, const char *what,
                            ls_value *value) {
    if (node->kind != NODE_SCALAR)
        reject(workspace, node->position, "`%s` needs a number here", what);
    NumberFit fit = number_parse(node->text, type, value);
    if (fit == NUMBER_MALFORMED)
        reject(workspace, node->position, "`%s` needs a number here, not `%.40s`", what,
               node->text);
    return fit;
}

static ls_value read_exactly(Workspace *workspace, const Node *node, ls_type type,
                             const char *what) {
    ls_value value;
    if (parse_node(workspace, node, type, what, &value) != NUMBER_FITS)
        reject(workspace, node->position, "%.40s does not fit `%s`, which is %s", node->text, what,
               type_name(type));
    return value;
}

void case_file_expect_format(Workspace *workspace, const Node *root) {
    const Node *format = node_require(workspace, root, "format");
    if (read_exactly(workspace, format, LS_INT64, "format").i != CASE_FILE_FORMAT)
        reject(workspace, format->position, "this version of Lockstep reads format %d only",
               CASE_FILE_FORMAT);
}

static ls_value read_element(CaseReader *reader, const Node *node, const ls_argument *argument) {
    ls_value value;
    NumberFit fit = parse_node(reader->workspace, node, argument->type, argument->name, &value);
    if (fit != NUMBER_FITS && !reader->misfit) {
        reader->misfit = node;
        reader->misfit_argument = argument;
    }
    return value;
}

static bool is_run(const Node *item) {
    return item->kind == NODE_MAPPING && !node_find(item, "file");
}

/* item: VALUE | {repeat: VALUE, times: N} */
static const Node *read_run(Workspace *workspace, const Node *item, int64_t *times) {
    *times = 1;
    if (!is_run(item))
        return item;
    node_allow_keys(workspace, item, (const char *const[]){"repeat", "times", NULL});
    const Node *count = node_require(workspace, item, "times");
    *times = read_exactly(workspace, count, LS_INT64, "times").i;
    if (*times < 0 || *times > CASE_MOST_IN_LIST)
        reject(workspace, count->position, "`times` must be from 0 to %" PRId64, CASE_MOST_IN_LIST);
    return node_require(workspace, item, "repeat");
}

static int64_t expanded_length(Workspace *workspace, const Node *list) {
    int64_t length = 0;
    for (int i = 0; i < list->children.count; i++) {
        int64_t times = 0;
        read_run(workspace, list->children.items[i], &times);
        length += times;
    }
    if (length > CASE_MOST_IN_LIST)
        reject(workspace, list->position, "a list may hold at most %" PRId64 " elements",
               CASE_MOST_IN_LIST);
    return length;
}

static void count_elements(CaseReader *reader, const Node *node, int64_t count) {
    reader->elements += count;
    if (reader->elements > CASE_MOST_IN_ALL)
        reject(reader->workspace, node->position, "a case may hold at most %" PRId64 " elements",
               CASE_MOST_IN_ALL);
}

static FileArray read_file_array(CaseReader *reader, const Node *node,
                                 const ls_argument *argument) {
    if (reader->form == CASE_TEST)
        reject(reader->workspace, node->position,
               "a spec's tests cannot read a file; use `repeat`");
    return case_file_read(reader->workspace, node, argument->type, reader->storing);
}

static Row read_row(CaseReader *reader, const Node *node, const ls_argument *argument,
                    bool output) {
    Workspace *workspace = reader->workspace;
    if (node->kind == NODE_MAPPING && !is_run(node))
        return read_file_array(reader, node, argument).elements;
    if (node->kind != NODE_SEQUENCE)
        reject(workspace, node->position, "`%s` needs a list here", argument->name);
    Row row = {.length = expanded_length(workspace, node)};
    count_elements(reader, node, row.length);
    if (reader->storing)
        row.data = workspace_allocate(workspace, (size_t)row.length + 1, type_size(argument->type));

    int64_t next = 0;
    for (int i = 0; i < node->children.count; i++) {
        int64_t times = 0;
        const Node *item = read_run(workspace, node->children.items[i], &times);
        bool unwritten = output && is_null(item);
        ls_value value = unwritten ? (ls_value){0} : read_element(reader, item, argument);
        if (!reader->storing)
            continue;
        if (unwritten && !row.unwritten)
            row.unwritten = workspace_allocate(workspace, (size_t)row.length + 1, sizeof(bool));
        for (; times > 0; times--, next++) {
            element_store(argument->type, row.data, next, value);
            if (unwritten)
                row.unwritten[next] = true;
        }
    }
    return row;
}

/* {length: N, at: {INDEX: LIST, ...}}: zeros, but for the lists. */
static Row read_sparse_row(CaseReader *reader, const Node *node, const ls_argument *argument) {
    Workspace *workspace = reader->workspace;
    if (reader->form == CASE_TEST || argument->role != LS_IN)
        reject(workspace, node->position, "only an `in` array of a saved case can be sparse");
    node_allow_keys(workspace, node, (const char *const[]){"length", "at", NULL});
    const Node *length = node_find(node, "length");
    Row row = {.length = read_exactly(workspace, length, LS_INT64, "length").i, .is_sparse = true};
    if (row.length < 1 || row.length > CASE_MOST_IN_SPARSE)
        reject(workspace, length->position, "`length` must be from 1 to %" PRId64,
               CASE_MOST_IN_SPARSE);
    size_t size = type_size(argument->type);
    if (reader->storing && !(row.data = sparse_memory(workspace, (size_t)row.length * size)))
        reject(workspace, length->position, "cannot map this many elements: %s", strerror(errno));
    const Node *parts =
        node_expect(workspace, node_require(workspace, node, "at"), NODE_MAPPING, "`at`");
    for (int i = 0; i < parts->children.count; i++) {
        const Node *key = parts->keys.items[i];
        int64_t start = read_exactly(workspace, key, LS_INT64, "at").i;
        Row part = read_row(reader, parts->children.items[i], argument, false);
        if (start < 0 || start > row.length - part.length)
            reject(workspace, key->position, "this list lies outside `%s`", argument->name);
        if (row.data && part.data)
            memcpy((char *)row.data + (size_t)start * size, part.data, (size_t)part.length * size);
    }
    return row;
}

static Listing new_table(CaseReader *reader, const Node *node, int64_t row_count) {
    /* A row costs the harness about as much as this many elements. */
    count_elements(reader, node,
                   64 * (row_count < CASE_MOST_IN_ALL ? row_count : CASE_MOST_IN_ALL));
    Listing table = {.present = true, .row_count = row_count};
    if (reader->storing)
        table.rows = workspace_allocate(reader->workspace, (size_t)row_count + 1, sizeof(Row));
    return table;
}

static Listing read_file_table(CaseReader *reader, const Node *node, const ls_argument *argument) {
    FileArray array = read_file_array(reader, node, argument);
    if (array.row_count < 0)
        reject(reader->workspace, node->position,
               "`%s` needs a list of lists, or a NumPy array of two dimensions", argument->name);
    Listing table = new_table(reader, node, array.row_count);
    for (int64_t i = 0; table.rows && i < table.row_count; i++) {
        int64_t length = array.elements.length / table.row_count;
        size_t start = (size_t)(i * length) * type_size(argument->type);
        table.rows[i] = (Row){(char *)array.elements.data + start, .length = length};
    }
    return table;
}

static Listing read_table(CaseReader *reader, const Node *node, const ls_argument *argument,
                          bool output) {
    Workspace *workspace = reader->workspace;
    if (node->kind == NODE_MAPPING && !is_run(node))
        return read_file_table(reader, node, argument);
    if (node->kind != NODE_SEQUENCE)
        reject(workspace, node->position, "`%s` needs a list of lists", argument->name);
    Listing table = new_table(reader, node, expanded_length(workspace, node));
    int64_t next = 0;
    for (int i = 0; i < node->children.count; i++) {
        int64_t times = 0;
        const Node *item = read_run(workspace, node->children.items[i], &times);
        Row row = read_row(reader, item, argument, output);
        if (times > 1)
            count_elements(reader, item, (times - 1) * row.length);
        for (; table.rows && times > 0; times--)
            table.rows[next++] = row;
    }
    return table;
}

static Listing read_listing(CaseReader *reader, const Node *node, const ls_argument *argument,
                            bool output) {
    if (argument->rank == 0)
        return (Listing){.present = true, .scalar = read_element(reader, node, argument)};
    if (argument->rank == 2)
        return read_table(reader, node, argument, output);
    Row *row = NEW(reader->workspace, Row);
    *row = node->kind == NODE_MAPPING && node_find(node, "length")
               ? read_sparse_row(reader, node, argument)
               : read_row(reader, node, argument, output);
    return (Listing){.present = true, .rows = row, .row_count = 1};
}

static Listing *read_side(CaseReader *reader, const Node *mapping, bool output) {
    static const char *const roles[] = {[LS_IN] = "an input",
                                        [LS_OUT] = "an output",
                                        [LS_INOUT] = "in-out",
                                        [LS_SCRATCH] = "scratch"};
    Workspace *workspace = reader->workspace;
    Listing *listings = workspace_allocate(workspace, reader->argument_count + 1, sizeof(Listing));
    if (!mapping)
        return listings;
    const char *side = output ? "`outputs`" : "`inputs`";
    mapping = node_expect(workspace, mapping, NODE_MAPPING, side);
    const char *names[LS_MAX_ARGUMENTS + 1] = {0};
    for (int i = 0; i < reader->argument_count; i++)
        names[i] = reader->specialization->arguments[i].name;
    node_allow_keys(workspace, mapping, names);

    for (int i = 0; i < reader->argument_count; i++) {
        const ls_argument *argument = &reader->specialization->arguments[i];
        bool wanted = argument->role == LS_INOUT || argument->role == (output ? LS_OUT : LS_IN);
        const Node *node = node_find(mapping, argument->name);
        if (wanted && !node)
            reject(workspace, mapping->position, "%s lacks `%s`", side, argument->name);
        if (node && !wanted)
            reject(workspace, node->position, "`%s` is %s, so it does not belong in %s",
                   argument->name, roles[argument->role], side);
        if (node)
            listings[i] = read_listing(reader, node, argument, output);
    }
    return listings;
}

static const char *optional_text(Workspace *workspace, const Node *mapping, const char *key) {
    const Node *node = node_find(mapping, key);
    if (node && node->kind != NODE_SCALAR)
        reject(workspace, node->position, "`%s` must be text", key);
    return node ? node->text : NULL;
}

static int64_t read_position(Workspace *workspace, const Node *error, const char *key) {
    const Node *node = node_find(error, key);
    return node && !is_null(node) ? read_exactly(workspace, node, LS_INT64, key).i : LOCKSTEP_NONE;
}

static lockstep_error read_error(Workspace *workspace, const Node *node) {
    node = node_expect(workspace, node, NODE_MAPPING, "`error`");
    node_allow_keys(workspace, node, (const char *const[]){"message", "at", "attempt", NULL});
    node_require(workspace, node, "message");
    return (lockstep_error){.str = optional_text(workspace, node, "message"),
                            .identity = read_position(workspace, node, "at"),
                            .attempt = read_position(workspace, node, "attempt")};
}

static const Node *expect_case(Workspace *workspace, const Node *node) {
    static const char *const keys[] = {"name",    "kind",  "report", "symbol", "types",
                                       "outputs", "error", "inputs", "seed",   NULL};
    node = node_expect(workspace, node, NODE_MAPPING, "a test");
    node_allow_keys(workspace, node, keys);
    return node;
}

static WrittenCase read_case(CaseReader *reader, const Node *node) {
    Workspace *workspace = reader->workspace;
    node = expect_case(workspace, node);
    const Node *outputs = node_find(node, "outputs");
    const Node *error = node_find(node, "error");
    const Node *seed = node_find(node, "seed");
    if (outputs && error)
        reject(workspace, error->position, "a test has `outputs` or an `error`, not both");

    WrittenCase written = {.name = optional_text(workspace, node, "name"),
                           .position = node->position};
    if (!written.name)
        written.name = optional_text(workspace, node, "kind");
    written.inputs = read_side(reader, node_require(workspace, node, "inputs"), false);
    written.outputs = read_side(reader, outputs, true);
    if (outputs) {
        written.answer = ANSWER_OUTPUTS;
    } else if (error) {
        written.answer = ANSWER_ERROR;
        written.error = read_error(workspace, error);
    } else if (reader->form == CASE_TEST) {
        reject(workspace, node->position, "a test needs `outputs` or an `error`");
    }
    if (seed)
        written.seed = read_exactly(workspace, seed, LS_UINT64, "seed").u;
    return written;
}

/* A scalar stands for a list of one. */
static int choice_count(const Node *node) {
    return node->kind == NODE_SEQUENCE ? node->children.count : 1;
}

static const Node *choice_at(Workspace *workspace, const Node *node, int i, const char *what) {
    const Node *choice = node->kind == NODE_SEQUENCE ? node->children.items[i] : node;
    return node_expect(workspace, choice, NODE_SCALAR, what);
}

/* Finds `name` in "I=int32, T=float64". */
static ls_type bound_type(Workspace *workspace, const char *bindings, const Node *name) {
    size_t length = strlen(name->text);
    for (const char *at = bindings; *at; at += strcspn(at, ","), at += strspn(at, ", ")) {
        if (strncmp(at, name->text, length) != 0 || at[length] != '=')
            continue;
        char bound[16];
        const char *start = at + length + 1;
        snprintf(bound, sizeof bound, "%.*s", (int)strcspn(start, ","), start);
        ls_type type;
        if (type_from_name(bound, &type))
            return type;
    }
    reject(workspace, name->position, "the kernel has no type named `%s`", name->text);
}

static bool types_match(Workspace *workspace, const Node *types, const char *bindings) {
    types = node_expect(workspace, types, NODE_MAPPING, "`types`");
    bool all_match = true;
    for (int k = 0; k < types->keys.count; k++) {
        ls_type bound = bound_type(workspace, bindings, types->keys.items[k]);
        const Node *choices = types->children.items[k];
        bool matches = false;
        for (int i = 0; i < choice_count(choices); i++) {
            const Node *choice = choice_at(workspace, choices, i, "a type");
            ls_type type;
            if (!type_from_spelling(choice->text, &type))
                reject(workspace, choice->position, "unknown type `%s`", choice->text);
            matches |= type == bound;
        }
        all_match &= matches;
    }
    return all_match;
}

bool case_selects(Workspace *workspace, const Node *node, const ls_specialization *specialization) {
    node = expect_case(workspace, node);
    const Node *symbols = node_find(node, "symbol");
    const Node *types = node_find(node, "types");
    bool named = !symbols;
    for (int i = 0; symbols && i < choice_count(symbols); i++)
        named |=
            strcmp(choice_at(workspace, symbols, i, "`symbol`")->text, specialization->symbol) == 0;
    return named && (!types || types_match(workspace, types, specialization->types));
}

bool case_read(Workspace *workspace, const Node *node, CaseForm form,
               const ls_specialization *specialization, int argument_count, WrittenCase *written) {
    CaseReader reader = {workspace, form, specialization, argument_count, .storing = false};
    read_case(&reader, node);
    if (reader.misfit)
        return false;
    reader.storing = true;
    reader.elements = 0;
    *written = read_case(&reader, node);
    return true;
}

static void validate_symbols(Workspace *workspace, const Node *symbols,
                             const ls_specialization *specializations, int count) {
    const char **known = workspace_allocate(workspace, count, sizeof *known);
    for (int k = 0; k < count; k++)
        known[k] = specializations[k].symbol;
    for (int i = 0; i < choice_count(symbols); i++) {
        const Node *symbol = choice_at(workspace, symbols, i, "`symbol`");
        int k = 0;
        while (k < count && strcmp(known[k], symbol->text) != 0)
            k++;
        if (k == count)
            reject(workspace, symbol->position, "the kernel has no symbol `%s`%s", symbol->text,
                   suggest(workspace, symbol->text, known, count));
    }
}

void case_validate(Workspace *workspace, const Node *node, CaseForm form,
                   const ls_specialization *specializations, int count, int argument_count) {
    node = expect_case(workspace, node);
    if (node_find(node, "symbol"))
        validate_symbols(workspace, node_find(node, "symbol"), specializations, count);
    CaseReader last = {0};
    int tried = 0;
    for (int k = 0; k < count; k++) {
        if (!case_selects(workspace, node, &specializations[k]))
            continue;
        last = (CaseReader){workspace, form, &specializations[k], argument_count, .storing = false};
        read_case(&last, node);
        if (!last.misfit)
            return;
        tried++;
    }
    if (!last.misfit)
        reject(workspace, node->position, "no specialization has this test's `types` and `symbol`");
    reject(workspace, last.misfit->position, "%.40s does not fit `%s`, which is %s%s",
           last.misfit->text, last.misfit_argument->name, type_name(last.misfit_argument->type),
           tried > 1 ? ", and no other specialization can hold this test" : "");
}

void cases_validate(Workspace *workspace, const Node *tests,
                    const ls_specialization *specializations, int count, int argument_count) {
    if (!tests)
        return;
    tests = node_expect(workspace, tests, NODE_SEQUENCE, "`tests`");
    for (int i = 0; i < tests->children.count; i++)
        case_validate(workspace, tests->children.items[i], CASE_TEST, specializations, count,
                      argument_count);
}
