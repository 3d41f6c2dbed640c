/* Calls to shared functions. A function is checked once for each set of types that it is given. */
#include <string.h>

#include "specs/lang/checker.h"

enum {
    DEEPEST_CALLS = 16,
    MOST_FUNCTIONS = 4096
};

static int parameter_count(const Syntax *def) {
    return def->parts.count - 1;
}

static int find_parameter(Checker *checker, const Syntax *keyword, const Syntax *def) {
    LIST(const char *) names = {0};
    for (int i = 0; i < parameter_count(def); i++) {
        if (strcmp(def->parts.items[i]->text, keyword->text) == 0) {
            return i;
        }
        APPEND(checker->workspace, names, def->parts.items[i]->text);
    }
    REJECT(checker, keyword, "`%s` has no parameter `%s`%s", def->text, keyword->text,
           suggest(checker->workspace, keyword->text, names.items, names.count));
}

const Syntax **match_arguments(Checker *checker, const Syntax *call, const Syntax *def) {
    int count = parameter_count(def);
    const Syntax **matched = workspace_allocate(checker->workspace, (size_t)count, sizeof(void *));
    bool after_keyword = false;
    for (int i = 0; i < call->parts.count; i++) {
        const Syntax *argument = call->parts.items[i];
        int parameter = i;
        if (argument->kind == SYNTAX_KEYWORD) {
            parameter = find_parameter(checker, argument, def);
            argument = argument->parts.items[0];
            after_keyword = true;
        } else if (after_keyword) {
            REJECT(checker, argument, "this argument needs a name, as it follows one that has one");
        } else if (i >= count) {
            REJECT(checker, argument, "too many arguments: `%s` takes %d", def->text, count);
        }
        if (matched[parameter] != NULL) {
            REJECT(checker, argument, "`%s` is given twice", def->parts.items[parameter]->text);
        }
        matched[parameter] = argument;
    }
    for (int i = 0; i < count; i++) {
        if (matched[i] == NULL && def->parts.items[i]->parts.items[0] == NULL) {
            REJECT(checker, call, "`%s` needs `%s`", def->text, def->parts.items[i]->text);
        }
    }
    return matched;
}

const Syntax **match_builtin(Checker *checker, const Syntax *call, const char *parameters) {
    return match_arguments(checker, call,
                           parse_parameters(checker->workspace, call->text, parameters));
}

static const Syntax *find_def(const Callables *callables, const char *name) {
    for (int i = 0; i < callables->defs.count; i++) {
        if (strcmp(callables->defs.items[i]->text, name) == 0) {
            return callables->defs.items[i];
        }
    }
    return NULL;
}

bool calls_builtin(const Checker *checker, const Syntax *syntax, const char *name) {
    return syntax->kind == SYNTAX_CALL && strcmp(syntax->text, name) == 0 &&
           find_def(checker->callables, name) == NULL;
}

/* A default is checked anew at each call, so one that called a function could go on for ever. */
static void expect_constant(Workspace *workspace, const Syntax *syntax) {
    if (syntax != NULL && syntax->kind == SYNTAX_CALL && !is_builtin(syntax->text)) {
        reject(workspace, syntax->position, "a default is a constant, so it cannot call `%s`",
               syntax->text);
    }
    for (int i = 0; syntax != NULL && i < syntax->parts.count; i++) {
        expect_constant(workspace, syntax->parts.items[i]);
    }
}

void add_function(Workspace *workspace, Callables *callables, const Syntax *def) {
    if (def->kind != SYNTAX_DEF) {
        reject(workspace, def->position, "`functions` holds only `def`s");
    }
    const Syntax *earlier = find_def(callables, def->text);
    if (earlier != NULL) {
        reject(workspace, def->position, "`%s` is already defined, at %s:%d", def->text,
               earlier->position.source->path, earlier->position.line);
    }
    if (is_builtin(def->text)) {
        reject(workspace, def->position, "`%s` is built in; choose another name", def->text);
    }
    if (callables->defs.count == MOST_FUNCTIONS || parameter_count(def) > LS_MAX_ARGUMENTS) {
        reject(workspace, def->position, "a spec has at most %d functions, of %d parameters",
               MOST_FUNCTIONS, LS_MAX_ARGUMENTS);
    }
    for (int k = 0; k < parameter_count(def); k++) {
        expect_constant(workspace, def->parts.items[k]);
    }
    APPEND(workspace, callables->defs, def);
}

