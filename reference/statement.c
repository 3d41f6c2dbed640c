/* Statements as C. */
#include <inttypes.h>

#include "reference/translator.h"

const char *value_member(Type type) {
    return type.rank > 0 ? "array" : type_facts(type.element)->member;
}

static const char *name_of(const Translator *translator, const Variable *variable) {
    return translator->names[variable->id];
}

static void translate_assign(Translator *translator, const Stmt *stmt) {
    const char *name = name_of(translator, stmt->variable);
    if (stmt->wraps) {
        PUT(translator, "ls_note_overflow(ls_run_, %s, %" PRIu64 ");",
            translate_bare(translator, stmt->value->operands.items[0]),
            type_highest(stmt->value->target));
    }
    if (!translator->checked && stmt->value->kind == EXPR_VARIABLE &&
        stmt->value->variable == stmt->variable) {
        return;
    }
    if (!translator->checked && stmt->value->type.rank > 0) {
        PUT(translator, "ls_length_%s = %s;", name, translate_length(translator, stmt->value));
    }
    PUT(translator, "%s = %s;", name,
        translator->is_untidy[stmt->variable->id] ? translate_untidy(translator, stmt->value)
                                                  : translate_bare(translator, stmt->value));
}

static void translate_store(Translator *translator, const Stmt *stmt) {
    const char *value = translate_expr(translator, stmt->value);
    ls_type element = expr_narrow_type(stmt->place);
    if (stmt->op != OP_NONE) {
        value = translate_operation(translator, stmt->op, stmt->place->type.element,
                                    translate_expr(translator, stmt->place), value);
    }
    if (stmt->value->type.rank == 0) {
        value = narrowed(translator, element, value);
    }
    const char *target = translate_target(translator, stmt);
    value = c_unbracketed(translator->workspace, value);
    if (!translator->checked) {
        PUT(translator, "%s = %s;", target, value);
        return;
    }
    /* C leaves the order open, and the value's loads must come before the element counts as
     * written. */
    PUT(translator, "{");
    PUT(translator, "const %s ls_stored = %s;",
        element_c_type(translator, stmt->place->operands.items[0]->type), value);
    PUT(translator, "%s = ls_stored;", target);
    PUT(translator, "}");
}

static void translate_if(Translator *translator, const Stmt *stmt) {
    if (shortcut_append(translator, stmt)) {
        return;
    }
    PUT(translator, "if (%s) {", translate_bare(translator, stmt->value));
    translate_block(translator, &stmt->body);
    while (stmt->otherwise.count == 1 && stmt->otherwise.items[0]->kind == STMT_IF) {
        stmt = stmt->otherwise.items[0];
        PUT(translator, "} else if (%s) {", translate_bare(translator, stmt->value));
        translate_block(translator, &stmt->body);
    }
    if (stmt->otherwise.count > 0) {
        PUT(translator, "} else {");
        translate_block(translator, &stmt->otherwise);
    }
    PUT(translator, "}");
}

void put_for_heading(Translator *translator, const Stmt *loop) {
    const char *name = name_of(translator, loop->variable);
    const Expr *bound = loop->values.items[1];
    const char *start = translate_bare(translator, loop->values.items[0]);
    const char *stop = translate_expr(translator, bound);
    bool is_fixed = bound->kind == EXPR_CONSTANT ||
                    (bound->kind == EXPR_VARIABLE && bound->variable->kind == VARIABLE_ARGUMENT &&
                     !translator->is_given);
    if (!loop->variable->ascends) {
        PUT(translator, "for (int64_t %s = %s, ls_step_%s = %s,", name, start, name,
            translate_bare(translator, loop->values.items[2]));
        PUT(translator, "             ls_left_%s = ls_range_length(%s, %s, ls_step_%s);", name,
            name, stop, name);
        PUT(translator, "     ls_left_%s > 0; ls_left_%s--, %s = ls_add_int64(%s, ls_step_%s)) {",
            name, name, name, name, name);
    } else if (is_fixed) {
        PUT(translator, "for (int64_t %s = %s; %s < %s; %s++) {", name, start, name, stop, name);
    } else {
        PUT(translator, "for (int64_t %s = %s, ls_end_%s = %s; %s < ls_end_%s; %s++) {", name,
            start, name, stop, name, name, name);
    }
}

