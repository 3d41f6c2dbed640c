/* One walk both lists and plants. A node becomes a choice, made at run time, between its faults and
 * itself; only the last of these needs the choices of its parts, since one mutant runs at a time.
 */
#include "harness/drivers/mutate/mutants.h"

#include <limits.h>
#include <string.h>

#include "harness/drivers/mutate/faults.h"
#include "harness/drivers/mutate/spelling.h"
#include "specs/lang/probes.h"

const char mutants_prelude[] = "static int ls_mutant;\n"
                               "extern int " MUTANT_SWITCH
                               " __attribute__((alias(\"ls_mutant\"), visibility(\"default\")));\n";

typedef struct Planter {
    Workspace *workspace;
    Mutants mutants;
    bool is_listing;
    Position declarations[2]; /* where `args` starts and ends */
    const Function **copies;  /* of the shared functions, by id */

    /* Of the function in hand. */
    Mutants met;
    bool *is_assigned;
} Planter;

static bool is_same_fault(const Mutant *a, const Mutant *b) {
    return a->position.source == b->position.source && a->position.line == b->position.line &&
           a->position.column == b->position.column && strcmp(a->kind, b->kind) == 0;
}

static bool precedes(Position a, Position b) {
    return a.source == b.source && (a.line != b.line ? a.line < b.line : a.column < b.column);
}

/* Nodes may share a position, as the two sums of `a + b + c` do. They are then told apart by their
 * order. Returns the mutant's index, or -1 if it is none; a new one has no `change` yet. */
static int identify(Planter *planter, Position position, const char *kind) {
    /* The length of an argument is its declaration's code, which a definition only borrows. */
    if (precedes(planter->declarations[0], position) &&
        precedes(position, planter->declarations[1]))
        return -1;
    Mutant mutant = {position, kind, .is_chosen = true};
    int earlier = 0;
    for (int i = 0; i < planter->met.count; i++)
        earlier += is_same_fault(&planter->met.items[i], &mutant);
    APPEND(planter->workspace, planter->met, mutant);
    for (int i = 0; i < planter->mutants.count; i++)
        if (is_same_fault(&planter->mutants.items[i], &mutant) && earlier-- == 0)
            return i;
    APPEND(planter->workspace, planter->mutants, mutant);
    return planter->mutants.count - 1;
}

static void name_mutant(Planter *planter, int index, const char *before, const char *after) {
    Mutant *mutant = &planter->mutants.items[index];
    if (!mutant->change)
        mutant->change = workspace_format(planter->workspace, "%s -> %s", before, after);
}

/* A constant that is written as a test of the switch; see write_switch. NULL if it is not wanted.
 */
static const Expr *switch_for(const Planter *planter, int index) {
    const Mutant *mutant = &planter->mutants.items[index];
    if (planter->is_listing || !mutant->is_chosen)
        return NULL;
    Expr *test =
        expr_new(planter->workspace, EXPR_CONSTANT, scalar_type(LS_BOOL), mutant->position, NULL);
    test->literal =
        workspace_format(planter->workspace, "__builtin_expect(ls_mutant == %d, 0)", index + 1);
    return test;
}

static const char *write_switch(Probes *probes, const Expr *expr, const char *text) {
    (void)probes;
    return expr->kind == EXPR_CONSTANT && expr->type.element == LS_BOOL && expr->literal
               ? expr->literal
               : text;
}

/* expr_new would hold the choices against the limit on an expression's size. */
static const Expr *choose(Workspace *workspace, const Expr *test, const Expr *fault,
                          const Expr *otherwise) {
    const Expr *operands[] = {test, fault, otherwise};
    return copy_expr(workspace, &(Expr){EXPR_CHOICE, otherwise->type, otherwise->position,
                                        .operands = {operands, 3}});
}

