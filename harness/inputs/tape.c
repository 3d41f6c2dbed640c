/* Filling a tape, and the size at its start.
 *
 * The first byte says how to read the size. Most of its values mean a small case, so that a
 * fuzzer's arbitrary bytes rarely ask for a costly one. */
#include "harness/inputs/tape.h"

#include <string.h>

#include "harness/inputs/boundaries.h"
#include "harness/inputs/random.h"
#include "harness/inputs/recipe.h"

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
    tape->length = LS_TAPE_CAPACITY;
    for (int64_t word = 0; word < LS_TAPE_CAPACITY / 8; word++) {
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

ls_recipe ls_tape_recipe(const ls_tape *tape) {
    ls_recipe recipe;
    ls_tape_read(tape, 0, &recipe, sizeof recipe);
    return recipe;
}

void ls_tape_set_recipe(ls_tape *tape, const ls_recipe *recipe) {
    memcpy(tape->bytes, recipe, sizeof *recipe);
    if (tape->length < sizeof *recipe) {
        tape->length = sizeof *recipe;
    }
}

int64_t ls_tape_size(const ls_tape *tape) {
    ls_recipe recipe = ls_tape_recipe(tape);
    int form = recipe.size[0];
    int64_t number = 0;
    for (int i = 5; i >= 1; i--) {
        number = number * 256 + recipe.size[i];
    }
    if (form < FIRST_MEDIUM) {
        return form <= LS_SMALL ? form : form % 12;
    }
    if (form < FIRST_BOUNDARY) {
        return number % (INT64_C(64) << (form % 5));
    }
    if (form < ANY_MAGNITUDE) {
        int64_t most = INT64_C(256) << (form - FIRST_BOUNDARY);
        return ls_boundary_up_to(most, recipe.size[1]) + recipe.size[2] % 3 - 1;
    }
    return form == EXACT ? number : (number >> 8) % (INT64_C(2048) << (number % 8));
}

void ls_tape_set_size(ls_tape *tape, int64_t size) {
    ls_recipe recipe = ls_tape_recipe(tape);
    size = ls_clamp(size, 0, LS_LARGEST_SIZE);
    memset(recipe.size, 0, sizeof recipe.size);
    if (size <= LS_SMALL) {
        recipe.size[0] = (uint8_t)size;
    } else {
        recipe.size[0] = EXACT;
        for (int i = 1; i <= 5; i++, size >>= 8) {
            recipe.size[i] = (uint8_t)size;
        }
    }
    ls_tape_set_recipe(tape, &recipe);
}