static void translate_loop(Translator *translator, const Stmt *loop) {
    if (shortcut_loop(translator, loop)) {
        return;
    }
    if (loop->kind == STMT_FOR) {
        put_for_heading(translator, loop);
    } else {
        PUT(translator, "while (%s) {", translate_bare(translator, loop->value));
    }
    if (translator->checked) {
        PUT(translator, "ls_step(ls_run_, %s);", place_of(translator, loop->position, "loop"));
    }
    watch_iteration(translator, loop);
    put_probe(&translator->writer, translator->spec, VISIT_ITERATION, loop->position);
    translate_block(translator, &loop->body);
    PUT(translator, "}");
    watch_loop_end(translator);
}

static void leave_with(Translator *translator, const char *error) {
    if (translator->checked || translator->buffer_count == 0) {
        PUT(translator, "return %s;", error);
    } else {
        PUT(translator, "ls_result = %s;", error);
        PUT(translator, "goto ls_release;");
    }
}

void put_reservation(Translator *translator, const char *reservation) {
    PUT(translator, "if (!%s) {", reservation);
    leave_with(translator, "LS_NO_MEMORY");
    PUT(translator, "}");
}

static void translate_fail(Translator *translator, const Stmt *stmt) {
    const char *at = translate_bare(translator, stmt->values.items[0]);
    const char *attempt = translate_bare(translator, stmt->values.items[1]);
    leave_with(translator, TEXT(translator,
                                translator->checked ? "(lockstep_error){%s, %s, %s, %s}"
                                                    : "ls_failure(%s, %s, %s, %s)",
                                c_string(translator->workspace, stmt->text),
                                c_origin(translator->workspace, stmt->position), at, attempt));
}

static void translate_return(Translator *translator, const Stmt *stmt) {
    if (stmt->values.count == 1) {
        PUT(translator, "return %s;", translate_bare(translator, stmt->values.items[0]));
        return;
    }
    for (int i = 0; i < stmt->values.count; i++) {
        PUT(translator, "*ls_result_%d = %s;", i,
            translate_bare(translator, stmt->values.items[i]));
    }
    PUT(translator, "return;");
}

static void translate_call_statement(Translator *translator, const Stmt *stmt) {
    if (stmt->results.count == 1) {
        PUT(translator, "%s = %s;", name_of(translator, stmt->results.items[0]),
            translate_call(translator, stmt->function, stmt->values, ""));
        return;
    }
    const char *results = "";
    for (int i = 0; i < stmt->results.count; i++) {
        results = TEXT(translator, "%s, &%s", results, name_of(translator, stmt->results.items[i]));
    }
    PUT(translator, "%s;", translate_call(translator, stmt->function, stmt->values, results));
}

static void translate_draw(Translator *translator, const Stmt *stmt) {
#define DRAW_ENUMERATOR_NAME(id, name, parameters, results) #id,
    static const char *const enumerators[] = {LS_DRAWS(DRAW_ENUMERATOR_NAME)};
    PUT(translator, "{");
    PUT(translator, "ls_value ls_in[%d] = {{0}}, ls_out[%d];", stmt->values.count + 1,
        stmt->results.count);
    for (int i = 0; i < stmt->values.count; i++) {
        const Expr *value = stmt->values.items[i];
        PUT(translator, "ls_in[%d].%s = %s;", i, value_member(value->type),
            translate_bare(translator, value));
    }
    PUT(translator, "ls_run_->draw(ls_run_, %s, %s, ls_in, ls_out);", enumerators[stmt->draw],
        type_facts(stmt->drawn_type)->enumerator);
    for (int i = 0; i < stmt->results.count; i++) {
        const Variable *result = stmt->results.items[i];
        PUT(translator, "%s = ls_out[%d].%s;", name_of(translator, result), i,
            value_member(result->type));
    }
    PUT(translator, "}");
}

static void translate_new(Translator *translator, const Stmt *stmt) {
    const char *name = name_of(translator, stmt->variable);
    const char *length = translate_bare(translator, stmt->value);
    const char *type = element_c_type(translator, stmt->variable->type);
    if (translator->checked) {
        PUT(translator, "%s = ls_zeros(ls_run_, %s, sizeof(%s));", name, length, type);
        watch_array(translator, stmt->variable);
        return;
    }
    int buffer = translator->next_buffer++;
    PUT(translator, "ls_length_%s = ls_max_int64(%s, 0);", name, length);
    put_reservation(translator,
                    TEXT(translator, "ls_reserve%s(&ls_buffers[%d], ls_length_%s, sizeof(%s))",
                         is_filled_at_once(translator, stmt) ? "" : "_zeros", buffer, name, type));
    PUT(translator, "%s = (%s *)ls_buffers[%d].data;", name, type, buffer);
}

