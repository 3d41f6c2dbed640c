/* `sorted`: a stable merge sort of values by their keys. */

typedef union ls_scalar {
    bool as_bool;
    int64_t as_int64;
    uint64_t as_uint64;
    float as_float32;
    double as_float64;
    const uint8_t *as_bytes;
} ls_scalar;

typedef struct ls_sortable {
    ls_scalar key;
    ls_scalar value;
} ls_sortable;

typedef struct ls_sortable_bytes {
    ls_scalar key;
    ls_scalar value;
    int64_t key_length;
} ls_sortable_bytes;

/* Memory that one fold keeps from each run to the next. */
typedef struct ls_buffer {
    void *data;
    int64_t capacity;
} ls_buffer;

LS_HELPER bool ls_before_bytes(const ls_sortable_bytes *a, const ls_sortable_bytes *b,
                               bool reverse) {
    int64_t common = ls_min_int64(a->key_length, b->key_length);
    int64_t order = common > 0 ? a->key.as_bytes[0] - b->key.as_bytes[0] : 0;
    if (order == 0 && common > 1) {
        order = memcmp(a->key.as_bytes, b->key.as_bytes, (size_t)common);
    }
    order = order != 0 ? order : a->key_length - b->key_length;
    return reverse ? order > 0 : order < 0;
}

#define LS_BEFORE(name, T, is_nan)                                                                 \
    LS_HELPER bool ls_before_##name(const ls_sortable *a, const ls_sortable *b, bool reverse) {    \
        T x = a->key.as_##name;                                                                    \
        T y = b->key.as_##name;                                                                    \
        return is_nan(x) ? !is_nan(y) : (reverse ? x > y : x < y);                                 \
    }
#define LS_NEVER_NAN(x) false
#define LS_IS_NAN(x) ((x) != (x))

/* `items` has room for half as many again, which the merges use. */
#define LS_SORT(name, Item)                                                                        \
    typedef Item ls_item_##name;                                                                   \
    /* Sorts the items if each belongs before the one that it follows. */                          \
    LS_HELPER bool ls_turn_round_##name(ls_item_##name *items, int64_t count, bool reverse) {      \
        for (int64_t next = 1; next < count; next++) {                                             \
            if (!ls_before_##name(&items[next], &items[next - 1], reverse)) {                      \
                return false;                                                                      \
            }                                                                                      \
        }                                                                                          \
        for (int64_t low = 0, high = count - 1; low < high; low++, high--) {                       \
            ls_item_##name item = items[low];                                                      \
            items[low] = items[high];                                                              \
            items[high] = item;                                                                    \
        }                                                                                          \
        return true;                                                                               \
    }                                                                                              \
    LS_HELPER void ls_merge_sort_##name(ls_item_##name *items, int64_t count,                      \
                                        ls_item_##name *spare, bool reverse) {                     \
        int64_t half = count / 2;                                                                  \
        if (count <= 8) {                                                                          \
            for (int64_t next = 1; next < count; next++) {                                         \
                ls_item_##name item = items[next];                                                 \
                int64_t to = next;                                                                 \
                for (; to > 0 && ls_before_##name(&item, &items[to - 1], reverse); to--) {         \
                    items[to] = items[to - 1];                                                     \
                }                                                                                  \
                items[to] = item;                                                                  \
            }                                                                                      \
            return;                                                                                \
        }                                                                                          \
        if (count > 32 && ls_turn_round_##name(items, count, reverse)) {                           \
            return;                                                                                \
        }                                                                                          \
        ls_merge_sort_##name(items, half, spare, reverse);                                         \
        ls_merge_sort_##name(items + half, count - half, spare, reverse);                          \
        if (!ls_before_##name(&items[half], &items[half - 1], reverse)) {                          \
            return;                                                                                \
        }                                                                                          \
        memcpy(spare, items, (size_t)half * sizeof *items);                                        \
        for (int64_t left = 0, right = half, to = 0; left < half; to++) {                          \
            bool from_right =                                                                      \
                right < count && ls_before_##name(&items[right], &spare[left], reverse);           \
            items[to] = from_right ? items[right++] : spare[left++];                               \
        }                                                                                          \
    }                                                                                              \
    LS_HELPER void ls_sort_##name(ls_item_##name *items, int64_t count, bool reverse) {            \
        if (count > 1) {                                                                           \
            ls_merge_sort_##name(items, count, items + count, reverse);                            \
        }                                                                                          \
    }

LS_BEFORE(bool, bool, LS_NEVER_NAN)
LS_BEFORE(int64, int64_t, LS_NEVER_NAN)
LS_BEFORE(uint64, uint64_t, LS_NEVER_NAN)
LS_BEFORE(float32, float, LS_IS_NAN)
LS_BEFORE(float64, double, LS_IS_NAN)
LS_SORT(bool, ls_sortable)
LS_SORT(int64, ls_sortable)
LS_SORT(uint64, ls_sortable)
LS_SORT(float32, ls_sortable)
LS_SORT(float64, ls_sortable)
LS_SORT(bytes, ls_sortable_bytes)

LS_HELPER int64_t ls_room_to_sort(int64_t count) {
    return count > INT64_MAX / 2 ? INT64_MAX : count + count / 2;
}
