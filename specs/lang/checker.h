/* The checker turns syntax into the typed tree, once for each specialization.
 *
 * Checking an expression may append statements to the current block: that is how folds, draws and
 * new arrays leave expressions. This header is private to the front end. */
#ifndef LOCKSTEP_LANG_CHECKER_H
#define LOCKSTEP_LANG_CHECKER_H

#include "specs/lang/spec.h"
#include "specs/lang/syntax.h"
#include "specs/lang/types.h"

typedef enum Context {
    CONTEXT_GIVEN,
    CONTEXT_INPUTS, /* requires, lengths and conditions: they see no outputs */
    CONTEXT_DEFINITION,
    CONTEXT_ENSURES,
    CONTEXT_FUNCTION
} Context;

/* What a name means: a variable, or else a type. */
typedef struct Binding Binding;
struct Binding {
    Binding *outer;
    const char *name;
    Variable *variable;
    ls_type type;
    bool assigned; /* on every path to here */
    bool is_loop_variable;
};

typedef struct TypeBinding {
    const char *name;
    ls_type type;
} TypeBinding;

/* One specialization's arguments. */
typedef struct Signature {
    LIST(TypeBinding) types;
    const Declaration *declarations; /* NULL if the lengths are not known */
    const ls_argument *arguments;
    int count;
} Signature;

typedef struct Instance {
    const Syntax *def;
    const char *key; /* the types that it was called with */
    Function *function;
    bool finished;
} Instance;

/* The functions that a spec can call, and what has been made of them. */
typedef struct Library {
    LIST(const Syntax *) defs;
    LIST(Instance *) instances;
    long work;
} Library;

typedef struct Checker {
    Workspace *workspace;
    Library *library;
    const Signature *signature;
    Context context;
    Function *function;
    Block *block;
    Block prologue; /* runs before the body */
    Binding *scope;
    Binding *argument_scope;
    LIST(Binding *) trail; /* bindings in the order in which they became assigned */
    Variable *olds[LS_MAX_ARGUMENTS];
    bool unreachable;
    bool loop_breaks;
    int loop_depth;
    int call_depth;
    int length_depth;
} Checker;

#define REJECT(checker, where, ...) reject((checker)->workspace, (where)->position, __VA_ARGS__)

/* check_scope.c */
Binding *scope_find(const Checker *checker, const char *name);
Binding *scope_add(Checker *checker, const char *name, Variable *variable);
void scope_mark_assigned(Checker *checker, Binding *binding);
/* Forgets the assignments made since the trail was `length` long. */
void scope_rewind(Checker *checker, int length);
bool names_type(const Checker *checker, const Syntax *syntax, ls_type *type);
ls_type check_type(const Checker *checker, const Syntax *syntax);
_Noreturn void reject_unknown_name(const Checker *checker, const Syntax *syntax);
void count_work(Checker *checker, Position position);
Stmt *append(Checker *checker, StmtKind kind, Position position);
Variable *hidden_variable(Checker *checker, const char *name, Type type, Position position);
void append_assignment(Checker *checker, Variable *variable, const Expr *value);
/* Evaluates `value` here, and gives an expression for the result. */
const Expr *hold(Checker *checker, const char *name, const Expr *value);
/* Notes something that only the harness's code may do. */
void require_host(Checker *checker, Position position, const char *action);

/* check_expr.c */
const Expr *check_expr(Checker *checker, const Syntax *syntax);
const Expr *check_scalar(Checker *checker, const Syntax *syntax);
const Expr *check_integer(Checker *checker, const Syntax *syntax);
const Expr *check_condition(Checker *checker, const Syntax *syntax);

/* check_number.c */
const Expr *check_number(Checker *checker, const Syntax *syntax, bool negated);
const Expr *literal_float(Checker *checker, const char *spelling, Position position);
/* `value` as `type`, if it is a literal that fits or a bool going to int64; else unchanged. */
const Expr *adapt(Checker *checker, const Expr *value, Type type);
void unify(Checker *checker, const Expr **left, const Expr **right, Position position);
const Expr *check_operation(Checker *checker, Operator op, const Expr *left, const Expr *right,
                            Position position);
const Expr *to_number(Checker *checker, const Expr *value);
const Expr *to_truth(Checker *checker, const Expr *value);
/* `value`, ready to be stored in an element or an argument of the given type. */
const Expr *to_storable(Checker *checker, const Expr *value, ls_type element);

/* check_array.c */
const Expr *check_array(Checker *checker, const Syntax *syntax);
const Expr *check_place(Checker *checker, const Syntax *index);
const Expr *check_slice(Checker *checker, const Syntax *slice);
const Expr *check_list(Checker *checker, const Syntax *list);
const Expr *check_old(Checker *checker, const Syntax *name);
const Expr *check_declared_length(Checker *checker, int argument, int dimension);
const Expr *measure(Checker *checker, const Expr *array);
const Expr *whole_slice(Checker *checker, const Expr *array);
const Expr *load(Checker *checker, const Expr *element);
const Expr *new_array(Checker *checker, Type type, const Expr *length);
const Expr *copy_array(Checker *checker, const Expr *array, ls_type element);
const Expr *arrays_equal(Checker *checker, const Expr *left, const Expr *right);

/* check_loop.c. Opening a loop or a fold makes its body the current block. */
Stmt *open_count(Checker *checker, const Expr *count);
/* Also gives the loop's item, through a variable called `name`. */
Stmt *open_loop(Checker *checker, const Syntax *iterable, const char *name, Stmt *fold,
                Variable **item);
const Expr *check_fold(Checker *checker, Fold kind, const Syntax *source, const Syntax *key,
                       const Syntax *option);

/* check_call.c */
/* The arguments of `call` in the order of the parameters of `def`; NULL where one has a default and
 * was left out. */
const Syntax **match_arguments(Checker *checker, const Syntax *call, const Syntax *def);
const Syntax **match_builtin(Checker *checker, const Syntax *call, const char *parameters);
ExprList check_call(Checker *checker, const Syntax *call);
void library_add(Workspace *workspace, Library *library, const Node *code);

/* check_builtin.c */
bool is_builtin(const char *name);
/* Appends the names of all built-in functions and draws. */
void list_builtins(Workspace *workspace, const char ***names, int *count);
/* Empty if `call` is to no built-in function or draw. */
ExprList check_builtin(Checker *checker, const Syntax *call);

/* check_stmt.c */
void check_block(Checker *checker, const Syntax *block);

/* check_routine.c. `block` may be NULL. */
const Function *check_routine(Workspace *workspace, Library *library, const Signature *signature,
                              Context context, const Syntax *block);
const Function *check_sizes(Workspace *workspace, Library *library, const Signature *signature,
                            bool of_outputs);
const Function *check_predicate(Workspace *workspace, Library *library, const Signature *signature,
                                const Syntax *condition);

#endif