static const Expr *plant_in_expr(Planter *planter, const Expr *expr) {
    Workspace *workspace = planter->workspace;
    Expr *planted = copy_expr(workspace, expr);
    for (int i = 0; i < expr->operands.count; i++)
        planted->operands.items[i] = plant_in_expr(planter, expr->operands.items[i]);
    const Expr *result = planted;
    /* An array or a place must stay what it is, so there the operand alone is chosen. */
    bool keeps_kind = expr->kind == EXPR_ELEMENT || expr->kind == EXPR_SLICE;
    ExprFaults faults = faults_of_expr(workspace, expr);
    for (int i = 0; i < faults.count; i++) {
        const Expr *fault = faults.items[i].expr;
        int index = identify(planter, expr->position, faults.items[i].kind);
        if (index < 0)
            continue;
        if (planter->is_listing)
            name_mutant(planter, index, spell_expr(workspace, expr), spell_expr(workspace, fault));
        const Expr *test = switch_for(planter, index);
        if (test && !keeps_kind)
            result = choose(workspace, test, fault, result);
        for (int k = 0; test && keeps_kind && k < expr->operands.count; k++)
            if (fault->operands.items[k] != expr->operands.items[k])
                planted->operands.items[k] =
                    choose(workspace, test, fault->operands.items[k], planted->operands.items[k]);
    }
    return result;
}

/* A first assignment is a declaration, which cannot be forgotten. */
static bool may_drop(Planter *planter, const Stmt *stmt) {
    bool is_update = stmt->variable && planter->is_assigned[stmt->variable->id];
    if (stmt->variable)
        planter->is_assigned[stmt->variable->id] = true;
    if (stmt->kind == STMT_ASSIGN && stmt->variable)
        return is_update && !stmt->variable->hidden;
    return stmt->kind == STMT_STORE || stmt->kind == STMT_FAIL || stmt->kind == STMT_BREAK ||
           stmt->kind == STMT_CONTINUE;
}

/* Returns false if the fault is in no expression. */
static bool plant_in_slot(Workspace *workspace, const Expr *test, Stmt *stmt, Stmt *fault,
                          Stmt *planted) {
    for (int i = 0; fault && i < slot_count(stmt); i++) {
        if (*slot_at(fault, i) != *slot_at(stmt, i)) {
            *slot_at(planted, i) =
                choose(workspace, test, *slot_at(fault, i), *slot_at(planted, i));
            return true;
        }
    }
    return false;
}

static Block plant_in_block(Planter *planter, const Block *block, bool is_guarded);

/* `is_alone`: it is all that an `if` holds, so dropping it is the fault `if False`. */
static Stmt *plant_in_statement(Planter *planter, Stmt *stmt, bool is_alone) {
    Workspace *workspace = planter->workspace;
    Stmt *planted = copy_statement_head(workspace, stmt);
    for (int i = 0; i < slot_count(stmt) && stmt->kind != STMT_NEW; i++)
        if (*slot_at(stmt, i))
            *slot_at(planted, i) = plant_in_expr(planter, *slot_at(stmt, i));
    Stmt *result = planted;
    StmtFaults faults = faults_of_statement(workspace, stmt, may_drop(planter, stmt) && !is_alone);
    for (int i = 0; i < faults.count; i++) {
        Stmt *fault = faults.items[i].stmt;
        int index = identify(planter, stmt->position, faults.items[i].kind);
        if (index < 0)
            continue;
        if (planter->is_listing)
            name_mutant(planter, index, spell_statement(workspace, stmt),
                        fault ? spell_statement(workspace, fault) : "pass");
        const Expr *test = switch_for(planter, index);
        if (!test || plant_in_slot(workspace, test, stmt, fault, planted))
            continue;
        Stmt *choice = stmt_new(workspace, STMT_IF, stmt->position);
        choice->value = test;
        if (fault)
            APPEND(workspace, choice->body, fault);
        APPEND(workspace, choice->otherwise, result);
        result = choice;
    }
    planted->body =
        plant_in_block(planter, &stmt->body, stmt->kind == STMT_IF && stmt->otherwise.count == 0);
    planted->otherwise = plant_in_block(planter, &stmt->otherwise, false);
    return result;
}

static Block plant_in_block(Planter *planter, const Block *block, bool is_guarded) {
    Block planted = {0};
    for (int i = 0; i < block->count; i++) {
        Stmt *stmt = plant_in_statement(planter, block->items[i], is_guarded && block->count == 1);
        APPEND(planter->workspace, planted, stmt);
    }
    return planted;
}

