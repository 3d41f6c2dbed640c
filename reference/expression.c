/* Expressions as C text. Each result can stand as an operand without more brackets. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reference/translator.h"

const char *place_of(Translator *translator, Position position, const char *subject) {
    int index = translator->places.count - 1;
    for (; index >= 0; index--) {
        const Place *place = &translator->places.items[index];
        if (place->position.line == position.line && place->position.source == position.source &&
            strcmp(place->subject, subject) == 0) {
            break;
        }
    }
    if (index < 0) {
        index = translator->places.count;
        APPEND(translator->workspace, translator->places, ((Place){position, subject}));
    }
    return TEXT(translator, "&ls_places_%d[%d]", translator->spec_number, index);
}

const char *function_name(const Translator *translator, const Function *function) {
    return TEXT(translator, "ls_%s%d_%d_%s", translator->watches.in_callees ? "watching_" : "",
                translator->spec_number, function->id, function->name);
}

const char *element_c_type(const Translator *translator, Type array) {
    if (array.rank == 2) {
        return "ls_array";
    }
    /* Checked code may read poison, which is no valid bool. */
    return translator->checked && array.element == LS_BOOL ? "uint8_t" : type_c_name(array.element);
}

const char *widened(Translator *translator, ls_type element, const char *text) {
    if (type_is_half(element)) {
        return TEXT(translator, "ls_widen_%s(%s)", type_name(element), text);
    }
    ls_type wide = type_facts(element)->widened;
    return wide == element ? text : TEXT(translator, "(%s)%s", type_c_name(wide), text);
}

const char *narrowed(Translator *translator, ls_type element, const char *text) {
    if (type_is_half(element)) {
        return TEXT(translator, "ls_narrow_%s(%s)", type_name(element), text);
    }
    return type_facts(element)->widened == element
               ? text
               : TEXT(translator, "(%s)%s", type_c_name(element), text);
}

const char *place_of_array(Translator *translator, const Expr *array) {
    return place_of(translator, array->position, expr_base(array)->name);
}

/* `store` is NULL for a load. */
static const char *element(Translator *translator, const Expr *expr, const Stmt *store) {
    const Expr *array = expr->operands.items[0];
    const char *base = translate_expr(translator, array);
    const char *subscript = translate_bare(translator, expr->operands.items[1]);
    if (!translator->checked) {
        return TEXT(translator, "%s[%s]", base, subscript);
    }
    const char *type = element_c_type(translator, array->type);
    const char *address = TEXT(translator, "%s(ls_run_, %s, %s, sizeof(%s), %s)",
                               store != NULL ? "ls_store_at" : "ls_load_at", base, subscript, type,
                               place_of_array(translator, array));
    return TEXT(translator, "(*(%s *)%s)", type,
                store != NULL ? watched_store(translator, store, address)
                              : watched_load(translator, array, address));
}

const char *translate_target(Translator *translator, const Stmt *store) {
    return element(translator, store->place, store);
}

static const char *load(Translator *translator, const Expr *expr) {
    const char *text = element(translator, expr, NULL);
    ls_type stored = expr_narrow_type(expr);
    if (expr->type.rank > 0) {
        return text;
    }
    return stored == LS_BOOL && translator->checked ? TEXT(translator, "(bool)%s", text)
                                                    : widened(translator, stored, text);
}

/* Only a scalar argument is declared in a type narrower than its own. */
static const char *read_variable(Translator *translator, const Variable *variable) {
    const char *name = translator->names[variable->id];
    translator->uses[variable->id] |= USES_VALUE;
    if (translator->is_untidy[variable->id]) {
        return TEXT(translator, "ls_tidy_%s(%s)", type_name(variable->type.element), name);
    }
    bool is_declared =
        !translator->checked && variable->kind == VARIABLE_ARGUMENT && variable->type.rank == 0;
    return is_declared ? widened(translator, variable->narrow, name) : name;
}

static const char *slice(Translator *translator, const Expr *expr) {
    const Expr *array = expr->operands.items[0];
    const char *base = translate_expr(translator, array);
    const char *from = translate_expr(translator, expr->operands.items[1]);
    const char *to = translate_expr(translator, expr->operands.items[2]);
    if (!translator->checked) { /* an empty slice may start anywhere, but a pointer may not */
        return TEXT(translator, "(%s > %s ? %s + %s : %s)", to, from, base, from, base);
    }
    return TEXT(translator, "ls_slice(ls_run_, %s, %s, %s, sizeof(%s), %s)", base, from, to,
                element_c_type(translator, array->type), place_of_array(translator, array));
}

const char *translate_length(Translator *translator, const Expr *array) {
    if (translator->checked) {
        return TEXT(translator, "%s.length", translate_expr(translator, array));
    }
    if (array->kind == EXPR_SLICE) {
        return TEXT(translator, "ls_range_length(%s, %s, 1)",
                    translate_bare(translator, array->operands.items[1]),
                    translate_bare(translator, array->operands.items[2]));
    }
    if (array->kind == EXPR_VARIABLE && array->variable->kind != VARIABLE_ARGUMENT) {
        translator->uses[array->variable->id] |= USES_LENGTH;
        return TEXT(translator, "ls_length_%s", translator->names[array->variable->id]);
    }
    return "0"; /* the checker has seen to it that nothing asks */
}

