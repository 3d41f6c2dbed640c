/* The text of one value in a case. Formatting and parsing round-trip every bit. */
#ifndef LOCKSTEP_LANG_CASES_NUMBERS_H
#define LOCKSTEP_LANG_CASES_NUMBERS_H

#include "lockstep/values.h"

typedef enum NumberFit {
    NUMBER_FITS,
    NUMBER_DOES_NOT_FIT,
    NUMBER_MALFORMED
} NumberFit;

/* A fraction is rounded to a float type; everything else must be held exactly. */
NumberFit number_parse(const char *text, ls_type type, ls_value *value);

typedef struct NumberText {
    char text[48];
} NumberText;

/* The shortest text that parses to the same bits. */
NumberText number_format(ls_type type, ls_value value);

#endif
