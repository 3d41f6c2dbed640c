#include "specs/lang/types.h"

#include <string.h>

typedef struct TypeFacts {
    const char *name;
    const char *c_name;
    const char *enumerator;
    size_t size;
} TypeFacts;

#define FACTS(id, name, c_type) {#name, #c_type, #id, sizeof(c_type)},
static const TypeFacts facts[] = {LS_TYPES(FACTS)};

const char *type_name(ls_type type) {
    return facts[type].name;
}

const char *type_c_name(ls_type type) {
    return facts[type].c_name;
}

const char *type_enumerator(ls_type type) {
    return facts[type].enumerator;
}

bool type_from_name(const char *name, ls_type *type) {
    for (int i = 0; i < LS_TYPE_COUNT; i++) {
        if (strcmp(name, facts[i].name) == 0) {
            *type = (ls_type)i;
            return true;
        }
    }
    return false;
}

size_t type_size(ls_type type) {
    return facts[type].size;
}

bool type_is_float(ls_type type) {
    return type == LS_FLOAT32 || type == LS_FLOAT64;
}

bool type_is_integer(ls_type type) {
    return type != LS_BOOL && !type_is_float(type);
}

bool type_is_signed(ls_type type) {
    return type == LS_INT8 || type == LS_INT16 || type == LS_INT32 || type == LS_INT64;
}

ls_type type_widened(ls_type type) {
    return type_is_integer(type) && type != LS_UINT64 ? LS_INT64 : type;
}

int64_t type_lowest(ls_type type) {
    return type_is_signed(type) ? -(int64_t)type_highest(type) - 1 : 0;
}

uint64_t type_highest(ls_type type) {
    if (type == LS_BOOL) {
        return 1;
    }
    return UINT64_MAX >> (64 - 8 * type_size(type) + type_is_signed(type));
}

ls_value element_load(ls_type type, const void *data, int64_t index) {
    ls_value value = {.array = {NULL, 0}};
    switch (type) {
    case LS_INT8:
        value.i = (int64_t)((const int8_t *)data)[index];
        break;
    case LS_BOOL:
    case LS_UINT8:
        value.i = ((const uint8_t *)data)[index];
        break;
    case LS_INT16:
        value.i = ((const int16_t *)data)[index];
        break;
    case LS_UINT16:
        value.i = ((const uint16_t *)data)[index];
        break;
    case LS_INT32:
        value.i = ((const int32_t *)data)[index];
        break;
    case LS_UINT32:
        value.i = ((const uint32_t *)data)[index];
        break;
    case LS_FLOAT32:
        memcpy(&value.f32, (const float *)data + index, sizeof(float));
        break;
    default:
        memcpy(&value.u, (const uint64_t *)data + index, sizeof(uint64_t));
    }
    return value;
}

void element_store(ls_type type, void *data, int64_t index, ls_value value) {
    switch (type) {
    case LS_BOOL:
        ((uint8_t *)data)[index] = value.i != 0;
        break;
    case LS_INT8:
    case LS_UINT8:
        ((uint8_t *)data)[index] = (uint8_t)value.u;
        break;
    case LS_INT16:
    case LS_UINT16:
        ((uint16_t *)data)[index] = (uint16_t)value.u;
        break;
    case LS_INT32:
    case LS_UINT32:
        ((uint32_t *)data)[index] = (uint32_t)value.u;
        break;
    case LS_FLOAT32:
        memcpy((float *)data + index, &value.f32, sizeof(float));
        break;
    default:
        memcpy((uint64_t *)data + index, &value.u, sizeof(uint64_t));
    }
}
