#include "specs/lang/document.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum {
    DEEPEST_NESTING = 32,
    MOST_ALIASED_NODES = 1000000,
    MOST_KEYS = 4096,
    MOST_ANCHORS = 4096,
    LONGEST_SUGGESTION = 96
};

typedef struct Anchor {
    const char *name;
    const Node *node;
    long size; /* in nodes, with its own aliases expanded */
} Anchor;

typedef struct YamlReader {
    Workspace *workspace;
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    LIST(Anchor) anchors;
    long nodes;
    long aliased_nodes;
} YamlReader;

static void close_reader(void *resource) {
    YamlReader *reader = resource;
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
    free(reader);
}

static Position position_of(const YamlReader *reader, yaml_mark_t mark) {
    return (Position){reader->source, (int)mark.line + 1, (int)mark.column + 1};
}

static Position position_at_byte(const Source *source, size_t offset) {
    Position where = {source, 1, 1};
    for (size_t i = 0; i < offset && i < source->size; i++) {
        if (source->text[i] == '\n') {
            where = (Position){source, where.line + 1, 1};
        } else if ((source->text[i] & 0xc0) != 0x80) {
            where.column++;
        }
    }
    return where;
}

static _Noreturn void reject_syntax(const YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem != NULL ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        reject(reader->workspace, position_at_byte(reader->source, parser->problem_offset),
               "%s; save this file as UTF-8 text", problem);
    }
    Position where = position_of(reader, parser->problem_mark);
    size_t length = 0;
    const char *line = source_line(reader->source, where.line, &length);
    if (line[strspn(line, " ")] == '\t') {
        reject(reader->workspace, where, "a tab is used as indentation; YAML needs spaces");
    }
    /* To YAML it is a letter, so the fault may show only on the next line. */
    const char *earlier = source_line(reader->source, where.line - 1, &(size_t){0});
    const char *no_break = memmem(earlier, (size_t)(line - earlier) + length, "\u00a0", 2);
    if (no_break != NULL) {
        reject(reader->workspace,
               position_at_byte(reader->source, (size_t)(no_break - reader->source->text)),
               "%s; this is a no-break space, and YAML needs a plain one", problem);
    }
    if (parser->context != NULL && strstr(parser->context, "flow") != NULL &&
        *source_at(where) == '[') {
        reject(reader->workspace, where,
               "%s; inside `{}` or `[]`, YAML ends a value at `[`, so put it in quotes", problem);
    }
    if (parser->context != NULL) {
        reject(reader->workspace, where, "%s (%s that starts on line %zu)", problem,
               parser->context, parser->context_mark.line + 1);
    }
    reject(reader->workspace, where, "%s", problem);
}

static void advance(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event)) {
        reject_syntax(reader);
    }
}

static const Node *read_alias(YamlReader *reader, Position where) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    for (int i = reader->anchors.count - 1; i >= 0; i--) {
        const Anchor *anchor = &reader->anchors.items[i];
        if (strcmp(anchor->name, name) == 0) {
            reader->nodes += anchor->size;
            reader->aliased_nodes += anchor->size;
            if (reader->aliased_nodes > MOST_ALIASED_NODES) {
                reject(reader->workspace, where, "aliases expand past the limit of %d nodes",
                       MOST_ALIASED_NODES);
            }
            advance(reader);
            return anchor->node;
        }
    }
    reject(reader->workspace, where, "no anchor `&%s` is complete before this alias", name);
}

static void read_scalar(YamlReader *reader, Node *node) {
    const yaml_event_t *event = &reader->event;
    node->text = workspace_copy(reader->workspace, (const char *)event->data.scalar.value,
                                event->data.scalar.length);
    if (strlen(node->text) != event->data.scalar.length) {
        reject(reader->workspace, node->position, "text cannot hold a zero character");
    }
    switch (event->data.scalar.style) {
    case YAML_PLAIN_SCALAR_STYLE:
        node->style = STYLE_PLAIN;
        break;
    case YAML_LITERAL_SCALAR_STYLE:
        node->style = STYLE_LITERAL;
        break;
    case YAML_FOLDED_SCALAR_STYLE:
        node->style = STYLE_FOLDED;
        break;
    default:
        node->style = STYLE_QUOTED;
    }
}

