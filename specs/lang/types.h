/* Facts about the element types, and access to elements whose type is known only at run time. */
#ifndef LOCKSTEP_LANG_TYPES_H
#define LOCKSTEP_LANG_TYPES_H

#include <stddef.h>

#include "lockstep/values.h"

const char *type_name(ls_type type);       /* "int32" */
const char *type_c_name(ls_type type);     /* "int32_t" */
const char *type_enumerator(ls_type type); /* "LS_INT32" */
bool type_from_name(const char *name, ls_type *type);
size_t type_size(ls_type type);
bool type_is_float(ls_type type);
bool type_is_integer(ls_type type); /* bool is not */
bool type_is_signed(ls_type type);  /* of the integers */
/* The type that a loaded element has: int64 for every integer but uint64. */
ls_type type_widened(ls_type type);
/* The range of bool or an integer type. */
int64_t type_lowest(ls_type type);
uint64_t type_highest(ls_type type);

/* Widens on load and wraps on store. Floats keep their bits. */
ls_value element_load(ls_type type, const void *data, int64_t index);
void element_store(ls_type type, void *data, int64_t index, ls_value value);

#endif
