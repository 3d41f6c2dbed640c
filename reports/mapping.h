/* Structs to JSON and back. One table of fields serves both ways, and ends in {0}:
 *
 *     const Field gate_fields[] = {{FIELD(Gate, flag)}, {OPTIONAL(Gate, obstacle)}, {0}};
 *
 * Reading is strict: a key that is missing or of another type is rejected, so nothing reads as 0.
 * A key that the table lacks is passed over. */
#ifndef LOCKSTEP_REPORTS_MAPPING_H
#define LOCKSTEP_REPORTS_MAPPING_H

#include <jansson.h>
#include <stdint.h>

#include "base/workspace.h"

typedef enum FieldType {
    FIELD_TEXT,
    FIELD_CHARS, /* text in an array of the struct's own */
    FIELD_BOOL,
    FIELD_INTEGER,
    FIELD_REAL,
    FIELD_OBJECT
} FieldType;

typedef enum FieldShape {
    FIELD_SINGLE,
    FIELD_ARRAY, /* a list of fixed capacity, inside the struct */
    FIELD_LIST,
    FIELD_MAP /* a list as an object. The first part is the key; one named "" is the whole value */
} FieldShape;

typedef struct Span {
    size_t offset;
    size_t size;
} Span;

typedef struct Field Field;
struct Field {
    const char *key;
    size_t offset;
    FieldType type; /* this and the next four are of the items, in a list */
    size_t size;
    size_t pointee_size;      /* if the struct holds a pointer to the object */
    const Field *parts;       /* of an object */
    const char *const *words; /* of an enum, which is stored by name; they end in NULL */
    size_t capacity;          /* of an array */
    size_t count_offset;
    Span when; /* the key is there only if this member is not 0; a bool is set by reading it */
    FieldShape shape;
    signed char unset;                   /* -1 if that, and not 0, stands for none */
    bool is_new;                         /* older reports lack it */
    json_t *(*write)(const void *owner); /* for a value that the rest of the report repeats */
};

#define MEMBER(Type, member) (((Type *)0)->member)
#define VALUE_LIKE(value)                                                                          \
    .size = sizeof(value),                                                                         \
    .type = _Generic((value), const char *: FIELD_TEXT, char *: FIELD_CHARS, bool: FIELD_BOOL,     \
                     int: FIELD_INTEGER, unsigned: FIELD_INTEGER, int64_t: FIELD_INTEGER,          \
                     uint64_t: FIELD_INTEGER, double: FIELD_REAL, default: FIELD_OBJECT)

#define FIELD_AS(name, Type, member) name, offsetof(Type, member), VALUE_LIKE(MEMBER(Type, member))
#define FIELD(Type, member) FIELD_AS(#member, Type, member)
#define WHEN(Type, member) .when = {offsetof(Type, member), sizeof MEMBER(Type, member)}
#define OPTIONAL(Type, member) FIELD(Type, member), WHEN(Type, member)
/* An object in JSON whose parts are members of the same struct. */
#define GROUP(name, fields) name, .type = FIELD_OBJECT, .parts = (fields)
#define ITEMS_OF(Type, member) offsetof(Type, member), VALUE_LIKE(*MEMBER(Type, member).items)
#define ITEMS_AS(name, Type, member) name, ITEMS_OF(Type, member), .shape = FIELD_LIST
#define ITEMS(Type, member) ITEMS_AS(#member, Type, member)
#define MAP(name, Type, member) name, ITEMS_OF(Type, member), .shape = FIELD_MAP
#define ARRAY(Type, member, count)                                                                 \
#member, offsetof(Type, member), VALUE_LIKE(*MEMBER(Type, member)),                            \
        .shape = FIELD_ARRAY,                                                                      \
        .capacity = sizeof MEMBER(Type, member) / sizeof *MEMBER(Type, member),                    \
        .count_offset = offsetof(Type, count)

/* The caller owns the result. */
json_t *fields_to_json(const Field *fields, const void *data);
/* `data` starts zeroed. `whole` is blamed for what is wrong. Strings stay those of `json`. */
void fields_from_json(Workspace *workspace, Position whole, const Field *fields, json_t *json,
                      void *data);

#endif