static void add_entry(Workspace *workspace, Node *mapping, const Node *key, const Node *value) {
    if (mapping->keys.count == MOST_KEYS) {
        reject(workspace, key->position, "a mapping has at most %d keys", MOST_KEYS);
    }
    APPEND(workspace, mapping->keys, key);
    APPEND(workspace, mapping->children, value);
}

static void merge(Workspace *workspace, Node *mapping, const Node *from) {
    node_expect(workspace, from, NODE_MAPPING, "what `<<` merges");
    for (int i = 0; i < from->keys.count; i++) {
        if (node_find(mapping, from->keys.items[i]->text) == NULL) {
            add_entry(workspace, mapping, from->keys.items[i], from->children.items[i]);
        }
    }
}

static const Node *read_node(YamlReader *reader, int depth);

static void read_mapping(YamlReader *reader, Node *mapping, int depth) {
    Workspace *workspace = reader->workspace;
    const Node *merged = NULL;
    while (reader->event.type != YAML_MAPPING_END_EVENT) {
        const Node *key = node_expect(workspace, read_node(reader, depth), NODE_SCALAR, "a key");
        bool merges = key->style == STYLE_PLAIN && strcmp(key->text, "<<") == 0;
        if (merges ? merged != NULL : node_find(mapping, key->text) != NULL) {
            reject(workspace, key->position, "duplicate key `%s`", key->text);
        }
        const Node *value = read_node(reader, depth);
        if (merges) {
            merged = value;
        } else {
            add_entry(workspace, mapping, key, value);
        }
    }
    if (merged != NULL && merged->kind != NODE_SEQUENCE) {
        merge(workspace, mapping, merged);
    } else if (merged != NULL) {
        for (int i = 0; i < merged->children.count; i++) {
            merge(workspace, mapping, merged->children.items[i]);
        }
    }
}

static const char *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) {
        return (const char *)event->data.scalar.anchor;
    }
    return (const char *)(event->type == YAML_SEQUENCE_START_EVENT
                              ? event->data.sequence_start.anchor
                              : event->data.mapping_start.anchor);
}

static const Node *read_node(YamlReader *reader, int depth) {
    Workspace *workspace = reader->workspace;
    Position where = position_of(reader, reader->event.start_mark);
    if (depth > DEEPEST_NESTING) {
        reject(workspace, where, "this nests past the limit of %d levels", DEEPEST_NESTING);
    }
    if (reader->event.type == YAML_ALIAS_EVENT) {
        return read_alias(reader, where);
    }
    const char *name = anchor_of(&reader->event);
    name = name != NULL ? workspace_copy(workspace, name, strlen(name)) : NULL;
    long nodes_before = reader->nodes++;
    Node *node = NEW(workspace, Node);
    node->position = where;
    if (reader->event.type == YAML_SCALAR_EVENT) {
        read_scalar(reader, node);
    } else if (reader->event.type == YAML_SEQUENCE_START_EVENT) {
        node->kind = NODE_SEQUENCE;
        for (advance(reader); reader->event.type != YAML_SEQUENCE_END_EVENT;) {
            const Node *item = read_node(reader, depth + 1);
            APPEND(workspace, node->children, item);
        }
    } else {
        node->kind = NODE_MAPPING;
        advance(reader);
        read_mapping(reader, node, depth + 1);
    }
    if (name != NULL) {
        if (reader->anchors.count == MOST_ANCHORS) {
            reject(workspace, where, "a file has at most %d anchors", MOST_ANCHORS);
        }
        APPEND(workspace, reader->anchors, ((Anchor){name, node, reader->nodes - nodes_before}));
    }
    advance(reader);
    return node;
}

