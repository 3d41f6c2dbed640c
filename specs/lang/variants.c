#include "specs/lang/variants.h"

#include <string.h>

#include "specs/lang/advice.h"
#include "specs/lang/c_text.h"

enum {
    MOST_SPECIALIZATIONS = 1024
};

static void check_name(Workspace *workspace, const char *text, Position position,
                       const char *what) {
    if (!is_name(text)) {
        reject(workspace, position,
               "`%s` cannot be %s: use up to 200 ASCII letters, digits and `_`, with no digit "
               "first, and no keyword",
               text, what);
    }
}

const char *read_name(Workspace *workspace, const Node *node, const char *what) {
    check_name(workspace, node_expect(workspace, node, NODE_SCALAR, what)->text, node->position,
               what);
    return node->text;
}

ls_type find_type(Workspace *workspace, const Signature *signature, const char *name,
                  Position position) {
    LIST(const char *) names = {0};
    for (int i = 0; signature != NULL && i < signature->types.count; i++) {
        if (strcmp(signature->types.items[i].name, name) == 0) {
            return signature->types.items[i].type;
        }
        APPEND(workspace, names, signature->types.items[i].name);
    }
    ls_type type = LS_INT64;
    if (type_from_spelling(name, &type)) {
        return type;
    }
    const char *advice = advise_on_name(workspace, name, names.items, names.count);
    bool lists_all = advice[0] == '\0';
    for (int i = 0; i < LS_TYPE_COUNT && lists_all; i++) {
        advice = workspace_format(workspace, "%s%s%s", advice, i > 0 ? ", " : "; the types are ",
                                  type_name((ls_type)i));
    }
    reject(workspace, position, "unknown type `%s`%s", name, advice);
}

static void bind_type(Workspace *workspace, Variant *variant, const Node *name, const Node *type) {
    TypeBinding binding = {.name = read_name(workspace, name, "the name of a type")};
    if (is_builtin(binding.name)) {
        reject(workspace, name->position, "`%s` is built in; choose another name", binding.name);
    }
    if (variant->signature.types.count == LS_MAX_ARGUMENTS) {
        reject(workspace, name->position, "a spec binds at most %d types", LS_MAX_ARGUMENTS);
    }
    node_expect(workspace, type, NODE_SCALAR, "a type");
    binding.type = find_type(workspace, NULL, type->text, type->position);
    APPEND(workspace, variant->signature.types, binding);
}

static void add_variant(Workspace *workspace, VariantList *variants, Variant variant) {
    check_name(workspace, variant.symbol, variant.position, "a symbol");
    if (c_is_reserved(variant.symbol) || c_library_defines(variant.symbol)) {
        reject(workspace, variant.position,
               "the symbol `%s` is taken by C, C++ or Lockstep; add a prefix", variant.symbol);
    }
    if (variants->count == MOST_SPECIALIZATIONS) {
        reject(workspace, variant.position, "a spec has at most %d specializations",
               MOST_SPECIALIZATIONS);
    }
    for (int i = 0; i < variants->count; i++) {
        if (strcmp(variants->items[i].symbol, variant.symbol) == 0) {
            reject(workspace, variant.position,
                   "two specializations are called `%s`; `symbol` must hold `{T}` for each type "
                   "that varies",
                   variant.symbol);
        }
    }
    APPEND(workspace, *variants, variant);
}

static const char *fill_pattern(Workspace *workspace, const Node *pattern, const Variant *variant) {
    const char *symbol = "";
    const char *at = node_expect(workspace, pattern, NODE_SCALAR, "`symbol`")->text;
    for (const char *open, *close; (open = strchr(at, '{')) != NULL &&
                                   (close = strchr(open, '}')) != NULL && strlen(symbol) < 200;
         at = close + 1) {
        const char *name = workspace_copy(workspace, open + 1, (size_t)(close - open - 1));
        ls_type type = find_type(workspace, &variant->signature, name, pattern->position);
        symbol =
            workspace_format(workspace, "%s%.*s%s", symbol, (int)(open - at), at, type_name(type));
    }
    return workspace_format(workspace, "%s%s", symbol, at);
}

/* Counts through the combinations, with the last type changing fastest. */
static VariantList combine_types(Workspace *workspace, const Node *types, const Node *pattern) {
    VariantList variants = {0};
    long total = 1;
    for (int i = 0; i < types->keys.count; i++) {
        const Node *choices = types->children.items[i];
        if (choices->kind != NODE_SEQUENCE || choices->children.count == 0) {
            reject(workspace, choices->position,
                   "expected a list of types, such as [int32, int64]");
        }
        total *= choices->children.count;
        if (total > MOST_SPECIALIZATIONS) {
            reject(workspace, choices->position, "a spec has at most %d specializations",
                   MOST_SPECIALIZATIONS);
        }
    }
    for (long number = 0; number < total; number++) {
        Variant variant = {.position = pattern->position};
        long stride = total;
        for (int i = 0; i < types->keys.count; i++) {
            const Node *choices = types->children.items[i];
            stride /= choices->children.count;
            bind_type(workspace, &variant, types->keys.items[i],
                      choices->children.items[number / stride % choices->children.count]);
        }
        variant.symbol = fill_pattern(workspace, pattern, &variant);
        add_variant(workspace, &variants, variant);
    }
    return variants;
}

VariantList read_variants(Workspace *workspace, const Node *spec) {
    const Node *listed = node_find(spec, "specializations");
    const Node *types = node_find(spec, "types");
    const Node *pattern = node_find(spec, "symbol");
    if (listed == NULL) {
        static const Node none = {.kind = NODE_MAPPING};
        types = node_expect(workspace, types != NULL ? types : &none, NODE_MAPPING, "`types`");
        return combine_types(workspace, types,
                             pattern != NULL ? pattern : node_require(workspace, spec, "name"));
    }
    if (types != NULL || pattern != NULL) {
        reject(workspace, listed->position,
               "give either `specializations`, or `types` and `symbol`, but not both");
    }
    listed = node_expect(workspace, listed, NODE_MAPPING, "`specializations`");
    if (listed->keys.count == 0) {
        reject(workspace, listed->position, "`specializations` is empty");
    }
    VariantList variants = {0};
    for (int i = 0; i < listed->keys.count; i++) {
        Variant variant = {.symbol = listed->keys.items[i]->text,
                           .position = listed->keys.items[i]->position};
        const Node *bound =
            node_expect(workspace, listed->children.items[i], NODE_MAPPING, "a symbol's types");
        for (int k = 0; k < bound->keys.count; k++) {
            bind_type(workspace, &variant, bound->keys.items[k], bound->children.items[k]);
        }
        add_variant(workspace, &variants, variant);
    }
    return variants;
}
