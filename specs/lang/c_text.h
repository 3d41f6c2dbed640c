/* Writing C and C++ source: indented lines, and a spec's text made safe to stand in them. */
#ifndef LOCKSTEP_LANG_C_TEXT_H
#define LOCKSTEP_LANG_C_TEXT_H

#include <stdio.h>

#include "specs/lang/spec.h"

typedef struct Writer {
    FILE *out;
    Workspace *workspace;
    int depth;
} Writer;

/* Writes one line. One that ends in `{` indents what follows; one that starts with `}` ends that.
 */
void put(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void put_blank(const Writer *writer);
#define TEXT(writer, ...) workspace_format((writer)->workspace, __VA_ARGS__)

/* A string literal that holds exactly `text`, in ASCII. */
const char *c_string(Workspace *workspace, const char *text);
/* A string literal for an error's `filename`: the spec's base name and the line, in brackets, since
 * Awkward Array's message counts on the closing one. */
const char *c_origin(Workspace *workspace, Position position);
/* `text` on one line, with nothing that could end a comment. */
const char *c_comment(Workspace *workspace, const char *text);
/* Whether a name would collide with C, C++, the headers that generated code uses, or Lockstep. */
bool c_is_reserved(const char *name);
/* Whether a function of this name would collide with a well-known one of libc or libm. */
bool c_library_defines(const char *name);
/* An identifier for each of a function's variables, by id: its own name wherever that is safe. */
const char **c_variable_names(Workspace *workspace, const Function *function);
const char *c_constant(Workspace *workspace, const Expr *constant);
/* Such as `ls_exp_float32(x)`, from the texts of the operands. */
const char *c_helper_call(Workspace *workspace, Operator op, ls_type type,
                          const char *const *texts);
/* A cast to float16 or bfloat16, from the text of its operand: a float32 that the type holds. */
const char *c_half_cast(Workspace *workspace, const Expr *cast, const char *text);
/* The typedefs of those two for C, and the same if an argument has either. */
extern const char c_half_types[];
void put_half_types(Writer *writer, const Unit *unit);
/* "const int64_t *" and the like, ready for a name to follow. */
const char *c_argument_type(Workspace *workspace, const ls_argument *argument);
/* The kernel's parameter list. */
const char *c_parameters(Workspace *workspace, const Spec *spec, const Specialization *kernel);
/* A comment with the kernel's summary and the roles and lengths of its arguments. */
void put_kernel_comment(Writer *writer, const Spec *spec);
/* Keeps the bits of a float that is only copied. It must come before any header. */
void put_float_pragmas(Writer *writer);
/* Turns off the warnings that a correct spec can cause, such as `uint32 < 0`. */
void put_quiet_pragmas(Writer *writer);
/* `text` without the brackets that enclose all of it, if there are any. */
const char *c_unbracketed(Workspace *workspace, const char *text);

/* Calls `visit` on each shared function that `caller` reaches and that is not yet `seen`, callees
 * first, as C needs them. `seen` has an entry for each function of the spec. */
void each_callee(const Function *caller, bool *seen, void (*visit)(const Function *, void *),
                 void *data);

#endif