const Node *document_parse(Workspace *workspace, const Source *source) {
    YamlReader *reader = calloc(1, sizeof(YamlReader));
    if (reader == NULL || !yaml_parser_initialize(&reader->parser)) {
        free(reader);
        reject(workspace, (Position){source, 0, 0}, "out of memory");
    }
    workspace_defer(workspace, close_reader, reader);
    reader->workspace = workspace;
    reader->source = source;
    yaml_parser_set_input_string(&reader->parser, (const unsigned char *)source->text,
                                 source->size);
    advance(reader);
    advance(reader);
    if (reader->event.type != YAML_DOCUMENT_START_EVENT) {
        reject(workspace, (Position){source, 1, 1}, "this file is empty");
    }
    advance(reader);
    const Node *root = read_node(reader, 1);
    advance(reader);
    if (reader->event.type != YAML_STREAM_END_EVENT) {
        reject(workspace, position_of(reader, reader->event.start_mark),
               "a second YAML document starts here; a file holds one");
    }
    return root;
}

const Node *node_expect(Workspace *workspace, const Node *node, NodeKind kind, const char *what) {
    static const char *const kinds[] = {"a single value", "a list", "a mapping (`key: value`)"};
    if (node->kind == kind) {
        return node;
    }
    if (node->kind == NODE_SCALAR && node->style == STYLE_PLAIN && node->text[0] == '\0') {
        Node *empty = NEW(workspace, Node);
        *empty = (Node){.kind = kind, .position = node->position};
        return empty;
    }
    reject(workspace, node->position, "%s must be %s", what, kinds[kind]);
}

void node_allow_keys(Workspace *workspace, const Node *mapping, const char *const *known) {
    for (int i = 0; i < mapping->keys.count; i++) {
        const Node *key = mapping->keys.items[i];
        int count = 0;
        while (known[count] != NULL && strcmp(known[count], key->text) != 0) {
            count++;
        }
        if (known[count] != NULL) {
            continue;
        }
        const char *hint = suggest(workspace, key->text, known, count);
        if (hint[0] == '\0') {
            for (int k = 0; k < count; k++) {
                hint = workspace_format(workspace, "%s%s`%s`", hint,
                                        k == 0 ? "; the keys here are " : ", ", known[k]);
            }
        }
        reject(workspace, key->position, "unknown key `%s`%s", key->text, hint);
    }
}

const Node *node_find(const Node *mapping, const char *key) {
    for (int i = 0; i < mapping->keys.count; i++) {
        if (strcmp(mapping->keys.items[i]->text, key) == 0) {
            return mapping->children.items[i];
        }
    }
    return NULL;
}

const Node *node_require(Workspace *workspace, const Node *mapping, const char *key) {
    const Node *value = node_find(mapping, key);
    if (value == NULL) {
        reject(workspace, mapping->position, "the key `%s` is missing", key);
    }
    return value;
}

bool node_bool(Workspace *workspace, const Node *node) {
    if (node->kind == NODE_SCALAR && strcasecmp(node->text, "true") == 0) {
        return true;
    }
    if (node->kind != NODE_SCALAR || strcasecmp(node->text, "false") != 0) {
        reject(workspace, node->position, "expected `true` or `false`");
    }
    return false;
}

/* Levenshtein's, one row at a time. Both words are shorter than LONGEST_SUGGESTION. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_SUGGESTION];
    size_t width = strlen(b);
    for (size_t j = 0; j <= width; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (*a != b[j - 1]);
            size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[width];
}

const char *suggest(Workspace *workspace, const char *name, const char *const *candidates,
                    int count) {
    const char *nearest = NULL;
    size_t least = (strlen(name) + 2) / 3 + 1;
    for (int i = 0; i < count && strlen(name) < LONGEST_SUGGESTION; i++) {
        if (strlen(candidates[i]) < LONGEST_SUGGESTION) {
            size_t distance = edit_distance(name, candidates[i]);
            if (distance < least) {
                least = distance;
                nearest = candidates[i];
            }
        }
    }
    return nearest != NULL ? workspace_format(workspace, "; did you mean `%s`?", nearest) : "";
}
