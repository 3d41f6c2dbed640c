/* Members of a report's JSON objects. */
#ifndef LOCKSTEP_REPORTS_FIELDS_H
#define LOCKSTEP_REPORTS_FIELDS_H

#include <jansson.h>

/* NULL if it is absent. */
static inline const char *text_field(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline const char *text_or_nothing(const json_t *object, const char *key) {
    return text_field(object, key) ? text_field(object, key) : "";
}

/* 0 if it is absent. */
static inline long long number_field(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

#endif
