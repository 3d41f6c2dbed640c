#include "reports/mapping.h"

#include <stdio.h>
#include <string.h>

#include "base/json.h"

typedef LIST(char) AnyList;

static bool is_due(const Field *field, const char *owner) {
    bool due = field->when.size == 0;
    for (size_t i = 0; i < field->when.size; i++)
        due |= (signed char)owner[field->when.offset + i] != field->unset;
    return due;
}

static json_t *write_value(const Field *field, const void *at) {
    switch (field->type) {
    case FIELD_TEXT:
        return json_text(*(const char *const *)at);
    case FIELD_CHARS:
        return json_text(at);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)at);
    case FIELD_INTEGER:
        if (field->words)
            return json_string(field->words[*(const int *)at]);
        return json_integer(field->size == sizeof(int) ? *(const int *)at : *(const int64_t *)at);
    case FIELD_REAL:
        return json_real(*(const double *)at);
    case FIELD_OBJECT:
        break;
    }
    return fields_to_json(field->parts + (field->shape == FIELD_MAP),
                          field->pointee_size ? *(const void *const *)at : at);
}

static json_t *write_field(const Field *field, const char *owner) {
    if (field->write)
        return field->write(owner);
    if (field->shape == FIELD_SINGLE)
        return write_value(field, owner + field->offset);
    AnyList list;
    if (field->shape == FIELD_ARRAY)
        list =
            (AnyList){(char *)owner + field->offset, *(const int *)(owner + field->count_offset)};
    else
        memcpy(&list, owner + field->offset, sizeof list);
    json_t *json = field->shape == FIELD_MAP ? json_object() : json_array();
    for (int i = 0; i < list.count; i++) {
        const char *item = list.items + (size_t)i * field->size;
        if (field->shape == FIELD_MAP)
            json_object_set_new(json, *(const char *const *)(item + field->parts->offset),
                                write_value(field, item));
        else
            json_array_append_new(json, write_value(field, item));
    }
    return json;
}

json_t *fields_to_json(const Field *fields, const void *data) {
    if (!*fields->key)
        return write_field(fields, data);
    json_t *object = json_object();
    for (const Field *field = fields; field->key; field++)
        if (is_due(field, data))
            json_object_set_new(object, field->key, write_field(field, data));
    return object;
}

typedef struct Reader {
    Workspace *workspace;
    Position whole;
    const char *path; /* of the value at hand: "results[2].kernel" */
} Reader;

static void expect(Reader reader, bool holds, const char *complaint) {
    if (!holds)
        reject(reader.workspace, reader.whole, "`%s` %s", printable(reader.workspace, reader.path),
               complaint);
}

static Reader below(Reader reader, const char *key) {
    reader.path =
        workspace_format(reader.workspace, "%s%s%s", reader.path, *reader.path ? "." : "", key);
    return reader;
}

static void read_integer(Reader reader, const Field *field, const json_t *json, void *at) {
    json_int_t value = json_integer_value(json);
    if (field->words) {
        expect(reader, json_is_string(json), "must be a string");
        while (field->words[value] && strcmp(field->words[value], json_string_value(json)) != 0)
            value++;
        expect(reader, field->words[value], "is no word that this version of Lockstep knows");
    } else {
        expect(reader, json_is_integer(json), "must be a whole number");
    }
    expect(reader, field->size != sizeof(int) || value == (int)value, "is out of range");
    if (field->size == sizeof(int))
        *(int *)at = (int)value;
    else
        *(int64_t *)at = value;
}

static void read_fields(Reader reader, const Field *fields, json_t *json, char *owner);

static void read_value(Reader reader, const Field *field, json_t *json, void *at) {
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_CHARS:
        expect(reader, json_is_string(json), "must be a string");
        if (field->type == FIELD_TEXT)
            *(const char **)at = json_string_value(json);
        else
            snprintf(at, field->size, "%s", json_string_value(json));
        break;
    case FIELD_BOOL:
        expect(reader, json_is_boolean(json), "must be true or false");
        *(bool *)at = json_is_true(json);
        break;
    case FIELD_INTEGER:
        read_integer(reader, field, json, at);
        break;
    case FIELD_REAL:
        expect(reader, json_is_number(json), "must be a number");
        *(double *)at = json_number_value(json);
        break;
    case FIELD_OBJECT:
        if (field->pointee_size)
            at = *(void **)at = workspace_allocate(reader.workspace, 1, field->pointee_size);
        read_fields(reader, field->parts + (field->shape == FIELD_MAP), json, at);
    }
}

static void read_list(Reader reader, const Field *field, json_t *json, char *owner) {
    bool is_map = field->shape == FIELD_MAP;
    expect(reader, is_map ? json_is_object(json) : json_is_array(json),
           is_map ? "must be an object" : "must be a list");
    size_t count = is_map ? json_object_size(json) : json_array_size(json);
    AnyList list = {owner + field->offset, (int)count};
    if (field->shape == FIELD_ARRAY) {
        expect(reader, count <= field->capacity, "is too long");
        *(int *)(owner + field->count_offset) = list.count;
    } else {
        list.items = workspace_allocate(reader.workspace, count, field->size);
        memcpy(owner + field->offset, &list, sizeof list);
    }
    void *pair = json_object_iter(json);
    for (size_t i = 0; i < count; i++, pair = json_object_iter_next(json, pair)) {
        char *item = list.items + i * field->size;
        Reader inner = reader;
        if (is_map) {
            *(const char **)(item + field->parts->offset) = json_object_iter_key(pair);
            inner = below(reader, json_object_iter_key(pair));
        } else {
            inner.path = workspace_format(reader.workspace, "%s[%zu]", reader.path, i);
        }
        read_value(inner, field, is_map ? json_object_iter_value(pair) : json_array_get(json, i),
                   item);
    }
}

static void read_field(Reader reader, const Field *field, json_t *json, char *owner) {
    if (field->when.size == sizeof(bool))
        *(bool *)(owner + field->when.offset) = true;
    if (field->write)
        return;
    if (field->shape == FIELD_SINGLE)
        read_value(reader, field, json, owner + field->offset);
    else
        read_list(reader, field, json, owner);
}

static void read_fields(Reader reader, const Field *fields, json_t *json, char *owner) {
    if (!*fields->key) {
        read_field(reader, fields, json, owner);
        return;
    }
    expect(reader, json_is_object(json), "must be an object");
    for (const Field *field = fields; field->key; field++)
        if (json_object_get(json, field->key))
            read_field(below(reader, field->key), field, json_object_get(json, field->key), owner);
        else if (field->unset)
            memset(owner + field->offset, field->unset, field->size);
    /* Only now is it known which are due. */
    for (const Field *field = fields; field->key; field++)
        if (!json_object_get(json, field->key) && is_due(field, owner))
            expect(below(reader, field->key), field->is_new, "is missing");
}

void fields_from_json(Workspace *workspace, Position whole, const Field *fields, json_t *json,
                      void *data) {
    read_fields((Reader){workspace, whole, ""}, fields, json, data);
}