/* Plain code needs an input's length only to copy it, when an output is the same buffer. */
static void copy_if_aliased(Translator *translator, const Variable *input, const char *length) {
    const char *name = name_of(translator, input);
    const char *is_aliased = "";
    for (int i = 0; i < translator->function->parameter_count; i++) {
        if (translator->arguments[i].aliases >> input->argument & 1) {
            is_aliased = TEXT(translator, "%s%s(const void *)%s == %s", is_aliased,
                              *is_aliased ? " || " : "", name, translator->names[i]);
        }
    }
    int buffer = translator->next_buffer++;
    PUT(translator, "if ((%s) && (%s) > 0) {", is_aliased, length);
    put_reservation(translator, TEXT(translator, "ls_reserve(&ls_buffers[%d], %s, sizeof *%s)",
                                     buffer, length, name));
    PUT(translator, "%s = (const %s *)memcpy(ls_buffers[%d].data, %s, (size_t)(%s) * sizeof *%s);",
        name, type_c_name(input->type.element), buffer, name, length, name);
    PUT(translator, "}");
}

static void translate_size(Translator *translator, const Stmt *stmt) {
    const char *name = name_of(translator, stmt->variable);
    const char *outer = translate_bare(translator, stmt->values.items[0]);
    const char *inner =
        stmt->values.count > 1 ? translate_bare(translator, stmt->values.items[1]) : NULL;
    ls_role role = translator->arguments[stmt->variable->argument].role;
    if (!translator->checked) {
        copy_if_aliased(translator, stmt->variable, outer);
    } else if (role == LS_IN || role == LS_INOUT) {
        const char *place = place_of(translator, stmt->position, stmt->variable->name);
        PUT(translator, "ls_fit(ls_run_, &%s, %s, %s);", name, outer, place);
        if (inner != NULL) {
            PUT(translator, "ls_fit_rows(ls_run_, %s, %s, %s);", name, inner, place);
        }
    } else if (inner != NULL) {
        PUT(translator, "%s = ls_size_rows(ls_run_, %s, %s);", name, outer, inner);
    } else {
        PUT(translator, "%s.length = ls_max_int64(%s, 0);", name, outer);
    }
}

static void translate_assert(Translator *translator, const Stmt *stmt) {
    PUT(translator, "if (!%s) {", translate_expr(translator, stmt->value));
    PUT(translator, "ls_give_up(ls_run_, LS_STOP_ASSERT, %s, 0, 0);",
        place_of(translator, stmt->position, stmt->text));
    PUT(translator, "}");
}

static void translate_jump(Translator *translator, const Stmt *stmt) {
    PUT(translator, "%s;", stmt->kind == STMT_BREAK ? "break" : "continue");
}

void translate_block(Translator *translator, const Block *block) {
    static void (*const translations[])(Translator *,
                                        const Stmt *) = {[STMT_ASSIGN] = translate_assign,
                                                         [STMT_STORE] = translate_store,
                                                         [STMT_IF] = translate_if,
                                                         [STMT_FOR] = translate_loop,
                                                         [STMT_WHILE] = translate_loop,
                                                         [STMT_BREAK] = translate_jump,
                                                         [STMT_CONTINUE] = translate_jump,
                                                         [STMT_FAIL] = translate_fail,
                                                         [STMT_ASSERT] = translate_assert,
                                                         [STMT_RETURN] = translate_return,
                                                         [STMT_CALL] = translate_call_statement,
                                                         [STMT_DRAW] = translate_draw,
                                                         [STMT_NEW] = translate_new,
                                                         [STMT_FOLD] = translate_fold,
                                                         [STMT_YIELD] = translate_yield,
                                                         [STMT_SIZE] = translate_size};
    for (int i = 0; i < block->count; i++) {
        put_probe(&translator->writer, translator->spec, VISIT_STATEMENT,
                  block->items[i]->position);
        translations[block->items[i]->kind](translator, block->items[i]);
    }
}
