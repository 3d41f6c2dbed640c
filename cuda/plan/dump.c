/* The steps of a plan as text, each with its line and the stages that run it. */
#include "cuda/plan/explain.h"
#include "specs/lang/types.h"

#define FORMAT(...) workspace_format(workspace, __VA_ARGS__)

static const char *spell(Workspace *workspace, const Expr *expr);

static const char *spell_variable(Workspace *workspace, const Variable *variable) {
    return variable->hidden ? FORMAT("%s.%d", variable->name, variable->id) : variable->name;
}

static const char *spell_all(Workspace *workspace, const ExprList *values, int from,
                             const char *between) {
    const char *text = "";
    for (int i = from; i < values->count; i++) {
        text = FORMAT("%s%s%s", text, i > from ? between : "", spell(workspace, values->items[i]));
    }
    return text;
}

static const char *spell(Workspace *workspace, const Expr *expr) {
    const char *name = operator_facts(expr->op)->spelling;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return type_is_float(expr->type.element)
                   ? FORMAT("%g", value_to_double(expr->type.element, expr->value))
                   : FORMAT("%lld", (long long)expr->value.i);
    case EXPR_VARIABLE:
        return spell_variable(workspace, expr->variable);
    case EXPR_ELEMENT:
    case EXPR_SLICE:
        return FORMAT("%s[%s]", spell(workspace, expr->operands.items[0]),
                      spell_all(workspace, &expr->operands, 1, ":"));
    case EXPR_BINARY:
        if (operator_facts(expr->op)->binds != BINDS_CALL) {
            return FORMAT("(%s)", spell_all(workspace, &expr->operands, 0, FORMAT(" %s ", name)));
        }
        break;
    case EXPR_UNARY:
    case EXPR_TERNARY:
        break;
    case EXPR_LENGTH:
        name = "len";
        break;
    case EXPR_CHOICE:
        name = "choose";
        break;
    case EXPR_CAST:
        name = type_name(expr->target);
        break;
    case EXPR_CALL:
        name = expr->function->name;
        break;
    }
    return FORMAT("%s(%s)", name, spell_all(workspace, &expr->operands, 0, ", "));
}

static const char *spell_step(Workspace *workspace, const Step *step) {
    const char *targets = "";
    for (int i = 0; i < step->targets.count; i++) {
        targets = FORMAT("%s%s%s", targets, i > 0 ? ", " : "",
                         spell_variable(workspace, step->targets.items[i]));
    }
    const char *values = spell_all(workspace, &step->values, 0, ", ");
    switch (step->kind) {
    case STEP_ASSIGN:
        return FORMAT("%s = %s", targets, values);
    case STEP_CALL:
        return FORMAT("%s = %s(%s)", targets, step->function->name, values);
    case STEP_STORE:
        return FORMAT("%s %s= %s", spell(workspace, step->values.items[0]),
                      operator_facts(step->op)->spelling, spell(workspace, step->values.items[1]));
    case STEP_FOR:
        return FORMAT("for %s in range(%s)", targets, values);
    case STEP_SPACE:
        return FORMAT("parallel %s below %s", spell_variable(workspace, step->inner->rank), values);
    case STEP_FETCH:
        return step->stage->number > 0 ? FORMAT("%s = from stage %d", targets, step->stage->number)
                                       : FORMAT("%s is never needed", targets);
    case STEP_IF:
        return FORMAT("if %s", values);
    case STEP_WHILE:
        return FORMAT("while %s", values);
    case STEP_FAIL:
        return FORMAT("fail %s", values);
    case STEP_YIELD:
        return FORMAT("yield %s", values);
    case STEP_TEMP:
        return FORMAT("%s = temp(%s)", targets, values);
    case STEP_START_SORT:
    case STEP_PUT:
    case STEP_END_SORT:
        return FORMAT("%s = sort(%s)", targets, values);
    case STEP_BREAK:
    case STEP_CONTINUE:
    case STEP_RETURN: /* never in a definition */
        break;
    }
    return step->kind == STEP_BREAK ? "break" : "continue";
}

const char *explain_steps(Workspace *workspace, const Specialization *kernel) {
    const ParallelPlan *plan = plan_definition(workspace, kernel);
    const char *text = FORMAT("%s:\n  line  stages      step\n", kernel->symbol);
    for (int i = 1; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        int indent = 0;
        for (const Step *around = step->parent; around->parent != NULL; around = around->parent) {
            indent += 2;
        }
        if (step_is_otherwise(step) && step == step->parent->otherwise.items[0]) {
            text = FORMAT("%s%*selse\n", text, 18 + indent, "");
        }
        const char *stages = "";
        for (int k = 0; k < plan->schedule.count; k++) {
            stages =
                plan->schedule.items[k]->kept.steps[i] ? FORMAT("%s%d ", stages, k + 1) : stages;
        }
        text = FORMAT("%s  %4d  %-12s%*s%s\n", text, step->position.line, stages, indent, "",
                      spell_step(workspace, step));
    }
    return FORMAT("%s%s", text, describe_stages(workspace, plan));
}
