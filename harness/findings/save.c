/* A saved finding holds values, not a tape, so it outlives changes to the generators. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <yaml.h>

#include "base/files.h"
#include "base/json.h"
#include "base/process.h"
#include "harness/findings/finding.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

enum {
    SHORTEST_RUN = 8,
    MOST_ITEMS = 2048, /* in one list; a longer one goes to a binary file */
    MOST_ELEMENTS = CASE_MOST_IN_ALL / LS_MAX_ARGUMENTS / 2
};

typedef struct Writer {
    Workspace *workspace;
    const char *folder;
    const char *stem; /* of the names of side files */
    yaml_document_t document;
    int error; /* the errno of the first side file that failed */
} Writer;

/* An array, with the elements that count as unwritten. */
typedef struct Span {
    ls_type type;
    ls_array array;
    const bool *written; /* NULL: all are */
} Span;

static int add_scalar(Writer *writer, const char *text, yaml_scalar_style_t style) {
    return yaml_document_add_scalar(&writer->document, NULL, (const yaml_char_t *)text, -1, style);
}

static int add_word(Writer *writer, const char *text) {
    return add_scalar(writer, text, YAML_PLAIN_SCALAR_STYLE);
}

static int add_integer(Writer *writer, int64_t value) {
    return add_word(writer, number_format(LS_INT64, (ls_value){.i = value}).text);
}

