/* Variables that start as a literal, such as `total = 0`, and take the type of what they are later
 * assigned.
 *
 * The checker reads top to bottom, so it finds that type only after it has used the variable. It
 * notes the type and checks the function again. A type only ever rises, from an integer to a weak
 * float64, to float32, to float64, so this ends. */
#include "specs/lang/checker.h"

static Retyping *find_retyping(const Checker *checker, const Syntax *origin) {
    for (int i = 0; i < checker->retypings->list.count; i++) {
        if (checker->retypings->list.items[i].origin == origin) {
            return &checker->retypings->list.items[i];
        }
    }
    return NULL;
}

static size_t height(ls_type type, bool weak) {
    if (type_is_float(type)) {
        return weak ? 2 : 2 + type_size(type);
    }
    return type == LS_UINT64;
}

const Expr *first_value(Checker *checker, const Syntax *origin, const Expr *value) {
    const Retyping *found = find_retyping(checker, origin);
    if (found == NULL) {
        return value;
    }
    value = convert(checker, value, scalar_type(found->type));
    return with_weakness(checker, value, found->weak);
}

bool retype(Checker *checker, const Variable *variable, const Expr *value) {
    const Binding *binding = checker->scope;
    while (binding != NULL && binding->variable != variable) {
        binding = binding->outer;
    }
    Retyping wanted = {binding != NULL ? binding->origin : NULL, value->type.element, value->weak};
    size_t wanted_height = height(wanted.type, wanted.weak);
    if (binding == NULL || wanted.origin == NULL || value->type.rank > 0 ||
        wanted_height <= height(variable->type.element, variable->weak) ||
        (wanted.type == LS_UINT64 && binding->starts_negative)) {
        return false;
    }
    Retyping *found = find_retyping(checker, wanted.origin);
    if (found == NULL) {
        APPEND(checker->workspace, checker->retypings->list, wanted);
    } else if (wanted_height > height(found->type, found->weak)) {
        *found = wanted;
    } else {
        return checker->retypings->changed;
    }
    checker->retypings->changed = true;
    return true;
}

void check_until_settled(Workspace *workspace, Callables *callables, Retypings *retypings,
                         void (*check)(Workspace *, void *), void *data) {
    do {
        int instances = callables->instances.count;
        retypings->changed = false;
        if (!workspace_try(workspace, check, data)) {
            if (!retypings->changed) {
                reject_again(workspace, "");
            }
            callables->instances.count = instances; /* some may be half checked */
        }
    } while (retypings->changed);
}
