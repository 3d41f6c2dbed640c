/* A spec file, loaded and checked. Every function here may reject() its input. */
#ifndef LOCKSTEP_LANG_SPEC_H
#define LOCKSTEP_LANG_SPEC_H

#include "lockstep/kernel.h"
#include "specs/lang/document.h"
#include "specs/lang/tree.h"

/* What `freedom` says of one output. Each is NULL, or a function whose parameters are the kernel's
 * arguments, an element's index and its row. */
typedef struct ElementRules {
    const Function *tolerance;   /* returns a float64 */
    const Function *unspecified; /* returns a bool */
} ElementRules;

typedef struct Specialization {
    const char *symbol;
    Position position;
    const char *types; /* "I=int32, T=float64" */
    const ls_argument *arguments;
    const Function *given;
    const Function *fit_inputs;   /* a STMT_SIZE for each input with a declared length */
    const Function *size_outputs; /* one for each output */
    const Function *size_aliased; /* one for each aliased input, by a definition's rules; or NULL */
    /* The same for each argument alone. NULL where it has no length that a definition can compute.
     */
    const Function **sizes;
    const Function *requires_block;
    const Function *definition;
    const Function *ensures;
    const Function *ties_are_free; /* returns a bool; NULL if they never are */
    const ElementRules *rules;     /* one for each argument */
} Specialization;

/* What a plan takes for granted: in each iteration of the loop whose variable is `loop`, with k =
 * loop + shift, array[k] <= array[k + 1] if both exist. It binds only calls that succeed. */
typedef struct Promise {
    const Variable *loop;
    const Variable *array;
    int64_t shift;
    Position position;
    const char *text; /* the same in words */
} Promise;

typedef LIST(Promise) Promises;

typedef struct Probes Probes;

typedef struct Spec {
    const char *name;
    Position position;
    const char *summary;
    LIST(const Source *) sources; /* the spec's own file, then those that it uses */
    bool nan_bits_are_free;
    bool rounding_is_free;
    bool has_element_rules;
    ls_returns returns;
    int argument_count;
    const char **declarations; /* of each argument, as written */
    LIST(Specialization) specializations;
    int function_count;      /* above the id of every shared function */
    const Node *equivalents; /* a mapping of mutants to why each changes nothing; may be NULL */
    Probes *probes;          /* NULL but in an instrumented build */
} Spec;

/* Specs that are generated into one set of files. */
typedef struct Unit {
    const char *name;
    const Spec *const *specs;
    int count;
} Unit;

const Spec *spec_load(Workspace *workspace, const char *path);
const Spec *spec_from_source(Workspace *workspace, const Source *source);
/* Rejects a kernel or a symbol that two of the unit's specs define. */
void unit_check(Workspace *workspace, const Unit *unit);

/* Types an expression over a specialization's inputs, as a function that returns a bool. Its first
 * variables are the kernel's arguments. `functions` is a code block, or NULL. */
const Function *condition_compile(Workspace *workspace, const Node *condition,
                                  const Node *functions, const ls_specialization *specialization,
                                  int argument_count);
/* The same for a definition, which is then fit only to be evaluated. */
const Function *definition_compile(Workspace *workspace, const Node *code,
                                   const ls_specialization *specialization, int argument_count);

#endif