static int add_prose(Writer *writer, const char *text) {
    return add_scalar(writer, printable(writer->workspace, text), YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static int add_mapping(Writer *writer, yaml_mapping_style_t style) {
    return yaml_document_add_mapping(&writer->document, NULL, style);
}

static int add_list(Writer *writer, yaml_sequence_style_t style) {
    return yaml_document_add_sequence(&writer->document, NULL, style);
}

static void put(Writer *writer, int mapping, const char *key, int value) {
    yaml_document_append_mapping_pair(&writer->document, mapping, add_word(writer, key), value);
}

static bool is_written(const Span *span, int64_t index) {
    return !span->written || span->written[index];
}

/* How many elements the item that starts at `from` stands for. */
static int64_t item_length(const Span *span, int64_t from) {
    size_t size = type_size(span->type);
    const char *bytes = span->array.data;
    int64_t end = from + 1;
    while (end < span->array.length && is_written(span, end) == is_written(span, from) &&
           memcmp(bytes + from * size, bytes + end * size, size) == 0)
        end++;
    return end - from < SHORTEST_RUN ? 1 : end - from;
}

static bool fits_in_text(const Span *span) {
    int items = 0;
    for (int64_t at = 0; at < span->array.length && items <= MOST_ITEMS; items++)
        at += item_length(span, at);
    return items <= MOST_ITEMS && span->array.length <= MOST_ELEMENTS;
}

static int add_side_file(Writer *writer, const Span *span, const char *label) {
    const char *name = workspace_format(writer->workspace, "%s.%s.bin", writer->stem, label);
    const char *path = workspace_format(writer->workspace, "%s/%s", writer->folder, name);
    size_t bytes = (size_t)span->array.length * type_size(span->type);
    if (!replace_file(path, span->array.data, bytes) && !writer->error)
        writer->error = errno;
    int mapping = add_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    put(writer, mapping, "file", add_word(writer, name));
    return mapping;
}

static int add_span(Writer *writer, const Span *span, const char *label) {
    if (!fits_in_text(span))
        return add_side_file(writer, span, label);
    int list = add_list(writer, YAML_FLOW_SEQUENCE_STYLE);
    for (int64_t at = 0, length = 0; at < span->array.length; at += length) {
        length = item_length(span, at);
        NumberText number =
            is_written(span, at)
                ? number_format(span->type, element_load(span->type, span->array.data, at))
                : (NumberText){"~"};
        int item = add_word(writer, number.text);
        if (length > 1) {
            int run = add_mapping(writer, YAML_FLOW_MAPPING_STYLE);
            put(writer, run, "repeat", item);
            put(writer, run, "times", add_integer(writer, length));
            item = run;
        }
        yaml_document_append_sequence_item(&writer->document, list, item);
    }
    return list;
}

static Stretches contents_of(Workspace *workspace, ls_type type, ls_array array) {
    return sparse_contents(workspace, array.data, (size_t)array.length, type_size(type));
}

static ls_array part_of(ls_type type, ls_array array, Stretch part) {
    return (ls_array){(char *)array.data + part.start * type_size(type),
                      (int64_t)(part.end - part.start)};
}

static int add_sparse(Writer *writer, const ls_argument *argument, ls_array array) {
    int mapping = add_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    put(writer, mapping, "length", add_integer(writer, array.length));
    int at = add_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    Stretches parts = contents_of(writer->workspace, argument->type, array);
    for (int i = 0; i < parts.count; i++) {
        Span span = {argument->type, part_of(argument->type, array, parts.items[i]), NULL};
        const char *start = workspace_format(writer->workspace, "%zu", parts.items[i].start);
        const char *label = workspace_format(writer->workspace, "%s.%s", argument->name, start);
        put(writer, at, start, add_span(writer, &span, label));
    }
    put(writer, mapping, "at", at);
    return mapping;
}

static int add_input(Writer *writer, const ls_argument *argument, ls_value value) {
    if (argument->rank == 0)
        return add_word(writer, number_format(argument->type, value).text);
    if (argument->rank == 1)
        return add_span(writer, &(Span){argument->type, value.array, NULL}, argument->name);
    int table = add_list(writer, YAML_FLOW_SEQUENCE_STYLE);
    for (int64_t row = 0; row < value.array.length; row++) {
        Span span = {argument->type, ((const ls_array *)value.array.data)[row], NULL};
        const char *label = workspace_format(writer->workspace, "%s.%" PRId64, argument->name, row);
        yaml_document_append_sequence_item(&writer->document, table,
                                           add_span(writer, &span, label));
    }
    return table;
}

static Span answer_span(const Buffer *buffer) {
    return (Span){buffer->argument->type, {buffer->after, buffer->declared}, buffer->written};
}

/* A long answer is left out: a replay gets it from the definition. */
static void put_outputs(Writer *writer, int test, Case *c) {
    Fault ignored;
    int64_t elements = 0;
    for (int64_t i = 0; i < c->buffer_count; i++)
        elements += buffer_is_answer(&c->buffers[i]) ? c->buffers[i].declared : 0;
    if (elements > MOST_ELEMENTS || case_mark_written(c, &ignored) != CASE_SOLVED)
        return;
    for (int64_t i = 0; i < c->buffer_count; i++) {
        Span span = answer_span(&c->buffers[i]);
        if (buffer_is_answer(&c->buffers[i]) && !fits_in_text(&span))
            return;
    }
    int outputs = add_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
    const Buffer *buffer = c->buffers;
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (argument->role != LS_OUT && argument->role != LS_INOUT)
            continue;
        int node = argument->rank == 2 ? add_list(writer, YAML_FLOW_SEQUENCE_STYLE) : 0;
        for (; buffer < c->buffers + c->buffer_count && buffer->argument_index <= i; buffer++) {
            Span span = answer_span(buffer);
            if (buffer->argument_index == i && argument->rank == 2)
                yaml_document_append_sequence_item(&writer->document, node,
                                                   add_span(writer, &span, ""));
            else if (buffer->argument_index == i)
                node = add_span(writer, &span, "");
        }
        put(writer, outputs, argument->name, node);
    }
    put(writer, test, "outputs", outputs);
}

static int add_error(Writer *writer, lockstep_error error) {
    int mapping = add_mapping(writer, YAML_FLOW_MAPPING_STYLE);
    put(writer, mapping, "message", add_scalar(writer, error.str, YAML_DOUBLE_QUOTED_SCALAR_STYLE));
    if (error.identity != LOCKSTEP_NONE)
        put(writer, mapping, "at", add_integer(writer, error.identity));
    if (error.attempt != LOCKSTEP_NONE)
        put(writer, mapping, "attempt", add_integer(writer, error.attempt));
    return mapping;
}

static int add_case(Writer *writer, const Case *c) {
    int test = add_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
    put(writer, test, "symbol", add_word(writer, c->target->specialization->symbol));
    put(writer, test, "seed",
        add_word(writer, number_format(LS_UINT64, (ls_value){.u = c->seed}).text));
    int inputs = add_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (argument_is_given(argument))
            put(writer, inputs, argument->name,
                case_input_is_sparse(c, i) ? add_sparse(writer, argument, c->before[i].array)
                                           : add_input(writer, argument, c->before[i]));
    }
    put(writer, test, "inputs", inputs);
    return test;
}

