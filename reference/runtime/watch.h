/* Who wrote each element of an array that a checked definition watches.
 *
 * Iterations are numbered from 2 as they start, and the code outside any loop is iteration 1. */

typedef struct ls_mark {
    uint64_t iteration : 62; /* of the last store, or 0 */
    uint64_t distinct : 1;   /* a `distinct` store wrote it in this run of the outermost loop */
    uint64_t shared : 1;     /* two iterations did */
} ls_mark;

/* An array, or one row of a table. */
typedef struct ls_watch {
    ls_array array;
    size_t size;
    ls_mark *marks;
    const char *name;
    const struct ls_watch *next;
} ls_watch;

/* Gives a watch for each row, and puts them on `list` unless that is NULL. */
LS_OUT_OF_LINE ls_array ls_start_watch(ls_run *run, const ls_watch **list, ls_array array, int rank,
                                       size_t size, const char *name) {
    ls_array watches = ls_zeros(run, rank == 2 ? array.length : 1, sizeof(ls_watch));
    for (int64_t i = 0; i < watches.length; i++) {
        ls_array row = rank == 2 ? ((ls_array *)array.data)[i] : array;
        ls_watch *watch = (ls_watch *)watches.data + i;
        *watch = (ls_watch){row, size, run->allocate(run, row.length, sizeof(ls_mark)), name, NULL};
        if (list != NULL) {
            watch->next = *list;
            *list = watch;
        }
    }
    return watches;
}

LS_IN_LINE int64_t ls_index_in(const ls_watch *watch, const void *element, size_t size) {
    return (int64_t)(((uintptr_t)element - (uintptr_t)watch->array.data) / size);
}

LS_IN_LINE void *ls_read(ls_run *run, const ls_watch *watch, void *element, size_t size,
                         const ls_place *place) {
    int64_t index = ls_index_in(watch, element, size);
    if (watch->marks[index].iteration == 0) {
        ls_give_up(run, LS_STOP_UNWRITTEN, &(ls_place){place->file, place->line, watch->name},
                   index, 0);
    }
    return element;
}

/* For a shared function, which cannot know whose elements it was given. */
LS_OUT_OF_LINE void *ls_read_any(ls_run *run, const ls_watch *list, void *element, size_t size,
                                 const ls_place *place) {
    for (; list != NULL; list = list->next) {
        if ((uint64_t)ls_index_in(list, element, list->size) < (uint64_t)list->array.length) {
            return ls_read(run, list, element, size, place);
        }
    }
    return element;
}

LS_OUT_OF_LINE ls_array ls_read_bytes(ls_run *run, const ls_watch *list, ls_array bytes,
                                      const ls_place *place) {
    for (int64_t i = 0; i < bytes.length; i++) {
        (void)ls_read_any(run, list, (char *)bytes.data + i, 1, place);
    }
    return bytes;
}

/* `settled` is the last iteration before this run of the outermost loop. */
LS_IN_LINE void *ls_write(ls_run *run, const ls_watch *watch, void *element, size_t size,
                          uint64_t settled, uint64_t iteration, bool distinct,
                          const ls_place *place) {
    int64_t index = ls_index_in(watch, element, size);
    ls_mark last = watch->marks[index];
    ls_mark mark = {iteration, distinct, false};
    if (last.iteration > settled) {
        mark.distinct |= last.distinct;
        mark.shared = last.shared || last.iteration != iteration;
    }
    if (mark.distinct && mark.shared) {
        ls_give_up(run, LS_STOP_REPEATED, place, index, 0);
    }
    watch->marks[index] = mark;
    return element;
}

/* The first place at which a promise of the plan was broken. */
typedef struct ls_breach {
    const ls_place *place;
    int64_t index;
} ls_breach;
