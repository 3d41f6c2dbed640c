/* The checker turns syntax into the typed tree, once for each specialization.
 *
 * Checking an expression may append statements to the current block: that is how folds, draws and
 * new arrays leave expressions. This header is private to the front end. */
#ifndef LOCKSTEP_LANG_CHECKER_H
#define LOCKSTEP_LANG_CHECKER_H

#include "specs/lang/spec.h"
#include "specs/lang/syntax.h"
#include "specs/lang/types.h"

typedef enum Section {
    SECTION_GIVEN,
    SECTION_INPUTS, /* requires, lengths and conditions: they see no outputs */
    SECTION_DEFINITION,
    SECTION_ENSURES,
    SECTION_FUNCTION
} Section;

/* What a name means: a variable, or else a type. */
typedef struct Binding Binding;
struct Binding {
    Binding *outer;
    const char *name;
    Variable *variable;
    ls_type type;
    bool assigned; /* on every path to here */
    bool is_loop_variable;
    const Syntax *origin; /* its first assignment's target, if a literal left its type open */
    bool starts_negative;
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
typedef struct Callables {
    LIST(const Syntax *) defs;
    LIST(Instance *) instances;
    long work;
} Callables;

/* The type that a variable which starts as a literal turns out to need. */
typedef struct Retyping {
    const Syntax *origin;
    ls_type type;
    bool weak;
} Retyping;

typedef struct Retypings {
    LIST(Retyping) list;
    bool changed;
} Retypings;

typedef struct Checker {
    Workspace *workspace;
    Callables *callables;
    const Signature *signature;
    Section section;
    Function *function;
    Retypings *retypings;
    Block *block;
    Block prologue; /* runs before the body */
    Binding *scope;
    Binding *argument_scope;
    LIST(Binding *) trail; /* bindings in the order in which they became assigned */
    Variable *olds[LS_MAX_ARGUMENTS];
    Variable *returned; /* the flag of a definition's early returns, or NULL */
    int return_count;
    bool never_stores; /* to an element, so two names for one array are as good as two arrays */
    bool unreachable;
    bool loop_breaks;
    int loop_depth;
    int call_depth;
    int length_depth;
} Checker;

static inline bool is_output(const ls_argument *argument) {
    return argument->role == LS_OUT || argument->role == LS_SCRATCH;
}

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
/* Also turns an integer into a float, a float into a wider one, and a weak float into any. */
const Expr *convert(Checker *checker, const Expr *value, Type type);
bool is_literal(const Expr *value);
const Expr *with_weakness(Checker *checker, const Expr *value, bool weak);
void unify(Checker *checker, const Expr **left, const Expr **right, Position position);
const Expr *check_operation(Checker *checker, Operator op, const Expr *left, const Expr *right,
                            Position position);
const Expr *to_number(Checker *checker, const Expr *value);
const Expr *to_truth(Checker *checker, const Expr *value);
/* `value`, ready to be stored in an element or an argument of the given type. */
const Expr *to_storable(Checker *checker, const Expr *value, ls_type element);

/* check_literal.c */
const Expr *first_value(Checker *checker, const Syntax *origin, const Expr *value);
/* Whether `variable` will have the type of `value` when the function is checked again. */
bool retype(Checker *checker, const Variable *variable, const Expr *value);
void check_until_settled(Workspace *workspace, Callables *callables, Retypings *retypings,
                         void (*check)(Workspace *, void *), void *data);

/* check_array.c */
const Expr *check_array(Checker *checker, const Syntax *syntax);
/* Takes `distinct(...)` off a subscript, if it is there. */
const Syntax *without_distinct(Checker *checker, const Syntax *subscript);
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
void assign_copy_unless_vast(Checker *checker, Variable *variable, const Expr *array);
const Expr *arrays_equal(Checker *checker, const Expr *left, const Expr *right);

/* check_loop.c. Opening a loop or a fold makes its body the current block. */
Stmt *open_count(Checker *checker, const Expr *count);
/* Also binds the variables of `header`, a SYNTAX_FOR, as assigned. */
Stmt *open_loop(Checker *checker, const Syntax *header, const Syntax *iterable, Stmt *fold);
const Expr *check_fold(Checker *checker, Fold kind, const Syntax *source, const Syntax *key,
                       const Syntax *option);

/* check_call.c */
/* The arguments of `call` in the order of the parameters of `def`; NULL where one has a default and
 * was left out. */
const Syntax **match_arguments(Checker *checker, const Syntax *call, const Syntax *def);
const Syntax **match_builtin(Checker *checker, const Syntax *call, const char *parameters);
/* Whether it calls `name`, and no function of the spec has taken that name. */
bool calls_builtin(const Checker *checker, const Syntax *syntax, const char *name);
ExprList check_call(Checker *checker, const Syntax *call);
void add_function(Workspace *workspace, Callables *callables, const Syntax *def);
void add_functions(Workspace *workspace, Callables *callables, const Node *code);

/* check_builtin.c */
bool is_builtin(const char *name);
/* Appends the names of all built-in functions and draws. */
void list_builtins(Workspace *workspace, const char ***names, int *count);
/* Empty if `call` is to no built-in function or draw. */
ExprList check_builtin(Checker *checker, const Syntax *call);

/* check_assign.c */
/* Whether it assigns to the variable `name` or, for NULL, to any element. */
bool assigns(const Syntax *syntax, const char *name);
ExprList check_values(Checker *checker, const Syntax *syntax);
void check_assignment(Checker *checker, const Syntax *syntax);

/* check_stmt.c */
void check_block(Checker *checker, const Syntax *block);

/* check_definition.c */
/* The block; or, if that is all `def`s, the last one, with the others added to `callables`. */
const Syntax *parse_definition(Workspace *workspace, Callables *callables, const Node *code);
void check_definition(Checker *checker, const Syntax *code);

/* check_routine.c. `block` may be NULL. */
const Function *check_routine(Workspace *workspace, Callables *callables,
                              const Signature *signature, Section section, const Syntax *block);
const Function *check_sizes(Workspace *workspace, Callables *callables, const Signature *signature,
                            Section section, uint32_t arguments);
const Function *check_predicate(Workspace *workspace, Callables *callables,
                                const Signature *signature, const Syntax *condition);
/* One of the ElementRules of an output, whose `result` is LS_BOOL or LS_FLOAT64. NULL gives NULL.
 */
const Function *check_element_rule(Workspace *workspace, Callables *callables,
                                   const Signature *signature, int output, const Syntax *rule,
                                   ls_type result);

#endif