static int add_earlier(Writer *writer, const Settings *settings, PastCalls earlier) {
    const char *stem = writer->stem;
    int list = add_list(writer, YAML_BLOCK_SEQUENCE_STYLE);
    Case c = {0};
    CaseList cases = {0};
    for (int i = 0; i < earlier.count; i++) {
        if (cases.job != earlier.items[i]->job) {
            cases_close(&cases);
            cases_open(&cases, settings, earlier.items[i]->job);
        }
        finding_rebuild(&cases, &(FaultyCase){.has_case = true, .key = earlier.items[i]->key}, &c);
        writer->stem = workspace_format(writer->workspace, "%s.after.%d", stem, i);
        yaml_document_append_sequence_item(&writer->document, list, add_case(writer, &c));
    }
    cases_close(&cases);
    case_free(&c);
    writer->stem = stem;
    return list;
}

static void build_document(Writer *writer, const Settings *settings, const FaultyCase *faulty,
                           Case *c, bool solved) {
    const Fault *fault = &faulty->fault;
    int root = add_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
    put(writer, root, "format", add_integer(writer, CASE_FILE_FORMAT));
    int about = add_mapping(writer, YAML_BLOCK_MAPPING_STYLE);
    put(writer, about, "implementation", add_word(writer, runner_name(faulty->blamed)));
    put(writer, about, "kind", add_word(writer, fault_kind_name(fault->kind)));
    put(writer, about, "detail", add_prose(writer, fault->detail));
    if (faulty->flaky)
        put(writer, about, "flaky", add_word(writer, "true"));
    put(writer, root, "finding", about);

    if (faulty->earlier.count > 0)
        put(writer, root, "after", add_earlier(writer, settings, faulty->earlier));

    int test = add_case(writer, c);
    if (solved && c->error.str)
        put(writer, test, "error", add_error(writer, c->error));
    else if (solved)
        put_outputs(writer, test, c);
    int tests = add_list(writer, YAML_BLOCK_SEQUENCE_STYLE);
    yaml_document_append_sequence_item(&writer->document, tests, test);
    put(writer, root, "tests", tests);
}

static uint64_t hash_array(uint64_t hash, ls_type type, ls_array array) {
    return XXH3_64bits_withSeed(array.data, (size_t)array.length * type_size(type), hash);
}

/* The same inputs get the same name, so running a check again adds no files. */
static uint64_t hash_inputs(Workspace *workspace, const Case *c) {
    uint64_t hash = 0;
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        ls_value value = c->before[i];
        if (!argument_is_given(argument))
            continue;
        if (case_input_is_sparse(c, i)) {
            Stretches parts = contents_of(workspace, argument->type, value.array);
            for (int k = 0; k < parts.count; k++)
                hash = hash_array(hash + parts.items[k].start, argument->type,
                                  part_of(argument->type, value.array, parts.items[k]));
        } else if (argument->rank < 2)
            hash = hash_array(hash, argument->type,
                              argument->rank == 0 ? (ls_array){&value, 1} : value.array);
        for (int64_t row = 0; argument->rank == 2 && row < value.array.length; row++)
            hash = hash_array(hash, argument->type, ((const ls_array *)value.array.data)[row]);
    }
    return hash;
}

/* Consumes the document. */
static bool write_document(yaml_document_t *document, const char *path) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    yaml_emitter_t emitter;
    if (!out || !yaml_emitter_initialize(&emitter))
        give_up("cannot write a finding");
    yaml_emitter_set_output_file(&emitter, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, 96);
    bool written = yaml_emitter_dump(&emitter, document) && yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    written = fclose(out) == 0 && written && replace_file(path, text, size);
    free(text);
    return written;
}

const char *finding_save(const CaseList *cases, const char *folder, const FaultyCase *faulty,
                         Case *c, bool solved) {
    Workspace *workspace = cases->workspace;
    if (!ensure_folder(folder))
        return NULL;
    Writer writer = {
        workspace, folder,
        workspace_format(workspace, FINDING_NAME_START "%08" PRIx32,
                         c->target->specialization->symbol, runner_name(faulty->blamed),
                         fault_kind_name(faulty->fault.kind), (uint32_t)hash_inputs(workspace, c)),
        .error = 0};
    if (!yaml_document_initialize(&writer.document, NULL, NULL, NULL, 1, 1))
        give_up("cannot write a finding");
    build_document(&writer, cases->settings, faulty, c, solved);
    if (writer.error) {
        yaml_document_delete(&writer.document);
        errno = writer.error;
        return NULL;
    }
    const char *path = workspace_format(workspace, "%s/%s.yml", folder, writer.stem);
    return write_document(&writer.document, path) ? path : NULL;
}
