#include "harness/bench/staging.h"

#include <stdlib.h>
#include <string.h>

#include "harness/fault.h"

/* Outputs come back to the host in parts of this size. */
#define WINDOW_BYTES ((size_t)1 << 23)

static size_t at_most(size_t bytes, size_t most) {
    return bytes < most ? bytes : most;
}

static bool upload(const Staging *staging, void **to, const void *from, size_t bytes) {
    *to = staging->device->allocate(staging->context, bytes);
    if (*to && from)
        staging->device->copy(staging->context, *to, from, bytes);
    return *to;
}

bool staging_fill(Staging *staging, const Workload *workload, const ls_device *device,
                  void *context) {
    size_t count = (size_t)workload->piece_count;
    *staging = (Staging){workload, device, context, .window = malloc(WINDOW_BYTES),
                         .addresses = (void **)calloc(2 * count + 1, sizeof(void *))};
    if (!staging->addresses || !staging->window)
        give_up("cannot allocate memory");
    for (size_t i = 0; i < count; i++) {
        const Piece *piece = &workload->pieces[i];
        const void *input = piece->role == LS_IN ? piece->initial : NULL;
        if (!upload(staging, &staging->addresses[i], input, piece->bytes) ||
            (piece->role == LS_INOUT &&
             !upload(staging, &staging->addresses[count + i], piece->initial, piece->bytes)))
            return false;
    }
    void *table = NULL;
    if (!upload(staging, &table, (void *)staging->addresses, count * sizeof(void *)))
        return false;
    staging->table = (void **)table;
    workload_arguments(workload, staging->addresses, staging->table, staging->args);
    return true;
}

void staging_free(Staging *staging) {
    for (int64_t i = 0; i < 2 * staging->workload->piece_count; i++)
        staging->device->release(staging->context, staging->addresses[i]);
    staging->device->release(staging->context, (void *)staging->table);
    free((void *)staging->addresses);
    free(staging->window);
}

void staging_restore_inouts(const Staging *staging) {
    int64_t count = staging->workload->piece_count;
    for (int64_t i = 0; i < count; i++)
        if (staging->workload->pieces[i].role == LS_INOUT)
            staging->device->copy(staging->context, staging->addresses[i],
                                  staging->addresses[count + i],
                                  staging->workload->pieces[i].bytes);
}

void staging_poison_outputs(const Staging *staging) {
    const size_t seed_bytes = 4096;
    memset(staging->window, WORKLOAD_POISON, seed_bytes);
    for (int64_t i = 0; i < staging->workload->piece_count; i++) {
        const Piece *piece = &staging->workload->pieces[i];
        if (piece->role != LS_OUT && piece->role != LS_SCRATCH)
            continue;
        /* Doubling it on the device is far quicker than sending it all. */
        unsigned char *output = staging->addresses[i];
        staging->device->copy(staging->context, output, staging->window,
                              at_most(piece->bytes, seed_bytes));
        for (size_t done = seed_bytes; done < piece->bytes; done *= 2)
            staging->device->copy(staging->context, output + done, output,
                                  at_most(piece->bytes - done, done));
    }
}

int staging_first_difference(const Staging *staging) {
    for (int64_t i = 0; i < staging->workload->piece_count; i++) {
        const Piece *piece = &staging->workload->pieces[i];
        bool compared = piece->role == LS_OUT || piece->role == LS_INOUT;
        for (size_t at = 0; compared && at < piece->bytes; at += WINDOW_BYTES) {
            size_t bytes = at_most(piece->bytes - at, WINDOW_BYTES);
            staging->device->copy(staging->context, staging->window,
                                  (unsigned char *)staging->addresses[i] + at, bytes);
            if (staging->device->wait(staging->context) ||
                memcmp(staging->window, (unsigned char *)piece->answer + at, bytes) != 0)
                return piece->argument;
        }
    }
    return -1;
}
