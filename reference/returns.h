/* The C function of an outside library, as the spec's `returns` shapes it. */
#ifndef LOCKSTEP_REFERENCE_RETURNS_H
#define LOCKSTEP_REFERENCE_RETURNS_H

#include "reference/translator.h"

/* The typedefs of complex results, if the unit has one. They go outside `extern "C"`. */
void put_complex_types(Writer *writer, const Unit *unit);
/* `first` is a parameter that goes before the kernel's own, or "". */
void put_outside_prototype(Translator *translator, const Spec *spec, const Specialization *kernel,
                           const char *suffix, const char *first);
/* ls_specialization's `call_plain`, as ls_call_plain_of_SYMBOL. */
void put_plain_caller(Translator *translator, const Spec *spec, const Specialization *kernel);
/* How a caller passes `args[index]`. */
const char *passed_value(Translator *translator, const Specialization *kernel, int index);

#endif
