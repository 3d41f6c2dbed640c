#include "specs/lang/buffers.h"

#include "lockstep/kernel.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

enum {
    LARGEST_ALIGNMENT = 4096
};

typedef struct Arguments {
    Workspace *workspace;
    const Declaration *declarations;
    ls_argument *items;
    int count;
} Arguments;

static int find_array(const Arguments *arguments, const Node *name) {
    Workspace *workspace = arguments->workspace;
    const char *names[LS_MAX_ARGUMENTS];
    node_expect(workspace, name, NODE_SCALAR, "the name of an argument");
    for (int i = 0; i < arguments->count; i++) {
        names[i] = arguments->items[i].name;
        if (strcmp(names[i], name->text) != 0) {
            continue;
        }
        if (arguments->items[i].rank == 0) {
            reject(workspace, name->position, "`%s` is a scalar, which has no buffer", name->text);
        }
        return i;
    }
    reject(workspace, name->position, "there is no argument `%s`%s", name->text,
           suggest(workspace, name->text, names, arguments->count));
}

static uint32_t read_alias(const Arguments *arguments, const Node *pair) {
    Workspace *workspace = arguments->workspace;
    if (pair->kind != NODE_SEQUENCE || pair->children.count != 2) {
        reject(workspace, pair->position, "`aliases` is a list of pairs: [[OUTPUT, INPUT], ...]");
    }
    int first = find_array(arguments, pair->children.items[0]);
    int second = find_array(arguments, pair->children.items[1]);
    int input = arguments->items[first].role == LS_IN ? first : second;
    ls_argument *output = &arguments->items[input == first ? second : first];
    const Declaration *declared = &arguments->declarations[input];
    if (declared->role != LS_IN || (output->role != LS_OUT && output->role != LS_INOUT)) {
        reject(workspace, pair->position,
               "a pair is one `out` or `inout` array and one `in` array");
    }
    if (declared->rank > 1 || output->rank > 1) {
        reject(workspace, pair->position, "a table cannot be aliased");
    }
    if (declared->lengths[0] == NULL) {
        reject(workspace, pair->position,
               "`%s` is copied when it is aliased, so its declaration needs a length",
               declared->name);
    }
    output->aliases |= UINT32_C(1) << input;
    return UINT32_C(1) << input;
}

static void read_alignment(const Arguments *arguments, const Node *name, const Node *bytes) {
    ls_argument *argument = &arguments->items[find_array(arguments, name)];
    ls_value value = {0};
    if (bytes->kind != NODE_SCALAR || number_parse(bytes->text, LS_INT64, &value) != NUMBER_FITS ||
        value.i < 1 || value.i > LARGEST_ALIGNMENT || (value.i & (value.i - 1)) != 0) {
        reject(arguments->workspace, bytes->position,
               "an alignment is a number of bytes: a power of two, up to %d", LARGEST_ALIGNMENT);
    }
    size_t own = type_size(argument->type);
    argument->alignment = (int)(value.u > own ? value.u : own);
}

uint32_t read_buffer_keys(Workspace *workspace, const Node *spec, const Declaration *declarations,
                          ls_argument *arguments, int count) {
    const Arguments all = {workspace, declarations, arguments, count};
    const Node *aliases = node_find(spec, "aliases");
    const Node *alignment = node_find(spec, "alignment");
    uint32_t aliased = 0;
    if (aliases != NULL) {
        aliases = node_expect(workspace, aliases, NODE_SEQUENCE, "`aliases`");
        for (int i = 0; i < aliases->children.count; i++) {
            aliased |= read_alias(&all, aliases->children.items[i]);
        }
    }
    if (alignment != NULL) {
        alignment = node_expect(workspace, alignment, NODE_MAPPING, "`alignment`");
        for (int i = 0; i < alignment->keys.count; i++) {
            read_alignment(&all, alignment->keys.items[i], alignment->children.items[i]);
        }
    }
    return aliased;
}
