/* A sum or a product is a chain like any other. A choice by keys is in doubt where their sets meet,
 * unless the value is its own key. */
#include <stdlib.h>

#include "harness/rounding/walk.h"
#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"

typedef struct Item {
    ls_value key; /* of a float, the least that it can be, as a float64 */
    Enclosure key_set;
    int64_t order;
    Whole whole;
    Enclosure set;
} Item;

struct Folding {
    const Stmt *fold;
    const Stmt *yield;
    Type key_type;
    bool in_doubt;
    bool winner_is_in_doubt;
    bool reverse;
    int64_t count;
    Slot result;
    Slot best_key;
    Item *items;
};

void doubt_fold(Folding *folding) {
    folding->in_doubt = true;
}

static void keep_extreme(Folding *folding, const Slot *value, const Slot *key) {
    Operator beats = fold_facts(folding->fold->fold)->op;
    Slot *best = &folding->best_key;
    Truth wins = SURELY_TRUE;
    if (!is_real(folding->key_type)) {
        folding->in_doubt |= key->whole.in_doubt;
        if (folding->count > 0 &&
            !evaluate_operator(beats, folding->key_type.element, (ls_value){.u = key->whole.bits},
                               (ls_value){.u = best->whole.bits})
                 .i)
            return;
    } else if (folding->count > 0) {
        wins = enclosure_test(beats, key->real.set, best->real.set);
    }
    if (wins == SURELY_TRUE) {
        folding->result = *value;
        *best = *key;
        folding->winner_is_in_doubt = false;
    } else if (wins == EITHER_WAY) {
        estimate_set(&best->real, enclosure_select(beats, best->real.set, key->real.set));
        folding->winner_is_in_doubt = true;
    }
}

static void gather(Frame *frame, Folding *folding, const Slot *value, const Slot *key) {
    int64_t count = folding->count;
    if ((count & (count - 1)) == 0) { /* it is full at each power of two */
        Item *items = frame->run->allocate(frame->run, count > 0 ? 2 * count : 1, sizeof *items);
        if (count > 0)
            memcpy(items, folding->items, (size_t)count * sizeof *items);
        folding->items = items;
    }
    Item *item = &folding->items[count];
    item->order = count;
    if (is_real(folding->yield->value->type))
        item->set = value->real.set;
    else
        item->whole = value->whole;
    if (is_real(folding->key_type)) {
        item->key_set = key->real.set;
        item->key.f64 = item->key_set.specials & HOLDS_NAN ? NAN : enclosure_least(item->key_set);
        folding->in_doubt |= isnan(item->key.f64) && !is_point(item->key_set);
    } else if (folding->key_type.rank == 0) {
        item->key.u = key->whole.bits;
        folding->in_doubt |= key->whole.in_doubt;
    } else if (key->view.array && !key->view.array->states) {
        item->key.array =
            (ls_array){(char *)key->view.array->data + key->view.first, key->view.length};
    } else {
        folding->in_doubt = true;
    }
}

Jump walk_yield(Frame *frame, const Stmt *yield) {
    Folding *folding = frame->folding;
    const FoldFacts *facts = fold_facts(folding->fold->fold);
    Slot value;
    Slot key;
    walk_value(frame, yield->value, &value);
    if (yield->key)
        walk_value(frame, yield->key, &key);
    switch (facts->fold_class) {
    case FOLD_ARITHMETIC:
    case FOLD_TREE:
    case FOLD_LOGICAL:
        operate(facts->op, yield->value->type.element, &folding->result, &value);
        break;
    case FOLD_EXTREME:
        keep_extreme(folding, &value, yield->key ? &key : &value);
        break;
    case FOLD_GATHERING:
        gather(frame, folding, &value, yield->key ? &key : &value);
        break;
    }
    folding->count++;
    bool is_decided = facts->fold_class == FOLD_LOGICAL && !value.whole.in_doubt &&
                      value.whole.bits != (uint64_t)facts->identity;
    return is_decided ? JUMP_RETURN : JUMP_NONE;
}

static int compare_items(const void *left, const void *right, void *data) {
    const Item *a = left;
    const Item *b = right;
    const Folding *folding = data;
    Type type = is_real(folding->key_type) ? scalar_type(LS_FLOAT64) : folding->key_type;
    int order = evaluate_key_order(type, a->key, b->key, folding->reverse);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* Counts from the least key up. */
static Item *nth_least(const Folding *folding, int64_t n) {
    return &folding->items[folding->reverse ? folding->count - 1 - n : n];
}

/* Items whose keys overlap may stand in any order among themselves. */
static void blur_overlaps(const Folding *folding) {
    for (int64_t first = 0, end = 1; first < folding->count; first = end++) {
        Enclosure all = nth_least(folding, first)->key_set;
        for (; end < folding->count && !(all.specials & HOLDS_NAN) &&
               nth_least(folding, end)->key.f64 <= enclosure_greatest(all);
             end++)
            all = enclosure_union(all, nth_least(folding, end)->key_set);
        for (int64_t n = first; n < end && end - first > 1 && !is_point(all); n++) {
            nth_least(folding, n)->set = folding->yield->key ? ANY_FLOAT : all;
            nth_least(folding, n)->whole.in_doubt = true;
        }
    }
}

static View sort_items(Frame *frame, Folding *folding) {
    ls_type type = folding->fold->variable->type.element;
    if (folding->count > 1)
        qsort_r(folding->items, (size_t)folding->count, sizeof(Item), compare_items, folding);
    if (is_real(folding->key_type))
        blur_overlaps(folding);
    View sorted = array_new(frame, type, folding->count, false);
    for (int64_t i = 0; i < folding->count; i++) {
        Slot value = {.whole = folding->items[i].whole};
        if (type_is_float(type))
            estimate_set(&value.real, folding->items[i].set);
        array_store(sorted, i, type, &value);
    }
    return sorted;
}

void walk_fold(Frame *frame, const Stmt *fold) {
    const Stmt *yield = fold_yield(fold);
    const FoldFacts *facts = fold_facts(fold->fold);
    Type type = fold->variable->type;
    Folding folding = {fold, yield, (yield->key ? yield->key : yield->value)->type, .count = 0};
    if (fold->value) {
        walk_value(frame, fold->value, &folding.result);
    } else if (is_real(type)) {
        estimate_set(&folding.result.real, enclosure_of(facts->identity));
        folding.result.real.is_total = facts->identity == 0;
    } else {
        folding.result.whole = (Whole){(uint64_t)facts->identity, false};
    }
    if (fold->fold == FOLD_SORTED) {
        folding.reverse = folding.result.whole.bits;
        folding.in_doubt = folding.result.whole.in_doubt;
    }
    Frame inner = *frame;
    inner.folding = &folding;
    walk_block(&inner, &fold->body);

    Slot *result = &frame->variables[fold->variable->id];
    if (folding.in_doubt || (folding.winner_is_in_doubt && yield->key))
        doubt_value(type, result);
    else if (facts->fold_class == FOLD_GATHERING)
        result->view = sort_items(frame, &folding);
    else
        *result = folding.winner_is_in_doubt ? folding.best_key : folding.result;
}
