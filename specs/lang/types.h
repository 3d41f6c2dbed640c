/* The names of types, and access to elements whose type is known only at run time. */
#ifndef LOCKSTEP_LANG_TYPES_H
#define LOCKSTEP_LANG_TYPES_H

#include "lockstep/types.h"

const char *type_name(ls_type type);
const char *type_c_name(ls_type type);
bool type_from_name(const char *name, ls_type *type);
/* Also takes C's names, where they mean the same to everyone: not `int` or `float`. */
bool type_from_spelling(const char *name, ls_type *type);
/* The float that is nearest to a decimal or hexadecimal number. */
ls_value float_from_text(ls_type type, const char *text);

/* Widens on load and wraps on store. Floats keep their bits. */
ls_value element_load(ls_type type, const void *data, int64_t index);
void element_store(ls_type type, void *data, int64_t index, ls_value value);

#endif
