/* A spec's blocks and declared lengths, each checked as a function of the kernel's arguments. */
#include <string.h>

#include "specs/lang/checker.h"

static void start(Checker *checker, Workspace *workspace, Callables *callables,
                  const Signature *signature, Section section) {
    Function *function = NEW(workspace, Function);
    function->parameter_count = signature->count;
    *checker = (Checker){.workspace = workspace,
                         .callables = callables,
                         .signature = signature,
                         .section = section,
                         .function = function,
                         .retypings = NEW(workspace, Retypings),
                         .block = &function->body};
    for (int i = 0; i < signature->types.count; i++) {
        Binding *binding = scope_add(checker, signature->types.items[i].name, NULL);
        binding->type = signature->types.items[i].type;
        binding->assigned = true;
    }
    for (int i = 0; i < signature->count; i++) {
        const ls_argument *argument = &signature->arguments[i];
        Type type = argument->rank > 0 ? (Type){argument->type, argument->rank}
                                       : scalar_type(argument->type);
        Variable *variable = variable_new(workspace, function, argument->name, type);
        variable->kind = VARIABLE_ARGUMENT;
        variable->argument = i;
        variable->narrow = argument->type;
        variable->written = section == SECTION_DEFINITION && argument->role != LS_IN;
        scope_add(checker, argument->name, variable)->assigned =
            section != SECTION_GIVEN && (section != SECTION_INPUTS || !is_output(argument));
    }
    checker->argument_scope = checker->scope;
}

typedef struct RoutineCheck {
    Callables *callables;
    const Signature *signature;
    Section section;
    const Syntax *block;
    Retypings retypings;
    const Function *result;
} RoutineCheck;

static void check_once(Workspace *workspace, void *data) {
    RoutineCheck *routine = data;
    const Signature *signature = routine->signature;
    const Syntax *block = routine->block;
    Section section = routine->section;
    Checker checker;
    start(&checker, workspace, routine->callables, signature, section);
    checker.retypings = &routine->retypings;
    checker.never_stores = !assigns(block, NULL);
    (section == SECTION_DEFINITION ? check_definition : check_block)(&checker, block);
    for (const Binding *binding = checker.argument_scope; binding != NULL;
         binding = binding->outer) {
        if (section == SECTION_GIVEN && !binding->assigned &&
            !is_output(&signature->arguments[binding->variable->argument])) {
            REJECT(&checker, block, "`given` must set `%s`, on every path", binding->name);
        }
    }
    for (int i = 0; i < checker.function->body.count; i++) {
        APPEND(workspace, checker.prologue, checker.function->body.items[i]);
    }
    checker.function->body = checker.prologue;
    routine->result = checker.function;
}

const Function *check_routine(Workspace *workspace, Callables *callables,
                              const Signature *signature, Section section, const Syntax *block) {
    RoutineCheck routine = {callables, signature, section, .block = block};
    check_until_settled(workspace, callables, &routine.retypings, check_once, &routine);
    return routine.result;
}

static const Function *returning(Checker *checker, const Expr *value) {
    Stmt *stmt = append(checker, STMT_RETURN, value->position);
    APPEND(checker->workspace, stmt->values, value);
    APPEND(checker->workspace, checker->function->results, value->type);
    return checker->function;
}

const Function *check_predicate(Workspace *workspace, Callables *callables,
                                const Signature *signature, const Syntax *condition) {
    Checker checker;
    start(&checker, workspace, callables, signature, SECTION_INPUTS);
    return returning(&checker, check_condition(&checker, condition));
}

static bool mentions(const Syntax *syntax, const char *name) {
    if (syntax == NULL) {
        return false;
    }
    bool found = syntax->kind == SYNTAX_NAME && strcmp(syntax->text, name) == 0;
    for (int i = 0; i < syntax->parts.count && !found; i++) {
        found = mentions(syntax->parts.items[i], name);
    }
    return found;
}