const char *translate_call(Translator *translator, const Function *function, ExprList arguments,
                           const char *more) {
    const char *list = translator->watches.in_callees ? ", ls_run_, ls_watches"
                       : translator->checked          ? ", ls_run_"
                                                      : "";
    for (int i = 0; i < arguments.count; i++) {
        const Expr *argument = arguments.items[i];
        const char *text =
            spelt_for_division(translator, argument, translate_bare(translator, argument));
        if (!translator->checked && argument->type.rank == 2) {
            text = TEXT(translator, "(const %s *const *)%s", type_c_name(argument->type.element),
                        text);
        }
        if (!translator->checked && argument->type.rank > 0) {
            text = TEXT(translator, "%s, %s", text, translate_length(translator, argument));
        }
        list = TEXT(translator, "%s, %s", list, text);
    }
    list = TEXT(translator, "%s%s", list, more);
    return TEXT(translator, "%s(%s)", function_name(translator, function),
                list + strspn(list, ", "));
}

static const char *cast(Translator *translator, const Expr *expr) {
    const Expr *operand = expr->operands.items[0];
    const char *text = translate_expr(translator, operand);
    bool from_float = type_is_float(operand->type.element);
    if (expr->target == LS_BOOL) {
        return TEXT(translator, "(%s != 0)", quiet_operand(translator, expr, 0, text));
    }
    if (type_is_half(expr->target)) {
        return c_half_cast(translator->workspace, expr, text);
    }
    if (from_float && type_is_integer(expr->target)) {
        text = TEXT(translator, "ls_truncate_%s(%s%s)", type_name(expr->type.element),
                    operand->type.element == LS_FLOAT32 ? "(double)" : "", text);
    }
    text = TEXT(translator, "(%s)%s", type_c_name(expr->target), text);
    if (from_float && type_is_float(expr->target)) {
        return TEXT(translator, "ls_tidy_%s(%s)", type_name(expr->target), text);
    }
    return expr->target == expr->type.element ? text : TEXT(translator, "(int64_t)%s", text);
}

const char *translate_operation(Translator *translator, Operator op, ls_type type, const char *left,
                                const char *right) {
    const char *in_c = operator_facts(op)->in_c;
    if (!operator_has_helper(op)) {
        return right == NULL ? TEXT(translator, "(%s%s)", in_c, left)
                             : TEXT(translator, "(%s %s %s)", left, in_c, right);
    }
    return c_helper_call(translator->workspace, op, type, (const char *[]){left, right});
}

/* The shortest decimal that names the float. C++ had no hexadecimal ones before C++17. */
static const char *decimal(Translator *translator, ls_type type, double size) {
    const char *text = "";
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        text = TEXT(translator, "%.*g", digits, size);
        if ((type == LS_FLOAT32 ? strtof(text, NULL) : strtod(text, NULL)) == size) {
            break;
        }
    }
    return TEXT(translator, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0",
                type == LS_FLOAT32 ? "f" : "");
}

static const char *constant(Translator *translator, const Expr *expr) {
    ls_type type = expr->type.element;
    if (translator->checked || !type_is_float(type)) {
        return c_constant(translator->workspace, expr);
    }
    double value = value_to_double(type, expr->value);
    if (isnan(value)) {
        return TEXT(translator, "ls_with_bits_%s(%s)", type_name(type),
                    type == LS_FLOAT32 ? "0x7fc00000" : "0x7ff8000000000000");
    }
    const char *size = !isinf(value)        ? decimal(translator, type, fabs(value))
                       : type == LS_FLOAT32 ? "ls_with_bits_float32(0x7f800000)"
                                            : "ls_with_bits_float64(0x7ff0000000000000)";
    return signbit(value) ? TEXT(translator, "(-%s)", size) : size;
}

static const char *unprobed(Translator *translator, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant(translator, expr);
    case EXPR_VARIABLE:
        return read_variable(translator, expr->variable);
    case EXPR_ELEMENT:
        return load(translator, expr);
    case EXPR_SLICE:
        return slice(translator, expr);
    case EXPR_LENGTH:
        return translate_length(translator, operands[0]);
    case EXPR_CAST:
        return cast(translator, expr);
    case EXPR_CALL:
        return translate_call(translator, expr->function, expr->operands, "");
    default:
        break;
    }
    const char *test = shortcut_test(translator, expr);
    if (test != NULL) {
        return test;
    }
    const char *texts[3] = {0};
    for (int i = 0; i < expr->operands.count; i++) {
        const char *text = ignores_nan_bits(expr) ? translate_untidy(translator, operands[i])
                                                  : translate_expr(translator, operands[i]);
        texts[i] = quiet_operand(translator, expr, i, text);
    }
    const char *shortcut = shortcut_expr(translator, expr, texts);
    if (shortcut != NULL) {
        return shortcut;
    }
    if (expr->kind == EXPR_CHOICE) {
        return TEXT(translator, "(%s ? %s : %s)", texts[0], texts[1], texts[2]);
    }
    if (expr->kind == EXPR_TERNARY) {
        return c_helper_call(translator->workspace, expr->op, expr->type.element, texts);
    }
    if (expr->op == OP_ADD && operands[0]->kind == EXPR_VARIABLE &&
        operands[0]->variable->ascends && expr_is_integer(operands[1], 1)) {
        return TEXT(translator, "(%s + 1)", texts[0]);
    }
    return translate_operation(translator, expr->op, operands[0]->type.element, texts[0], texts[1]);
}

const char *translate_expr(Translator *translator, const Expr *expr) {
    return probed(translator->spec, expr, unprobed(translator, expr));
}

const char *translate_bare(Translator *translator, const Expr *expr) {
    return c_unbracketed(translator->workspace, translate_expr(translator, expr));
}
