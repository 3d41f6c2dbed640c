#include "specs/lang/cases_numbers.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "specs/lang/types.h"

#define TWO_TO_THE_64 18446744073709551616.0L

static uint64_t quiet_bit(ls_type type) {
    return UINT64_C(1) << type_facts(type)->fraction_bits >> 1;
}

/* An infinity, or with a fraction a NaN. */
static NumberFit make_nonfinite(bool negative, uint64_t fraction, ls_type type, ls_value *value) {
    if (!type_is_float(type) || fraction >> type_facts(type)->fraction_bits)
        return NUMBER_DOES_NOT_FIT;
    ls_value infinity = value_from_number(type, negative ? -INFINITY : INFINITY);
    *value = value_from_bits(type, value_bits(type, infinity) | fraction);
    return NUMBER_FITS;
}

static NumberFit make_whole(bool negative, uint64_t magnitude, ls_type type, ls_value *value) {
    if (type_is_float(type)) {
        long double exact = negative ? -(long double)magnitude : (long double)magnitude;
        *value = value_from_number(type, exact);
        return value_to_double(type, *value) == exact ? NUMBER_FITS : NUMBER_DOES_NOT_FIT;
    }
    if (magnitude > (negative ? 0 - (uint64_t)type_lowest(type) : type_highest(type)))
        return NUMBER_DOES_NOT_FIT;
    value->u = negative ? 0 - magnitude : magnitude;
    return NUMBER_FITS;
}

/* `digits` has no sign. */
static NumberFit parse_fraction(bool negative, const char *digits, ls_type type, ls_value *value) {
    char *end = NULL;
    errno = 0;
    long double wide = strtold(digits, &end);
    if (end == digits || *end)
        return NUMBER_MALFORMED;
    if (errno)
        return NUMBER_DOES_NOT_FIT;
    if (!type_is_float(type)) {
        if (wide >= TWO_TO_THE_64 || (long double)(uint64_t)wide != wide || (negative && wide == 0))
            return NUMBER_DOES_NOT_FIT;
        return make_whole(negative, (uint64_t)wide, type, value);
    }
    double rounded = value_to_double(type, float_from_text(type, digits));
    if (isinf(rounded) || (rounded == 0 && wide != 0))
        return NUMBER_DOES_NOT_FIT;
    *value = value_from_number(type, negative ? -rounded : rounded);
    return NUMBER_FITS;
}

static NumberFit parse_digits(bool negative, const char *digits, ls_type type, ls_value *value) {
    bool hex = strncasecmp(digits, "0x", 2) == 0;
    char *end = NULL;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, hex ? 16 : 10);
    if (end == digits || *end || errno)
        return parse_fraction(negative, digits, type, value);
    return make_whole(negative, magnitude, type, value);
}

static NumberFit parse_nan(bool negative, const char *rest, ls_type type, ls_value *value) {
    if (!*rest)
        return make_nonfinite(negative, quiet_bit(type), type, value);
    if (strncasecmp(rest, "(0x", 3) != 0)
        return NUMBER_MALFORMED;
    char *end = NULL;
    uint64_t fraction = strtoull(rest + 1, &end, 16);
    if (fraction == 0 || strcmp(end, ")") != 0)
        return NUMBER_MALFORMED;
    return make_nonfinite(negative, fraction, type, value);
}

/* YAML 1.1 lets underscores group digits. */
static bool copy_without_grouping(char *to, size_t capacity, const char *from) {
    size_t length = 0;
    for (; *from && length + 1 < capacity; from++)
        if (*from != '_' || length == 0 || !isxdigit((unsigned char)to[length - 1]))
            to[length++] = *from;
    to[length] = '\0';
    return !*from;
}

NumberFit number_parse(const char *text, ls_type type, ls_value *value) {
    *value = (ls_value){0};
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return make_whole(false, tolower((unsigned char)*text) == 't', type, value);
    if (strcmp(text, "NONE") == 0)
        return make_whole(false, INT64_MAX, type, value);

    bool negative = *text == '-';
    text += negative || *text == '+';
    const char *word = text + (*text == '.');
    if (strcasecmp(word, "inf") == 0 || strcasecmp(word, "infinity") == 0)
        return make_nonfinite(negative, 0, type, value);
    if (strncasecmp(word, "nan", 3) == 0)
        return parse_nan(negative, word + 3, type, value);

    char digits[1200]; /* enough for any double written in full */
    if (!isdigit((unsigned char)*word) || !copy_without_grouping(digits, sizeof digits, text))
        return NUMBER_MALFORMED;
    return parse_digits(negative, digits, type, value);
}

static NumberText format_float(ls_type type, ls_value value) {
    NumberText out;
    uint64_t bits = value_bits(type, value);
    const char *sign = bits >> (8 * type_size(type) - 1) ? "-" : "";
    uint64_t fraction = bits & (2 * quiet_bit(type) - 1);
    double real = value_to_double(type, value);
    if (isinf(real)) {
        snprintf(out.text, sizeof out.text, "%s.inf", sign);
    } else if (isnan(real) && fraction == quiet_bit(type)) {
        snprintf(out.text, sizeof out.text, "%s.nan", sign);
    } else if (isnan(real)) {
        snprintf(out.text, sizeof out.text, "%snan(0x%" PRIx64 ")", sign, fraction);
    } else if (real > -1e7 && real < 1e7 && real == (double)(int64_t)real) {
        snprintf(out.text, sizeof out.text, "%.1f", real);
    } else {
        for (int digits = 1; digits <= 17; digits++) {
            snprintf(out.text, sizeof out.text, "%.*g", digits, real);
            if (real == value_to_double(type, float_from_text(type, out.text)))
                break;
        }
        /* Without a point it would read as an integer, which must be exact. */
        if (!strpbrk(out.text, ".e"))
            memcpy(out.text + strlen(out.text), ".0", sizeof ".0");
    }
    return out;
}

NumberText number_format(ls_type type, ls_value value) {
    if (type_is_float(type))
        return format_float(type, value);
    NumberText out;
    if (type == LS_BOOL && value.u <= 1)
        snprintf(out.text, sizeof out.text, "%s", value.u ? "true" : "false");
    else if (type == LS_UINT64)
        snprintf(out.text, sizeof out.text, "%" PRIu64, value.u);
    else
        snprintf(out.text, sizeof out.text, "%" PRId64, value.i);
    return out;
}
