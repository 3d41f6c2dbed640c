/* A YAML file as a tree in which every node knows its position. libyaml does the decoding. */
#ifndef LOCKSTEP_LANG_DOCUMENT_H
#define LOCKSTEP_LANG_DOCUMENT_H

#include "base/source.h"

typedef enum NodeKind {
    NODE_SCALAR,
    NODE_SEQUENCE,
    NODE_MAPPING
} NodeKind;

typedef enum ScalarStyle {
    STYLE_PLAIN,
    STYLE_QUOTED,
    STYLE_LITERAL,
    STYLE_FOLDED
} ScalarStyle;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Position position;
    const char *text; /* of a scalar */
    ScalarStyle style;
    LIST(const Node *) keys;     /* of a mapping: distinct scalars, with `<<` merged in */
    LIST(const Node *) children; /* a sequence's items, or a mapping's values */
};

const Node *document_parse(Workspace *workspace, const Source *source);

/* Returns `node`, or rejects it: "WHAT must be a list". An empty value passes as an empty list or
 * mapping. */
const Node *node_expect(Workspace *workspace, const Node *node, NodeKind kind, const char *what);
/* Rejects a key outside `known`, which ends in NULL, and suggests the nearest one. */
void node_allow_keys(Workspace *workspace, const Node *mapping, const char *const *known);
/* NULL if the key is absent. */
const Node *node_find(const Node *mapping, const char *key);
const Node *node_require(Workspace *workspace, const Node *mapping, const char *key);
bool node_bool(Workspace *workspace, const Node *node);

/* "; did you mean `x`?" for the candidate nearest to `name`, or "" if none is near. */
const char *suggest(Workspace *workspace, const char *name, const char *const *candidates,
                    int count);

#endif
