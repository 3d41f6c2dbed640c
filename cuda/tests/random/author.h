/* Writes definitions that mix and nest the planner's forms at random.
 *
 * Every definition stays inside its arrays for as long as it runs from top to bottom, and keeps
 * what it promises. Nothing else is spared: subscripts collide, and some loops cannot run in
 * parallel. One such form would send a whole loop to one thread, so each definition gets only a
 * few.
 *
 * Forms are written as patterns, in which $ and a letter stand for a random piece:
 *
 *   $e an integer    $f a float32    $c a condition    $v a value for the array in hand
 *   $k a key         $r a range      $l the list       $j the element
 *   $a the variable or array in hand                   $0 to $2 new names
 *   $o one of < <= > >=
 *   $B, as a line of its own, a block of statements
 */
#ifndef LOCKSTEP_CUDA_TESTS_RANDOM_AUTHOR_H
#define LOCKSTEP_CUDA_TESTS_RANDOM_AUTHOR_H

#include "lockstep/types.h"
#include "specs/lang/c_text.h"

enum {
    MOST_NAMES = 32,
    MOST_FORMS = 64,
    DEEPEST_LOOP = 3,
    NEW_NAMES = 3,
    TYPED_ARRAYS = 3,
    INTEGER_SHOWS = 6,
    FLOAT_SHOWS = 3
};

typedef struct Form Form;

/* A variable that is carried from one iteration to the next. */
typedef struct Carry {
    const char *name;
    const Form *form;
} Carry;

/* What the code at some point may name. It is passed by value, so a block forgets what it adds. */
typedef struct Scope {
    const char *values[MOST_NAMES];
    int value_count;
    Carry carries[MOST_NAMES];
    int carry_count;
    const char *list;    /* a variable that holds a list's number, or NULL */
    const char *element; /* one that holds a position in the content, or NULL */
    bool in_list;        /* in a loop over that list, so that another would be quadratic */
    int loops;
    int indent;
    int fuel; /* how much deeper an expression may go */

    const char *subject; /* $a */
    ls_type type;        /* of $v */
    const char *names[NEW_NAMES];
} Scope;

/* An array whose type and operator are chosen for each definition. */
typedef struct TypedArray {
    const char *name;
    ls_type type;
    const char *op;
} TypedArray;

typedef struct Author {
    Workspace *workspace;
    FILE *out;
    unsigned short state[3];
    int names;
    int pushes;
    int longest_block;
    int shown[2]; /* integers and floats */
    int featured; /* a form that it has if at all possible, so that a few dozen seeds have them all
                   */
    bool is_simple;     /* it has little else, so that the form gets its own best plan */
    bool reads_carries; /* in any expression, which often makes one depend on itself */
    bool has_temp, has_aliases;
    TypedArray arrays[TYPED_ARRAYS];
    bool allowed[MOST_FORMS], used[MOST_FORMS];
} Author;

/* Where a form may stand. */
enum {
    ANYWHERE = 0,
    IN_LOOP = 1,
    WITH_LIST = 2,
    WITH_ELEMENT = 4,
    ONCE_A_LIST = 8, /* directly in the outer loop, which is over the lists */
    OUTSIDE_LOOPS = 16,
    NESTS = 32,  /* it has a loop or a block of its own */
    PUSHES = 64, /* onto a queue, whose room is limited */
    COMMON = 128 /* every definition may have it */
};

struct Form {
    const char *name;
    int needs;
    void (*write)(Author *author, Scope *scope, const Form *form);
    const char *patterns[10];
    const char *start; /* a carry's first value */
};

extern const Form forms[];
extern const int form_count;

int pick(Author *author, int below);
#define ONE_OF(author, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[pick(                                                          \
        (author), (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)))]

const char *fresh(Author *author, const char *stem);
void add_value(Scope *scope, const char *name);
bool is_float_carry(const Carry *carry);
const char *expand(Author *author, Scope scope, const char *pattern);
/* In `pattern`, @ stands for the `for` and the filter of a generator, and # for its variable. */
const char *fold(Author *author, Scope scope, const char *pattern);

/* Writes a pattern of one or more lines, of which the last may be `= EXPRESSION`: an integer that
 * later statements can use, and that is stored so that a wrong one shows. */
void say(Author *author, Scope *scope, const char *pattern);
void block(Author *author, Scope scope, int length);
void write_definition(Author *author);

#endif
