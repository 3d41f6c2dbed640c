/* Folds as the loops that they abbreviate. */
#include "reference/translator.h"

static const char *result_name(const Translator *translator) {
    return translator->names[translator->fold->variable->id];
}

static const Expr *key_of(const Stmt *yield) {
    return yield->key != NULL ? yield->key : yield->value;
}

static const char *key_type_name(const Stmt *yield) {
    return key_of(yield)->type.rank > 0 ? "bytes" : type_name(key_of(yield)->type.element);
}

static const char *gathered_type(const Translator *translator) {
    return translator->fold->fold == FOLD_SORTED
               ? TEXT(translator, "ls_item_%s", key_type_name(fold_yield(translator->fold)))
               : element_c_type(translator, translator->fold->variable->type);
}

static void reserve(Translator *translator, const char *count, const char *kept) {
    if (translator->fold->fold == FOLD_SORTED) {
        count = TEXT(translator, "ls_room_to_sort(%s)", count);
    }
    if (translator->checked) {
        PUT(translator, "ls_reserve(ls_run_, &ls_buffers[%d], %s, %s, sizeof(%s));",
            translator->fold_buffer, count, kept, gathered_type(translator));
    } else {
        put_reservation(translator,
                        TEXT(translator, "ls_reserve(&ls_buffers[%d], %s, sizeof(%s))",
                             translator->fold_buffer, count, gathered_type(translator)));
    }
}

static void yield_to_array(Translator *translator, const Stmt *yield, const char *value) {
    const char *count = TEXT(translator, "ls_count_%d", translator->fold_label);
    if (translator->checked) { /* a second `for` makes the count unknown beforehand */
        reserve(translator, TEXT(translator, "%s + 1", count), count);
    }
    const char *slot = TEXT(translator, "((%s *)ls_buffers[%d].data)[%s++]",
                            gathered_type(translator), translator->fold_buffer, count);
    if (translator->fold->fold != FOLD_SORTED) {
        PUT(translator, "%s = %s;", slot, value);
        return;
    }
    const Expr *key = key_of(yield);
    const char *key_text = translate_expr(translator, key);
    if (translator->checked && key->type.rank > 0) {
        key_text = TEXT(translator, "ls_load_bytes(%s)", watched_bytes(translator, key, key_text));
    }
    PUT(translator, "%s *ls_item = &%s;", gathered_type(translator), slot);
    PUT(translator, "ls_item->key.as_%s = %s;", key_type_name(yield), key_text);
    if (key->type.rank > 0) {
        PUT(translator, "ls_item->key_length = %s;", translate_length(translator, key));
    }
    PUT(translator, "ls_item->value.as_%s = %s;", type_name(yield->value->type.element), value);
}

/* A shortcut: with a cast at each step, gcc puts a term's own additions on the total's chain. */
static bool has_unsigned_total(const Translator *translator) {
    return takes_shortcuts(translator) && translator->fold->fold == FOLD_SUM &&
           translator->fold->variable->type.element == LS_INT64;
}

void translate_yield(Translator *translator, const Stmt *yield) {
    const char *result = result_name(translator);
    ls_type type = yield->value->type.element;
    const FoldFacts *fold = fold_facts(translator->fold->fold);
    const char *value = fold->fold_class == FOLD_ARITHMETIC
                            ? translate_untidy(translator, yield->value)
                            : translate_expr(translator, yield->value);
    int label = translator->fold_label;
    switch (fold->fold_class) {
    case FOLD_ARITHMETIC:
        if (type_is_float(type)) {
            PUT(translator, "%s %s= %s;", result, operator_facts(fold->op)->spelling, value);
        } else if (has_unsigned_total(translator)) {
            PUT(translator, "ls_total_%d += (uint64_t)%s;", label, value);
        } else {
            PUT(translator, "%s = %s;", result,
                translate_operation(translator, fold->op, type, result, value));
        }
        break;
    case FOLD_TREE:
        PUT(translator, "ls_tree_add_%s(&ls_tree_%d, %s);", type_name(type), label, value);
        break;
    case FOLD_LOGICAL:
        PUT(translator, "if (%s%s) {", fold->identity ? "!" : "", value);
        PUT(translator, "%s = %s;", result, fold->identity ? "false" : "true");
        PUT(translator, "goto ls_decided_%d;", label);
        PUT(translator, "}");
        break;
    case FOLD_EXTREME:
        PUT(translator, "%s ls_key = %s;", type_c_name(key_of(yield)->type.element),
            translate_bare(translator, key_of(yield)));
        PUT(translator, "if (!ls_found_%d || ls_key %s ls_best_%d) {", label,
            operator_facts(fold->op)->in_c, label);
        PUT(translator, "ls_found_%d = true;", label);
        PUT(translator, "ls_best_%d = ls_key;", label);
        PUT(translator, "%s = %s;", result, yield->key != NULL ? value : "ls_key");
        PUT(translator, "}");
        break;
    case FOLD_GATHERING:
        yield_to_array(translator, yield, value);
    }
}