static void add_position(Checker *checker, const Syntax *rule, const char *name, bool is_visible) {
    Variable *variable =
        variable_new(checker->workspace, checker->function, name, scalar_type(LS_INT64));
    checker->function->parameter_count++;
    variable->hidden = !is_visible || !mentions(rule, name);
    if (variable->hidden) {
        return;
    }
    if (scope_find(checker, name) != NULL) {
        REJECT(checker, rule, "here `%s` is the element's position, so rename the other `%s`", name,
               name);
    }
    scope_add(checker, name, variable)->assigned = true;
}

const Function *check_element_rule(Workspace *workspace, Callables *callables,
                                   const Signature *signature, int output, const Syntax *rule,
                                   ls_type result) {
    if (rule == NULL) {
        return NULL;
    }
    Checker checker;
    start(&checker, workspace, callables, signature, SECTION_ENSURES);
    add_position(&checker, rule, "i", true);
    add_position(&checker, rule, "row", signature->arguments[output].rank == 2);
    return returning(&checker, result == LS_BOOL ? check_condition(&checker, rule)
                                                 : convert(&checker, check_scalar(&checker, rule),
                                                           scalar_type(result)));
}

typedef enum Sizing {
    UNSEEN,
    SIZING,
    SIZED
} Sizing;

/* An input is cut to its length before another's length reads it. */
static void size_argument(Checker *checker, int argument, Sizing *sizing) {
    const Declaration *declarations = checker->signature->declarations;
    const Declaration *declared = &declarations[argument];
    if (declared->lengths[0] == NULL || sizing[argument] == SIZED) {
        return;
    }
    if (sizing[argument] == SIZING) {
        REJECT(checker, declared->lengths[0], "the length of `%s` depends on itself",
               declared->name);
    }
    sizing[argument] = SIZING;
    for (int other = 0; other < checker->signature->count; other++) {
        if (mentions(declared->lengths[0], declarations[other].name) ||
            mentions(declared->lengths[1], declarations[other].name)) {
            size_argument(checker, other, sizing);
        }
    }
    ExprList lengths = {0};
    for (int dimension = 0; dimension < 2 && declared->lengths[dimension] != NULL; dimension++) {
        const Expr *length = check_declared_length(checker, argument, dimension);
        APPEND(checker->workspace, lengths, length);
    }
    Stmt *stmt = append(checker, STMT_SIZE, declared->lengths[0]->position);
    stmt->variable = checker->function->variables.items[argument];
    stmt->values = lengths;
    sizing[argument] = SIZED;
}

const Function *check_sizes(Workspace *workspace, Callables *callables, const Signature *signature,
                            Section section, uint32_t arguments) {
    Checker checker;
    start(&checker, workspace, callables, signature, section);
    Sizing sizing[LS_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < signature->count; i++) {
        sizing[i] = arguments >> i & 1 ? UNSEEN : SIZED;
    }
    for (int i = 0; i < signature->count; i++) {
        size_argument(&checker, i, sizing);
    }
    return checker.function;
}

static Signature signature_of(Workspace *workspace, const ls_specialization *specialization,
                              int argument_count) {
    Signature signature = {.arguments = specialization->arguments, .count = argument_count};
    char *rest = workspace_format(workspace, "%s", specialization->types);
    for (const char *name; (name = strtok_r(NULL, "=, ", &rest)) != NULL;) {
        TypeBinding binding = {.name = name};
        (void)type_from_name(strtok_r(NULL, "=, ", &rest), &binding.type);
        APPEND(workspace, signature.types, binding);
    }
    return signature;
}

const Function *definition_compile(Workspace *workspace, const Node *code,
                                   const ls_specialization *specialization, int argument_count) {
    Callables callables = {0};
    Signature signature = signature_of(workspace, specialization, argument_count);
    const Syntax *definition = parse_definition(workspace, &callables, code);
    return check_routine(workspace, &callables, &signature, SECTION_DEFINITION, definition);
}

const Function *condition_compile(Workspace *workspace, const Node *condition,
                                  const Node *functions, const ls_specialization *specialization,
                                  int argument_count) {
    Callables callables = {0};
    Signature signature = signature_of(workspace, specialization, argument_count);
    if (functions != NULL) {
        add_functions(workspace, &callables, functions);
    }
    return check_predicate(workspace, &callables, &signature,
                           parse_expression(workspace, condition));
}