void add_functions(Workspace *workspace, Callables *callables, const Node *code) {
    const Syntax *block = parse_block(workspace, code);
    for (int i = 0; i < block->parts.count; i++) {
        add_function(workspace, callables, block->parts.items[i]);
    }
}

/* A value, or else a type. */
typedef struct Actual {
    const Expr *value;
    ls_type type;
} Actual;

typedef struct BodyCheck {
    const Checker *caller;
    Instance *instance;
    const Actual *actuals;
    Retypings retypings;
} BodyCheck;

static void check_body(Workspace *workspace, void *data) {
    BodyCheck *body = data;
    const Checker *caller = body->caller;
    const Actual *actuals = body->actuals;
    const Syntax *def = body->instance->def;
    Function *function = body->instance->function;
    *function = (Function){.name = def->text, .id = function->id};
    Checker checker = {.workspace = workspace,
                       .callables = caller->callables,
                       .retypings = &body->retypings,
                       .section = SECTION_FUNCTION,
                       .function = function,
                       .block = &function->body,
                       .call_depth = caller->call_depth + 1};
    for (int i = 0; i < parameter_count(def); i++) {
        const Syntax *parameter = def->parts.items[i];
        if (scope_find(&checker, parameter->text) != NULL) {
            REJECT(&checker, parameter, "two parameters are called `%s`", parameter->text);
        }
        Binding *binding = scope_add(&checker, parameter->text, NULL);
        binding->type = actuals[i].type;
        binding->assigned = true;
        if (actuals[i].value != NULL) {
            binding->variable =
                variable_new(checker.workspace, function, parameter->text, actuals[i].value->type);
            binding->variable->kind = VARIABLE_PARAMETER;
            binding->variable->borrowed = true;
            function->parameter_count++;
        }
    }
    check_block(&checker, def->parts.items[parameter_count(def)]);
    if (!checker.unreachable || function->results.count == 0) {
        REJECT(&checker, def, "`%s` must end in `return` on every path", def->text);
    }
}

static const Function *instantiate(Checker *checker, const Syntax *call, const Syntax *def,
                                   const Actual *actuals) {
    Workspace *workspace = checker->workspace;
    Callables *callables = checker->callables;
    char *key = workspace_allocate(workspace, (size_t)parameter_count(def) + 1, 1);
    for (int i = 0; i < parameter_count(def); i++) {
        Type type = actuals[i].value != NULL ? actuals[i].value->type : (Type){actuals[i].type, 3};
        key[i] = (char)(1 + 4 * type.element + type.rank);
    }
    for (int i = 0; i < callables->instances.count; i++) {
        const Instance *instance = callables->instances.items[i];
        if (instance->def == def && !instance->finished) {
            REJECT(checker, call, "`%s` calls itself; functions do not recurse", def->text);
        }
        if (instance->def == def && strcmp(instance->key, key) == 0) {
            return instance->function;
        }
    }
    if (checker->call_depth == DEEPEST_CALLS || callables->instances.count == MOST_FUNCTIONS) {
        REJECT(checker, call, "calls nest at most %d deep, and reach at most %d typed functions",
               DEEPEST_CALLS, MOST_FUNCTIONS);
    }
    Instance *instance = NEW(workspace, Instance);
    *instance = (Instance){.def = def, .key = key, .function = NEW(workspace, Function)};
    instance->function->id = callables->instances.count;
    APPEND(workspace, callables->instances, instance);
    BodyCheck body = {checker, instance, .actuals = actuals};
    check_until_settled(workspace, callables, &body.retypings, check_body, &body);
    instance->finished = true;
    return instance->function;
}

