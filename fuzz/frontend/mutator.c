/* Changing bytes nearly always breaks the syntax. To reach the type checker and the planner, most
 * mutations here replace a whole word or line by another from the same text. */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *text, size_t size, size_t room);

enum {
    LONGEST_PIECE = 200
};

typedef struct Span {
    size_t start;
    size_t stop;
} Span;

static bool belongs(uint8_t byte, bool to_line) {
    return to_line ? byte != '\n' : isalnum(byte) || byte == '_';
}

/* The word around `at`, or the line without its indentation. */
static Span span_around(const uint8_t *text, size_t size, size_t at, bool line) {
    Span span = {at, at};
    while (span.start > 0 && belongs(text[span.start - 1], line)) {
        span.start--;
    }
    while (span.stop < size && belongs(text[span.stop], line)) {
        span.stop++;
    }
    while (span.start < span.stop && text[span.start] == ' ') {
        span.start++;
    }
    return span;
}

size_t LLVMFuzzerCustomMutator(uint8_t *text, size_t size, size_t room, unsigned seed) {
    int choice = rand_r(&seed) % 4;
    if (size == 0 || choice == 0) {
        return LLVMFuzzerMutate(text, size, room);
    }
    Span to = span_around(text, size, (size_t)rand_r(&seed) % size, choice == 1);
    Span from = span_around(text, size, (size_t)rand_r(&seed) % size, choice == 1);
    size_t length = from.stop - from.start;
    size_t new_size = size - (to.stop - to.start) + length;
    if (length == 0 || length > LONGEST_PIECE || new_size > room) {
        return LLVMFuzzerMutate(text, size, room);
    }
    uint8_t piece[LONGEST_PIECE];
    memcpy(piece, text + from.start, length);
    memmove(text + to.start + length, text + to.stop, size - to.stop);
    memcpy(text + to.start, piece, length);
    return new_size;
}
