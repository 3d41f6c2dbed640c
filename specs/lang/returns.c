#include "specs/lang/returns.h"

#include <string.h>

#include "specs/lang/reach.h"
#include "specs/lang/types.h"

static const char *const words[] = {
    [LS_RETURNS_ERROR] = "error", [LS_RETURNS_STATUS] = "status", [LS_RETURNS_NOTHING] = "nothing"};

enum {
    WORD_COUNT = sizeof words / sizeof *words
};

/* 0 unless it is declared `out T[1]` or `out T[2]`. */
static int returnable_length(const Declaration *declared) {
    const Syntax *length = declared->lengths[0];
    if (declared->role != LS_OUT || declared->rank != 1 || length == NULL ||
        length->kind != SYNTAX_NUMBER) {
        return 0;
    }
    return strcmp(length->text, "1") == 0 ? 1 : strcmp(length->text, "2") == 0 ? 2 : 0;
}

static ls_returns read_result(Workspace *workspace, const Node *node, const Spec *spec,
                              const Declaration *declarations, int index) {
    int length = returnable_length(&declarations[index]);
    for (int k = 0; k < spec->specializations.count; k++) {
        const ls_argument *argument = &spec->specializations.items[k].arguments[index];
        bool can_be_complex = argument->type == LS_FLOAT32 || argument->type == LS_FLOAT64;
        if (length == 0 || (length == 2 && !can_be_complex)) {
            reject(workspace, node->position,
                   "to be returned, `%s` must be `out T[1]`, or for a complex number "
                   "`out float32[2]` or `out float64[2]`",
                   node->text);
        }
        if (argument->aliases != 0) {
            reject(workspace, node->position, "`%s` is returned, so it has no buffer for `aliases`",
                   node->text);
        }
    }
    return (ls_returns){LS_RETURNS_RESULT, index, .is_complex = length == 2};
}

static ls_returns read_name_or_word(Workspace *workspace, const Node *node, const Spec *spec,
                                    const Declaration *declarations) {
    Words known = {0};
    int index = -1;
    for (int i = 0; i < spec->argument_count; i++) {
        APPEND(workspace, known, declarations[i].name);
        index = strcmp(declarations[i].name, node->text) == 0 ? i : index;
    }
    for (int kind = 0; kind < WORD_COUNT; kind++) {
        APPEND(workspace, known, words[kind]);
        if (strcmp(words[kind], node->text) != 0) {
            continue;
        }
        if (index >= 0 && returnable_length(&declarations[index]) > 0) {
            reject(workspace, node->position,
                   "`returns: %s` has a meaning of its own, so rename the argument `%s`",
                   node->text, node->text);
        }
        return (ls_returns){.kind = (ls_return_kind)kind};
    }
    if (index < 0) {
        reject(workspace, node->position,
               "`returns` is `error`, `status`, `nothing` or the name of an `out` argument%s",
               strcmp(node->text, "void") == 0
                   ? "; C's `void` is `nothing`"
                   : suggest(workspace, node->text, known.items, known.count));
    }
    return read_result(workspace, node, spec, declarations, index);
}

ls_returns read_returns(Workspace *workspace, const Node *node, const Spec *spec,
                        const Declaration *declarations) {
    if (node == NULL) {
        return (ls_returns){.kind = LS_RETURNS_ERROR};
    }
    node = node_expect(workspace, node, NODE_SCALAR, "`returns`");
    ls_returns returns = read_name_or_word(workspace, node, spec, declarations);
    bool is_mute = returns.kind == LS_RETURNS_NOTHING || returns.kind == LS_RETURNS_RESULT;
    for (int k = 0; is_mute && k < spec->specializations.count; k++) {
        if (find_reach(workspace, &spec->specializations.items[k]).fails) {
            reject(workspace, node->position,
                   "the definition can `fail`, which a function that returns %s cannot report; "
                   "rule that input out with `requires`, or write `returns: status`",
                   returns.kind == LS_RETURNS_RESULT ? "its result" : "nothing");
        }
    }
    return returns;
}