static Actual check_actual(Checker *checker, const Syntax *argument, const Syntax *parameter) {
    Binding *scope = checker->scope;
    if (argument == NULL) {
        argument = parameter->parts.items[0];
        checker->scope = NULL; /* a default is a constant */
    }
    Actual actual = {NULL, LS_INT64};
    if (!names_type(checker, argument, &actual.type)) {
        actual.value = check_expr(checker, argument);
    }
    checker->scope = scope;
    return actual;
}

static void inherit_effects(Checker *checker, const Syntax *call, const Function *callee) {
    Function *caller = checker->function;
    if (callee->draws && checker->section != SECTION_GIVEN &&
        checker->section != SECTION_FUNCTION) {
        REJECT(checker, call, "`%s` draws, so it belongs in `given`", callee->name);
    }
    if (callee->host_reason != NULL) {
        require_host(checker, call->position,
                     workspace_format(checker->workspace, "calls `%s`, which %s", callee->name,
                                      callee->host_reason));
    }
    caller->draws |= callee->draws;
    caller->loops |= callee->loops;
    caller->measures |= callee->measures;
    APPEND(checker->workspace, caller->callees, callee);
}

/* A definition has only pointers, so it hands a length to a function that will ask for one. */
static const Expr *pass_from_definition(Checker *checker, const Expr *array,
                                        const Function *callee) {
    if (!callee->measures || array->kind == EXPR_SLICE) {
        return array;
    }
    if (array->type.rank > 1) {
        REJECT(checker, array, "`%s` takes lengths, so a definition cannot pass it a table",
               callee->name);
    }
    return whole_slice(checker, array);
}

static ExprList call_function(Checker *checker, const Syntax *call, const Syntax *def) {
    Workspace *workspace = checker->workspace;
    const Syntax **arguments = match_arguments(checker, call, def);
    Actual actuals[LS_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < parameter_count(def); i++) {
        actuals[i] = check_actual(checker, arguments[i], def->parts.items[i]);
    }
    const Function *callee = instantiate(checker, call, def, actuals);
    inherit_effects(checker, call, callee);

    const Expr *values[LS_MAX_ARGUMENTS + 1] = {0};
    bool is_statement =
        callee->draws || callee->results.count > 1 || callee->results.items[0].rank > 0;
    bool passes_array = false;
    for (int i = 0, count = 0; i < parameter_count(def); i++) {
        const Expr *value = actuals[i].value;
        if (value == NULL) {
            continue;
        }
        passes_array |= value->type.rank > 0;
        if (value->type.rank > 0 && checker->section == SECTION_DEFINITION) {
            is_statement |= expr_base(value)->written;
            value = pass_from_definition(checker, value, callee);
        }
        values[count++] = value;
    }
    Expr *expr = expr_new(workspace, EXPR_CALL, callee->results.items[0], call->position, values);
    expr->function = callee;
    ExprList results = {0};
    if (!is_statement) {
        APPEND(workspace, results, expr);
        return results;
    }
    Stmt *stmt = append(checker, STMT_CALL, call->position);
    stmt->function = callee;
    stmt->values = expr->operands;
    for (int i = 0; i < callee->results.count; i++) {
        Variable *result =
            hidden_variable(checker, "result", callee->results.items[i], call->position);
        result->borrowed = passes_array;
        APPEND(workspace, stmt->results, result);
        APPEND(workspace, results, expr_variable(workspace, result, call->position));
    }
    return results;
}

ExprList check_call(Checker *checker, const Syntax *call) {
    const Syntax *def = find_def(checker->callables, call->text);
    if (def != NULL) {
        return call_function(checker, call, def);
    }
    ExprList results = check_builtin(checker, call);
    if (results.count == 0) {
        reject_unknown_name(checker, call);
    }
    return results;
}