static void translate_extreme(Translator *translator, const Stmt *fold) {
    int label = translator->fold_label;
    if (shortcut_extreme(translator, fold)) {
        return;
    }
    PUT(translator, "bool ls_found_%d = false;", label);
    PUT(translator, "%s ls_best_%d = 0;", type_c_name(key_of(fold_yield(fold))->type.element),
        label);
    if (fold->value != NULL) {
        PUT(translator, "%s = %s;", result_name(translator),
            translate_bare(translator, fold->value));
    }
    translate_block(translator, &fold->body);
    if (fold->value == NULL) {
        PUT(translator, "if (!ls_found_%d) {", label);
        PUT(translator, "ls_give_up(ls_run_, LS_STOP_EMPTY, %s, 0, 0);",
            place_of(translator, fold->position, fold_name(fold->fold)));
        PUT(translator, "}");
    }
}

static void finish_sort(Translator *translator, const Stmt *fold, const char *count) {
    const char *result = result_name(translator);
    const char *type = element_c_type(translator, fold->variable->type);
    const char *item = gathered_type(translator);
    PUT(translator, "%s *ls_items = (%s *)ls_buffers[%d].data;", item, item,
        translator->fold_buffer);
    PUT(translator, "ls_sort_%s(ls_items, %s, %s);", key_type_name(fold_yield(fold)), count,
        translate_bare(translator, fold->value));
    if (translator->checked) {
        PUT(translator, "%s = ls_zeros(ls_run_, %s, sizeof(%s));", result, count, type);
        PUT(translator, "%s *ls_values = %s.data;", type, result);
    } else {
        int buffer = translator->fold_buffer + 1;
        put_reservation(translator, TEXT(translator, "ls_reserve(&ls_buffers[%d], %s, sizeof(%s))",
                                         buffer, count, type));
        PUT(translator, "%s *ls_values = (%s *)ls_buffers[%d].data;", type, type, buffer);
        PUT(translator, "%s = ls_values;", result);
        PUT(translator, "ls_length_%s = %s;", result, count);
    }
    PUT(translator, "for (int64_t ls_k = 0; ls_k < %s; ls_k++) {", count);
    PUT(translator, "ls_values[ls_k] = ls_items[ls_k].value.as_%s;",
        type_name(fold->variable->type.element));
    PUT(translator, "}");
}

static void translate_gathering(Translator *translator, const Stmt *fold) {
    const ExprList *range = &fold->body.items[0]->values;
    const char *count = TEXT(translator, "ls_count_%d", translator->fold_label);
    translator->fold_buffer = translator->next_buffer;
    translator->next_buffer += 2;
    PUT(translator, "int64_t %s = 0;", count);
    const char *bounds[3];
    for (int i = 0; i < 3; i++) {
        bounds[i] = translate_bare(translator, range->items[i]);
    }
    reserve(translator,
            TEXT(translator, "ls_range_length(%s, %s, %s)", bounds[0], bounds[1], bounds[2]), "0");
    translate_block(translator, &fold->body);
    if (fold->fold == FOLD_SORTED) {
        finish_sort(translator, fold, count);
        return;
    }
    PUT(translator, "%s = (ls_array){ls_buffers[%d].data, %s};", result_name(translator),
        translator->fold_buffer, count);
    PUT(translator, "ls_buffers[%d] = (ls_buffer){NULL, 0};", translator->fold_buffer);
}

static void translate_total(Translator *translator, const Stmt *fold) {
    const char *result = result_name(translator);
    ls_type type = fold->variable->type.element;
    if (has_unsigned_total(translator)) {
        PUT(translator, "{");
        PUT(translator, "uint64_t ls_total_%d = 0;", translator->fold_label);
        if (!shortcut_count(translator, fold)) {
            translate_block(translator, &fold->body);
        }
        PUT(translator, "%s = (int64_t)ls_total_%d;", result, translator->fold_label);
        PUT(translator, "}");
        return;
    }
    PUT(translator, "%s = %d;", result, fold_facts(fold->fold)->identity);
    translate_block(translator, &fold->body);
    if (type_is_float(type)) { /* a NaN stays one, so once at the end is enough */
        PUT(translator, "%s = ls_tidy_%s(%s);", result, type_name(type), result);
    } else if (type == LS_BOOL) {
        PUT(translator, "ls_decided_%d:;", translator->fold_label);
    }
}

static void translate_tree(Translator *translator, const Stmt *fold) {
    const char *type = type_name(fold->variable->type.element);
    int label = translator->fold_label;
    PUT(translator, "ls_tree_%s ls_tree_%d;", type, label);
    PUT(translator, "ls_tree_%d.count = 0;", label);
    translate_block(translator, &fold->body);
    PUT(translator, "%s = ls_tree_total_%s(&ls_tree_%d);", result_name(translator), type, label);
}

void translate_fold(Translator *translator, const Stmt *fold) {
    const Stmt *outer = translator->fold;
    int outer_label = translator->fold_label;
    int outer_buffer = translator->fold_buffer;
    translator->fold = fold;
    translator->fold_label = translator->next_label++;
    switch (fold_class(fold->fold)) {
    case FOLD_ARITHMETIC:
    case FOLD_LOGICAL:
        translate_total(translator, fold);
        break;
    case FOLD_TREE:
        PUT(translator, "{");
        translate_tree(translator, fold);
        PUT(translator, "}");
        break;
    case FOLD_EXTREME:
    case FOLD_GATHERING:
        PUT(translator, "{");
        (fold_class(fold->fold) == FOLD_EXTREME ? translate_extreme
                                                : translate_gathering)(translator, fold);
        PUT(translator, "}");
    }
    translator->fold = outer;
    translator->fold_label = outer_label;
    translator->fold_buffer = outer_buffer;
}
