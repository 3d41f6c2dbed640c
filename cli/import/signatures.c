/* Unknown keys are passed over: the format is Awkward's, and it grows. */
#include "cli/import/signatures.h"

#include <string.h>

#include "specs/lang/variants.h"

enum {
    LARGEST_FILE = 16 << 20,
    MOST_ITEMS = 4096
};

static const Node *required(Workspace *workspace, const Node *mapping, const char *key,
                            NodeKind kind) {
    return node_expect(workspace, node_require(workspace, mapping, key), kind,
                       workspace_format(workspace, "`%s`", key));
}

static const Node *required_list(Workspace *workspace, const Node *mapping, const char *key,
                                 int most) {
    const Node *list = required(workspace, mapping, key, NODE_SEQUENCE);
    if (list->children.count == 0 || list->children.count > most)
        reject(workspace, list->position, "`%s` must have from 1 to %d entries", key, most);
    for (int i = 0; i < list->children.count; i++) {
        const Node *entry =
            node_expect(workspace, list->children.items[i], NODE_MAPPING, "an entry");
        const Node *name = node_require(workspace, entry, "name");
        read_name(workspace, name, "a name");
        for (int k = 0; k < i; k++)
            if (strcmp(node_find(list->children.items[k], "name")->text, name->text) == 0)
                reject(workspace, name->position, "`%s` is listed twice", name->text);
    }
    return list;
}

/* Takes `WRAPPER[` and `]` off `*text`, if they are there. */
static bool unwrap(char **text, const char *wrapper) {
    size_t length = strlen(*text);
    if (strncmp(*text, wrapper, strlen(wrapper)) != 0 || (*text)[length - 1] != ']')
        return false;
    (*text)[length - 1] = '\0';
    *text += strlen(wrapper);
    return true;
}

/* type = "Const[" type "]" | "List[" type "]" | a C type */
static void read_type(Workspace *workspace, const Node *node, ls_argument *argument) {
    char *text = workspace_format(workspace, "%s", node->text);
    for (bool is_list; (is_list = unwrap(&text, "List[")) || unwrap(&text, "Const[");)
        argument->rank += is_list;
    for (ls_type type = 0; type < LS_TYPE_COUNT && argument->rank <= 2; type++) {
        argument->type = type;
        if (strcmp(text, type_c_name(type)) == 0)
            return;
    }
    reject(workspace, node->position,
           "`%.80s` is no type that a spec has: a C number type, in up to two `List[]`s",
           node->text);
}

static ls_argument read_argument(Workspace *workspace, const Node *node) {
    ls_argument argument = {.name = node_find(node, "name")->text, .role = LS_IN};
    read_type(workspace, required(workspace, node, "type", NODE_SCALAR), &argument);
    const Node *direction = required(workspace, node, "dir", NODE_SCALAR);
    if (strcmp(direction->text, "out") == 0)
        argument.role = argument.rank > 0 ? LS_OUT : LS_IN;
    else if (strcmp(direction->text, "in") != 0)
        reject(workspace, direction->position, "`dir` is `in` or `out`");
    return argument;
}

static ListedKernel read_kernel(Workspace *workspace, const Node *node) {
    ListedKernel kernel = {.name = node_find(node, "name")->text};
    const Node *code = node_find(node, "definition");
    /* Where nobody has written one, the file has a sentence that says so. */
    kernel.definition =
        code && code->kind == NODE_SCALAR && strstr(code->text, "def ") ? code : NULL;
    const Node *symbols = required_list(workspace, node, "specializations", MOST_ITEMS);
    for (int i = 0; i < symbols->children.count; i++) {
        const Node *entry = symbols->children.items[i];
        ListedSymbol symbol = {.name = node_find(entry, "name")->text, .position = entry->position};
        const Node *arguments = required_list(workspace, entry, "args", LS_MAX_ARGUMENTS);
        for (int k = 0; k < arguments->children.count; k++)
            APPEND(workspace, symbol.arguments,
                   read_argument(workspace, arguments->children.items[k]));
        APPEND(workspace, kernel.symbols, symbol);
    }
    return kernel;
}

ListedKernels signatures_read(Workspace *workspace, const char *path) {
    const Node *root = document_parse(workspace, source_read(workspace, path, LARGEST_FILE));
    root = node_expect(workspace, root, NODE_MAPPING, "this file");
    const Node *list = required_list(workspace, root, "kernels", MOST_ITEMS);
    ListedKernels kernels = {0};
    for (int i = 0; i < list->children.count; i++)
        APPEND(workspace, kernels, read_kernel(workspace, list->children.items[i]));
    return kernels;
}