static const Function *plant_in_function(Planter *planter, const Function *function) {
    Workspace *workspace = planter->workspace;
    Function *copy = NEW(workspace, Function);
    *copy = *function;
    planter->met = (Mutants){0};
    planter->is_assigned =
        workspace_allocate(workspace, (size_t)function->variables.count + 1, sizeof(bool));
    memset(planter->is_assigned, true, (size_t)function->parameter_count);
    copy->body = plant_in_block(planter, &function->body, false);
    copy->callees.count = 0;
    for (int i = 0; i < function->callees.count; i++) {
        const Function *callee = function->callees.items[i];
        if (!planter->copies[callee->id])
            planter->copies[callee->id] = plant_in_function(planter, callee);
        APPEND(workspace, copy->callees, planter->copies[callee->id]);
    }
    return copy;
}

static void find_declarations(Planter *planter, const Source *source) {
    const Node *root = document_parse(planter->workspace, source);
    Position start = node_find(root, "args")->position;
    Position end = {source, INT_MAX, 0};
    for (int i = 0; i < root->keys.count; i++)
        if (precedes(start, root->keys.items[i]->position) &&
            precedes(root->keys.items[i]->position, end))
            end = root->keys.items[i]->position;
    planter->declarations[0] = start;
    planter->declarations[1] = end;
}

static const Spec *plant_in_spec(Planter *planter, const Spec *spec) {
    static Probes switches = {NULL, write_switch};
    Workspace *workspace = planter->workspace;
    planter->copies =
        workspace_allocate(workspace, (size_t)spec->function_count + 1, sizeof *planter->copies);
    find_declarations(planter, spec->sources.items[0]);
    Spec *copy = NEW(workspace, Spec);
    *copy = *spec;
    copy->probes = &switches;
    copy->specializations.count = 0;
    for (int i = 0; i < spec->specializations.count; i++) {
        const Specialization *kernel = &spec->specializations.items[i];
        Specialization bare = {kernel->symbol, kernel->position, kernel->types, kernel->arguments,
                               .definition = plant_in_function(planter, kernel->definition)};
        APPEND(workspace, copy->specializations, bare);
    }
    return copy;
}

/* From the last back, so that each is compared with names that have no number yet. */
static void number_namesakes(Workspace *workspace, Mutants mutants) {
    for (int i = mutants.count - 1; i > 0; i--) {
        Mutant *mutant = &mutants.items[i];
        int earlier = 0;
        for (int k = 0; k < i; k++)
            earlier += strcmp(mutants.items[k].change, mutant->change) == 0;
        if (earlier > 0)
            mutant->change = workspace_format(workspace, "%s (%d)", mutant->change, earlier + 1);
    }
}

static void attach_excuses(Workspace *workspace, const Node *excuses, Mutants mutants) {
    const char **changes =
        workspace_allocate(workspace, (size_t)mutants.count + 1, sizeof *changes);
    for (int i = 0; i < mutants.count; i++)
        changes[i] = mutants.items[i].change;
    for (int i = 0; i < excuses->keys.count; i++) {
        const Node *key = excuses->keys.items[i];
        int index = 0;
        while (index < mutants.count && strcmp(changes[index], key->text) != 0)
            index++;
        if (index == mutants.count)
            reject(workspace, key->position, "the definition has no such mutant%s",
                   suggest(workspace, key->text, changes, mutants.count));
        mutants.items[index].excuse = excuses->children.items[i]->text;
    }
}

Mutants list_mutants(Workspace *workspace, const Spec *spec) {
    Planter planter = {workspace, .is_listing = true};
    plant_in_spec(&planter, spec);
    number_namesakes(workspace, planter.mutants);
    if (spec->equivalents)
        attach_excuses(workspace, spec->equivalents, planter.mutants);
    return planter.mutants;
}

const Spec *plant_mutants(Workspace *workspace, const Spec *spec, Mutants mutants) {
    return plant_in_spec(&(Planter){workspace, .mutants = mutants}, spec);
}
