#include "specs/lang/types.h"

#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an element is a value's first bytes");

const char *type_name(ls_type type) {
    return type_facts(type)->name;
}

const char *type_c_name(ls_type type) {
    return type_facts(type)->c_name;
}

bool type_from_name(const char *name, ls_type *type) {
    for (int i = 0; i < LS_TYPE_COUNT; i++) {
        if (strcmp(name, type_name((ls_type)i)) == 0) {
            *type = (ls_type)i;
            return true;
        }
    }
    return false;
}

bool type_from_spelling(const char *name, ls_type *type) {
    name = strcmp(name, "size_t") == 0 ? "uint64" : name;
    for (int i = 0; i < LS_TYPE_COUNT && strcmp(name, "float") != 0; i++) {
        name = strcmp(name, type_c_name((ls_type)i)) == 0 ? type_name((ls_type)i) : name;
    }
    return type_from_name(name, type);
}

/* float32 has its own parser, since narrowing a double would round twice. A half is rounded from
 * the double, as NumPy and PyTorch do. */
ls_value float_from_text(ls_type type, const char *text) {
    return value_from_number(type, type == LS_FLOAT32 ? strtof(text, NULL) : strtod(text, NULL));
}

/* Copies of a fixed size compile to one move. */
static void copy_element(void *to, const void *from, size_t size) {
    (void)(size == 8   ? memcpy(to, from, 8)
           : size == 4 ? memcpy(to, from, 4)
                       : memcpy(to, from, size));
}

ls_value element_load(ls_type type, const void *data, int64_t index) {
    size_t size = type_size(type);
    uint64_t bits = 0;
    copy_element(&bits, (const char *)data + (size_t)index * size, size);
    return value_from_bits(type, bits);
}

void element_store(ls_type type, void *data, int64_t index, ls_value value) {
    uint64_t bits = type == LS_BOOL ? value.i != 0 : value_bits(type, value);
    copy_element((char *)data + (size_t)index * type_size(type), &bits, type_size(type));
}
