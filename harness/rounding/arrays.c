/* What the walk knows of each element. */
#include "harness/rounding/walk.h"
#include "specs/lang/types.h"

static void *allocate(const Frame *frame, int64_t count, size_t size) {
    return frame->run->allocate(frame->run, count, size);
}

static void make_writable(const Frame *frame, Array *array, bool keeps_estimates) {
    array->states = allocate(frame, array->length, 1);
    if (!type_is_float(array->type)) {
        void *copy = allocate(frame, array->length, type_size(array->type));
        if (array->data)
            memcpy(copy, array->data, (size_t)array->length * type_size(array->type));
        array->data = copy;
        return;
    }
    array->sets = allocate(frame, array->length, sizeof(Enclosure));
    array->estimates = keeps_estimates ? allocate(frame, array->length, sizeof(Estimate)) : NULL;
}

Array *array_of_argument(const Frame *frame, const Variable *argument, ls_array contents) {
    bool is_table = argument->type.rank == 2;
    Array *whole = allocate(frame, 1 + (is_table ? contents.length : 0), sizeof *whole);
    *whole = (Array){argument->type.element, contents.length, is_table ? whole + 1 : NULL,
                     .whole = whole};
    for (int64_t i = 0; i < (is_table ? contents.length : 1); i++) {
        ls_array part = is_table ? ((const ls_array *)contents.data)[i] : contents;
        Array *array = is_table ? &whole->rows[i] : whole;
        *array = (Array){whole->type, part.length, .whole = whole, .data = part.data};
        if (argument->written)
            make_writable(frame, array, frame->reads[argument->id] > 0);
    }
    return whole;
}

View array_new(const Frame *frame, ls_type type, int64_t length, bool keeps_estimates) {
    Array *array = allocate(frame, 1, sizeof *array);
    *array = (Array){type, length > 0 ? length : 0, .whole = array};
    make_writable(frame, array, keeps_estimates);
    return (View){array, 0, array->length};
}

static ElementState state_at(const Array *array, int64_t at) {
    if (!array->states)
        return ELEMENT_UNTOUCHED;
    return array->whole->in_doubt ? ELEMENT_IN_DOUBT : (ElementState)array->states[at];
}

void array_load(View view, Whole index, ls_type type, Slot *result) {
    const Array *array = view.array;
    bool is_inside = array && !index.in_doubt && index.bits < (uint64_t)view.length;
    int64_t at = is_inside ? view.first + (int64_t)index.bits : 0;
    ElementState state = is_inside ? state_at(array, at) : ELEMENT_IN_DOUBT;
    if (state == ELEMENT_IN_DOUBT) {
        doubt_value((Type){type, 0}, result);
    } else if (!is_real((Type){type, 0})) {
        result->whole = (Whole){element_load(array->type, array->data, at).u, false};
    } else if (state == ELEMENT_STORED && array->estimates) {
        result->real = array->estimates[at];
    } else if (state == ELEMENT_STORED) {
        estimate_set(&result->real, array->sets[at]);
    } else if (array->data) {
        ls_value value = element_load(array->type, array->data, at);
        estimate_set(&result->real, enclosure_of(type == LS_FLOAT32 ? value.f32 : value.f64));
    } else {
        estimate_set(&result->real, enclosure_of(0));
        result->real.is_total = true;
    }
}

/* A later load may skip the rounding, as with any intermediate. What is left in memory has not. */
void array_store(View view, int64_t index, ls_type from, Slot *value) {
    Array *array = view.array;
    array->states[index] = ELEMENT_STORED;
    if (!array->sets) {
        element_store(array->type, array->data, index, (ls_value){.u = value->whole.bits});
        array->states[index] = value->whole.in_doubt ? ELEMENT_IN_DOUBT : ELEMENT_STORED;
        return;
    }
    Enclosure set = value->real.set;
    if (from == LS_FLOAT64 && type_is_half(array->type)) /* it may go by way of a float32 */
        set = round_outward(LS_FLOAT32, set);
    array->sets[index] = from == array->type ? set : round_to_nearest(array->type, set);
    if (array->estimates) {
        estimate_convert(from, array->type, &value->real);
        array->estimates[index] = value->real;
    }
}

void array_doubt(View view, Whole index) {
    if (index.in_doubt)
        view.array->whole->in_doubt = true;
    else if (index.bits < (uint64_t)view.length)
        view.array->states[index.bits] = ELEMENT_IN_DOUBT;
}

ElementState bounds_at(const Bounds *bounds, int argument, int64_t row, int64_t index,
                       Enclosure *set) {
    const Array *array = bounds->arguments[argument];
    array = row < 0 ? array : &array->rows[row];
    *set = array->sets ? array->sets[index]
                       : enclosure_of(value_to_double(
                             array->type, element_load(array->type, array->data, index)));
    return state_at(array, index);
}
