// Memory for `temp` and `sorted` in a stage of one thread, whose sizes are known only as it runs.
//
// A thread cannot ask the host for more. So the stage logs what its stores overwrite, and leaves
// when the heap is full. The host then undoes those stores and runs it again with a larger heap.
#ifndef LOCKSTEP_HEAP_CUH
#define LOCKSTEP_HEAP_CUH

#include "lockstep/sorting.cuh"
#include "lockstep/tiles.h"

namespace ls {
inline namespace LS_BACK_END {

// Arrays grow from its start, and the log from its end.
struct Heap {
    struct Use {
        int64_t array_bytes, logged;
        int64_t wanted_bytes; // by what did not fit, or 0
    };
    struct Overwritten {
        void *element;
        uint64_t bits;
        size_t size;
    };
    static constexpr int64_t unit = 8;

    unsigned char *memory;
    int64_t bytes;
    Use *use;

    // Null if there is no room.
    template <class T> LS_FN T *take(int64_t count) const {
        constexpr int64_t beyond_any_device = int64_t{1} << 44;
        const int64_t size =
            unit * detail::divide_up(min(count, beyond_any_device) * sizeof(T), unit);
        if (!has_room(size)) {
            return nullptr;
        }
        use->array_bytes += size;
        return reinterpret_cast<T *>(memory + use->array_bytes - size);
    }

    // For any array that outlives the stage. False if there is no room.
    template <class T>
    LS_FN bool store(T *array, int64_t i, typename Exactly<T>::Type value, Site site = {}) const {
        if (!has_room(sizeof(Overwritten))) {
            return false;
        }
        note_access(Access::store, array, i, sizeof(T), site);
        Overwritten &entry = log_entry(use->logged++);
        entry = {array + i, 0, sizeof(T)};
        memcpy(&entry.bits, array + i, sizeof(T));
        array[i] = value;
        return true;
    }

    LS_FN void undo_stores() const {
        for (int64_t k = use->logged - 1; k >= 0; k--) {
            memcpy(log_entry(k).element, &log_entry(k).bits, log_entry(k).size);
        }
    }

  private:
    LS_FN Overwritten &log_entry(int64_t k) const {
        return reinterpret_cast<Overwritten *>(memory + bytes)[-1 - k];
    }
    LS_FN bool has_room(int64_t size) const {
        const int64_t wanted = use->array_bytes + use->logged * int64_t{sizeof(Overwritten)} + size;
        if (wanted > bytes) {
            use->wanted_bytes = wanted;
        }
        return wanted <= bytes;
    }
};

namespace detail {

template <class H> struct Undo {
    H heap;

    LS_FN void operator()(int64_t) const {
        heap.undo_stores();
    }
};

} // namespace detail

// Calls launch(), which must copy `heap` anew, until the stage finds room. Waits each time.
// H is Heap: as a parameter, it keeps the undoing kernel out of files that have no heap.
template <class H, class Launch> void with_heap(Call &call, H &heap, const Launch &launch) {
#ifdef __CUDACC__
    heap.bytes = LS_FIRST_HEAP;
#else
    heap.bytes = LS_MODEL_FIRST_HEAP;
#endif
    for (;;) {
        heap.memory = call.scratch<unsigned char>(heap.bytes);
        heap.use = call.zeros<Heap::Use>(1);
        launch();
        const int64_t wanted = call.read(heap.use).wanted_bytes;
        if (wanted == 0) {
            return;
        }
        map(call, 1, detail::Undo<H>{heap});
        heap.bytes = max(4 * heap.bytes, wanted + wanted / 2 / Heap::unit * Heap::unit);
    }
}

namespace detail {

// An array that each iteration uses again.
template <class T> struct Reused {
    T *data;
    int64_t capacity;

    LS_FN bool reserve(const Heap &heap, int64_t count) {
        if (count > capacity || data == nullptr) {
            capacity = max(count, 2 * capacity);
            data = heap.take<T>(capacity);
        }
        return data != nullptr;
    }
};

} // namespace detail

// One `temp` of the definition.
template <class T> struct Temp {
    detail::Reused<T> room;
    View<T> view;

    // False if there is no room.
    LS_FN bool make(const Heap &heap, int64_t length) {
        if (!room.reserve(heap, length)) {
            return false;
        }
        view = {room.data, max<int64_t>(length, 0)};
        for (int64_t i = 0; i < length; i++) {
            view.data[i] = 0;
        }
        return true;
    }
};

// One `sorted` of the definition, of T by keys of type K or by Bytes.
template <class T, class K> struct Sorter {
    static constexpr bool by_bytes = std::is_same_v<K, Bytes>;
    struct Item {
        std::conditional_t<by_bytes, Bytes, uint64_t> key;
        T value;
    };
    detail::Reused<Item> items, merged;
    detail::Reused<T> values;
    int64_t count;

    // For up to `most` elements. False if there is no room.
    LS_FN bool start(const Heap &heap, int64_t most) {
        count = 0;
        return items.reserve(heap, most) && merged.reserve(heap, most) &&
               values.reserve(heap, most);
    }

    template <class Given> LS_FN void put(T value, Given key, bool reverse) {
        if constexpr (by_bytes) {
            items.data[count++] = {{key.data, key.length}, value};
        } else {
            items.data[count++] = {sort_key(static_cast<K>(key), reverse), value};
        }
    }

    LS_FN View<const T> sort(bool descending) {
        Item *from = items.data, *to = merged.data;
        for (int64_t width = 1; width < count; width *= 2) {
            for (int64_t begin = 0; begin < count; begin += 2 * width) {
                merge(from, to, begin, min(begin + width, count), min(begin + 2 * width, count),
                      descending);
            }
            Item *const spare = from;
            from = to;
            to = spare;
        }
        for (int64_t i = 0; i < count; i++) {
            values.data[i] = from[i].value;
        }
        return {values.data, count};
    }

  private:
    LS_FN static void merge(const Item *from, Item *to, int64_t begin, int64_t middle, int64_t end,
                            bool descending) {
        for (int64_t left = begin, right = middle, at = begin; at < end; at++) {
            const bool takes_right =
                left == middle || (right < end && precedes(from[right], from[left], descending));
            to[at] = from[takes_right ? right++ : left++];
        }
    }
    LS_FN static bool precedes(const Item &a, const Item &b, bool descending) {
        if constexpr (by_bytes) {
            return BytesOrder{descending}(a.key, b.key);
        } else {
            return a.key < b.key;
        }
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
