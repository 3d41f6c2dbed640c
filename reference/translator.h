/* The translation of one function, shared by the plain and the checked build.
 *
 * Plain code holds an array as a pointer, with its length in a second variable. Checked code holds
 * an ls_array, and reaches every element through a helper that knows the YAML line. */
#ifndef LOCKSTEP_REFERENCE_TRANSLATOR_H
#define LOCKSTEP_REFERENCE_TRANSLATOR_H

#include "base/text_buffer.h"
#include "specs/lang/probes.h"
#include "specs/lang/types.h"

typedef struct Place {
    Position position;
    const char *subject;
} Place;

/* Of the checked definition in hand; otherwise all zeros. */
typedef struct Watches {
    bool *is_watched; /* by id */
    bool any;
    bool in_callees; /* it passes an output to a function, so it has its own copies of them all */
    Promises promises;
    int loop_depth;
} Watches;

/* Of the loop in hand, if it takes shortcuts; otherwise all zeros. */
typedef struct Innermost {
    const Stmt *loop;
    const Expr *factor; /* `ls_product` is this times the loop's variable; or NULL */
    bool is_grouped;    /* its variable is `ls_group + ls_member` */
} Innermost;

enum {
    USES_VALUE = 1,
    USES_LENGTH = 2,
    USES_SPARE = 4 /* see shortcut_append */
};

typedef struct Translator {
    Writer writer;
    Workspace *workspace;
    bool checked;
    const Spec *spec;
    int spec_number; /* in its unit; keeps the names of different specs' helpers apart */
    LIST(Place) places;
    Watches watches;

    /* Of the function in hand. */
    const Function *function;
    const ls_argument *arguments; /* NULL in a shared function */
    const char **names;
    uint8_t *uses;   /* by id: what the code so far has read of each variable */
    bool *is_untidy; /* by id: a float that may hold any NaN in place of the tidy one */
    Innermost innermost;
    bool is_given;
    bool is_definition;
    int buffer_count;
    int next_buffer;
    int next_label;
    const Stmt *fold;
    int fold_label;
    int fold_buffer;
} Translator;

#define PUT(translator, ...) put(&(translator)->writer, __VA_ARGS__)

/* The helpers that generated code begins with, from runtime/. */
extern const char runtime_error[], runtime_halves[], runtime_arithmetic[], runtime_sorting[],
    runtime_plain[], runtime_checked[], runtime_watch[];
void put_preamble(Translator *translator, const Unit *unit);
/* Between these two the code is held back, so that the maths that it uses can go first. */
TextBuffer *hold_code(Translator *translator);
void release_code(Translator *translator, TextBuffer *code, FILE *out);

/* expression.c */
const char *translate_expr(Translator *translator, const Expr *expr);
/* Without brackets around the whole. */
const char *translate_bare(Translator *translator, const Expr *expr);
const char *translate_operation(Translator *translator, Operator op, ls_type type, const char *left,
                                const char *right);
const char *translate_length(Translator *translator, const Expr *array);
/* The element as something to assign to. */
const char *translate_target(Translator *translator, const Stmt *store);
const char *translate_call(Translator *translator, const Function *function, ExprList arguments,
                           const char *more);
const char *function_name(const Translator *translator, const Function *function);
/* An element's text as a scalar, and a scalar's as an element. */
const char *widened(Translator *translator, ls_type element, const char *text);
const char *narrowed(Translator *translator, ls_type element, const char *text);
/* The C type of an element of `array`. */
const char *element_c_type(const Translator *translator, Type array);
/* A pointer to the ls_place for this position. */
const char *place_of(Translator *translator, Position position, const char *subject);
const char *place_of_array(Translator *translator, const Expr *array);

/* warnings.c */
/* `text` is that of an operand of `expr`. Plain code hides it where C's compilers would warn. */
const char *quiet_operand(Translator *translator, const Expr *expr, int operand, const char *text);

/* statement.c */
void translate_block(Translator *translator, const Block *block);
/* The line that opens the loop. */
void put_for_heading(Translator *translator, const Stmt *loop);
/* The member of an ls_value that holds this type. */
const char *value_member(Type type);
/* Plain code only: gives up the call unless `reservation` holds. */
void put_reservation(Translator *translator, const char *reservation);

/* fold.c */
void translate_fold(Translator *translator, const Stmt *fold);
void translate_yield(Translator *translator, const Stmt *yield);

/* shortcuts.c. Each `shortcut_` gives NULL or false, having written nothing, for any other form. */
bool takes_shortcuts(const Translator *translator);
/* A test of positions and of a list's bounds is well predicted, and quicker as a branch. */
bool tests_changing_data(const Translator *translator, const Expr *test);
const char *shortcut_expr(Translator *translator, const Expr *expr, const char *const *texts);
/* `a > b // c`, which is how a definition asks whether a product would pass a limit; and `(x != 0)
 * | (y != 0)` on floats. */
const char *shortcut_test(Translator *translator, const Expr *test);
/* `max((x for ... if x > d), default=d)` is a running maximum from d, and likewise `min`. */
bool shortcut_extreme(Translator *translator, const Stmt *fold);
/* Whether a new array needs no zeros, as the copy behind `old` does not. */
bool is_filled_at_once(const Translator *translator, const Stmt *made);

/* shortcut_loops.c */
/* Whether an innermost loop is in hand, and `expr` is the same in all of its iterations. */
bool outlasts_iterations(const Translator *translator, const Expr *expr);
bool shortcut_loop(Translator *translator, const Stmt *loop);
/* Declares what shortcut_append needs for this array. */
void put_spare(Translator *translator, const Variable *array);
bool shortcut_count(Translator *translator, const Stmt *fold);
/* `text` is that of `expr`, which may be about to be divided by a constant. */
const char *spelt_for_division(const Translator *translator, const Expr *expr, const char *text);
bool shortcut_append(Translator *translator, const Stmt *filter);
const char *shortcut_product(Translator *translator, const Expr *expr, const char *const *texts);

/* shortcut_nans.c */
/* Sets `is_untidy` for the function in hand. */
void choose_untidy(Translator *translator);
/* Whether this operation gives the same for every NaN among its operands. */
bool ignores_nan_bits(const Expr *expr);
/* As translate_expr, for a place where any NaN will do. */
const char *translate_untidy(Translator *translator, const Expr *expr);

/* watch.c. Each does nothing, or gives back its text, where nothing is watched. */
void choose_watches(Translator *translator, const Specialization *kernel, Promises promises);
void open_watches(Translator *translator);
void close_watches(Translator *translator);
void watch_array(Translator *translator, const Variable *array);
void watch_iteration(Translator *translator, const Stmt *loop);
void watch_loop_end(Translator *translator);
const char *watched_load(Translator *translator, const Expr *array, const char *address);
const char *watched_bytes(Translator *translator, const Expr *slice, const char *text);
const char *watched_store(Translator *translator, const Stmt *store, const char *address);

/* function.c */
/* Sets the function in hand. */
void begin_function(Translator *translator, const Function *function, const ls_argument *arguments);
/* Its local variables, then its statements. */
void put_body(Translator *translator);
/* The shared functions that `caller` needs and that are not yet `seen`. */
void put_callees(Translator *translator, const Function *caller, bool *seen);

#endif
