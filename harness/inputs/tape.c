/* Filling a tape, its trailer, and the size at its start.
 *
 * The first byte says how to read the size. Most of its values mean a small case, so that a
 * fuzzer's arbitrary bytes rarely ask for a costly one. */
#include "harness/inputs/tape.h"

#include <string.h>

#include "harness/inputs/boundaries.h"
#include "harness/inputs/header.h"
#include "harness/inputs/random.h"
#include "harness/inputs/trailer.h"

_Static_assert(LS_SLOTS_END + sizeof(ls_trailer) == LS_TAPE_CAPACITY, "the trailer ends the tape");

enum {
    FIRST_MEDIUM = 232,   /* below: the byte itself, folded into the small sizes */
    FIRST_BOUNDARY = 244, /* below: up to 1,024; from here: on or beside a boundary */
    ANY_MAGNITUDE = 254,  /* up to 2^18 */
    EXACT = 255           /* the next five bytes */
};

void ls_tape_from_bytes(ls_tape *tape, const uint8_t *bytes, size_t length) {
    tape->length = length < LS_TAPE_CAPACITY ? length : LS_TAPE_CAPACITY;
    if (tape->length > 0) {
        memcpy(tape->bytes, bytes, tape->length);
    }
}

void ls_tape_from_seed(ls_tape *tape, uint64_t seed) {
    tape->length = LS_SLOTS_END;
    for (int64_t word = 0; word < LS_SLOTS_END / 8; word++) {
        uint64_t bits = ls_noise(seed, word);
        memcpy(&tape->bytes[word * 8], &bits, sizeof bits);
    }
}

void ls_tape_read(const ls_tape *tape, size_t start, void *to, size_t length) {
    memset(to, 0, length);
    if (start < tape->length) {
        size_t left = tape->length - start;
        memcpy(to, &tape->bytes[start], length < left ? length : left);
    }
}

ls_header ls_tape_header(const ls_tape *tape) {
    ls_header header;
    ls_tape_read(tape, 0, &header, sizeof header);
    return header;
}

void ls_tape_set_header(ls_tape *tape, const ls_header *header) {
    memcpy(tape->bytes, header, sizeof *header);
    if (tape->length < sizeof *header) {
        tape->length = sizeof *header;
    }
}

ls_trailer ls_tape_trailer(const ls_tape *tape) {
    ls_trailer trailer;
    ls_tape_read(tape, LS_SLOTS_END, &trailer, sizeof trailer);
    return trailer;
}

void ls_tape_set_trailer(ls_tape *tape, const ls_trailer *trailer) {
    tape->length = tape->length < LS_SLOTS_END ? tape->length : LS_SLOTS_END;
    if (memcmp(trailer, &(ls_trailer){0}, sizeof *trailer) != 0) {
        memset(&tape->bytes[tape->length], 0, LS_SLOTS_END - tape->length);
        memcpy(&tape->bytes[LS_SLOTS_END], trailer, sizeof *trailer);
        tape->length = LS_TAPE_CAPACITY;
    }
}

uint64_t ls_read_number(const uint8_t *bytes, size_t length) {
    uint64_t number = 0;
    while (length > 0) {
        number = number << 8 | bytes[--length];
    }
    return number;
}

void ls_write_number(uint8_t *bytes, size_t length, uint64_t number) {
    for (size_t i = 0; i < length; i++, number >>= 8) {
        bytes[i] = (uint8_t)number;
    }
}

void ls_tape_twin(ls_tape *tape) {
    ls_trailer trailer = ls_tape_trailer(tape);
    trailer.twin++;
    ls_tape_set_trailer(tape, &trailer);
}

bool ls_tape_is_sparse(const ls_tape *tape) {
    ls_trailer trailer = ls_tape_trailer(tape);
    return ls_read_number(trailer.extent, sizeof trailer.extent) > 0;
}

int64_t ls_tape_size(const ls_tape *tape) {
    ls_header header = ls_tape_header(tape);
    int form = header.size[0];
    int64_t number = (int64_t)ls_read_number(&header.size[1], sizeof header.size - 1);
    if (form < FIRST_MEDIUM) {
        return form <= LS_SMALL ? form : form % 12;
    }
    if (form < FIRST_BOUNDARY) {
        return number % (INT64_C(64) << (form % 5));
    }
    if (form < ANY_MAGNITUDE) {
        int64_t most = INT64_C(256) << (form - FIRST_BOUNDARY);
        return ls_boundary_up_to(most, header.size[1]) + header.size[2] % 3 - 1;
    }
    return form == EXACT ? number : (number >> 8) % (INT64_C(2048) << (number % 8));
}

void ls_tape_set_size(ls_tape *tape, int64_t size) {
    ls_header header = ls_tape_header(tape);
    size = ls_clamp(size, 0, LS_LARGEST_SIZE);
    memset(header.size, 0, sizeof header.size);
    if (size <= LS_SMALL) {
        header.size[0] = (uint8_t)size;
    } else {
        header.size[0] = EXACT;
        ls_write_number(&header.size[1], sizeof header.size - 1, (uint64_t)size);
    }
    ls_tape_set_header(tape, &header);
}
