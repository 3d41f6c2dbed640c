/* A spec's blocks and declared lengths, each checked as a function of the kernel's arguments. */
#include <string.h>

#include "specs/lang/checker.h"

static bool is_output(const ls_argument *argument) {
    return argument->role == LS_OUT || argument->role == LS_SCRATCH;
}

static void start(Checker *checker, Workspace *workspace, Library *library,
                  const Signature *signature, Context context) {
    Function *function = NEW(workspace, Function);
    function->parameter_count = signature->count;
    *checker = (Checker){.workspace = workspace,
                         .library = library,
                         .signature = signature,
                         .context = context,
                         .function = function,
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
        variable->written = context == CONTEXT_DEFINITION && argument->role != LS_IN;
        scope_add(checker, argument->name, variable)->assigned =
            context != CONTEXT_GIVEN && (context != CONTEXT_INPUTS || !is_output(argument));
    }
    checker->argument_scope = checker->scope;
}

const Function *check_routine(Workspace *workspace, Library *library, const Signature *signature,
                              Context context, const Syntax *block) {
    Checker checker;
    start(&checker, workspace, library, signature, context);
    check_block(&checker, block);
    for (const Binding *binding = checker.argument_scope; binding != NULL;
         binding = binding->outer) {
        if (context == CONTEXT_GIVEN && !binding->assigned &&
            !is_output(&signature->arguments[binding->variable->argument])) {
            REJECT(&checker, block, "`given` must set `%s`, on every path", binding->name);
        }
    }
    for (int i = 0; i < checker.function->body.count; i++) {
        APPEND(workspace, checker.prologue, checker.function->body.items[i]);
    }
    checker.function->body = checker.prologue;
    return checker.function;
}

const Function *check_predicate(Workspace *workspace, Library *library, const Signature *signature,
                                const Syntax *condition) {
    Checker checker;
    start(&checker, workspace, library, signature, CONTEXT_INPUTS);
    const Expr *value = check_condition(&checker, condition);
    Stmt *stmt = append(&checker, STMT_RETURN, condition->position);
    APPEND(workspace, stmt->values, value);
    APPEND(workspace, checker.function->results, value->type);
    return checker.function;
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

typedef enum Progress {
    UNSEEN,
    SIZING,
    SIZED
} Progress;

/* An input is cut to its length before another's length reads it. */
static void size_argument(Checker *checker, int argument, Progress *progress) {
    const Declaration *declarations = checker->signature->declarations;
    const Declaration *declared = &declarations[argument];
    if (declared->lengths[0] == NULL || progress[argument] == SIZED) {
        return;
    }
    if (progress[argument] == SIZING) {
        REJECT(checker, declared->lengths[0], "the length of `%s` depends on itself",
               declared->name);
    }
    progress[argument] = SIZING;
    for (int other = 0; other < checker->signature->count; other++) {
        if (mentions(declared->lengths[0], declarations[other].name) ||
            mentions(declared->lengths[1], declarations[other].name)) {
            size_argument(checker, other, progress);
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
    progress[argument] = SIZED;
}

const Function *check_sizes(Workspace *workspace, Library *library, const Signature *signature,
                            bool of_outputs) {
    Checker checker;
    start(&checker, workspace, library, signature, CONTEXT_INPUTS);
    Progress progress[LS_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < signature->count; i++) {
        progress[i] = is_output(&signature->arguments[i]) == of_outputs ? UNSEEN : SIZED;
    }
    for (int i = 0; i < signature->count; i++) {
        size_argument(&checker, i, progress);
    }
    return checker.function;
}

const Function *condition_compile(Workspace *workspace, const Node *condition,
                                  const Node *functions, const ls_specialization *specialization,
                                  int argument_count) {
    Library library = {0};
    Signature signature = {.arguments = specialization->arguments, .count = argument_count};
    char *rest = workspace_format(workspace, "%s", specialization->types);
    for (const char *name; (name = strtok_r(NULL, "=, ", &rest)) != NULL;) {
        TypeBinding binding = {.name = name};
        (void)type_from_name(strtok_r(NULL, "=, ", &rest), &binding.type);
        APPEND(workspace, signature.types, binding);
    }
    if (functions != NULL) {
        library_add(workspace, &library, functions);
    }
    return check_predicate(workspace, &library, &signature, parse_expression(workspace, condition));
}
