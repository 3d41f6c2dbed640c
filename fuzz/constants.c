/* libFuzzer follows comparisons by looking for one side among the bytes of its input, where a drawn
 * value never is. So the sanitized command sends its hooks here instead (cmake/Sanitized.cmake).
 * Each place that compares keeps only its last operands, so a hot loop crowds out nothing. */
#include "fuzz/constants.h"

#include <ctype.h>
#include <link.h>
#include <stdlib.h>

#include "harness/inputs/elements.h"
#include "harness/inputs/random.h"

enum {
    MOST_COMPARISONS = 4096,
    MOST_WRITTEN = 1024
};

typedef struct Comparison {
    uintptr_t place;
    uint64_t sides[2]; /* a constant comes first */
    int bits;
    bool is_constant;
} Comparison;

/* Static, since the hooks take no context. A library's threads may race here, which can spoil only
 * a guess. */
static Comparison comparisons[MOST_COMPARISONS];
static uint16_t seen[MOST_COMPARISONS]; /* indexes into that, in the order of first use */
static unsigned seen_count;
static unsigned given_count;
static long double written[MOST_WRITTEN];
static int written_count;

void constants_note(const void *place, uint64_t first, uint64_t second, int bits,
                    bool is_constant) {
    uint64_t index =
        ls_scatter((uintptr_t)place + (is_constant ? first << 32 : 0)) % MOST_COMPARISONS;
    unsigned count = seen_count;
    if (comparisons[index].place == 0 && count < MOST_COMPARISONS) {
        seen[count] = (uint16_t)index;
        seen_count = count + 1;
    }
    comparisons[index] = (Comparison){(uintptr_t)place, {first, second}, bits, is_constant};
}

#define HOOKS(bytes, bits)                                                                         \
    void lockstep_trace_cmp##bytes(uint##bits##_t first, uint##bits##_t second) {                  \
        constants_note(__builtin_return_address(0), first, second, bits, false);                   \
    }                                                                                              \
    void lockstep_trace_const_cmp##bytes(uint##bits##_t first, uint##bits##_t second) {            \
        constants_note(__builtin_return_address(0), first, second, bits, true);                    \
    }
HOOKS(1, 8)
HOOKS(2, 16)
HOOKS(4, 32)
HOOKS(8, 64)

/* `cases` holds their count, their width in bits, and then each of them. */
void lockstep_trace_switch(uint64_t value, const uint64_t *cases) {
    static uint64_t calls;
    if (cases[0] > 0)
        constants_note(__builtin_return_address(0), cases[2 + calls++ % cases[0]], value,
                       (int)cases[1], true);
}

void constants_read_spec(const char *text) {
    written_count = 0;
    while (*text && written_count < MOST_WRITTEN) {
        char *end = NULL;
        if (isdigit((unsigned char)*text))
            written[written_count++] = strtold(text, &end);
        text = end ? end : text + 1;
    }
}

static int64_t sign_extended(uint64_t value, int bits) {
    uint64_t sign = UINT64_C(1) << (bits - 1) % 64;
    return (int64_t)(((value & (2 * sign - 1)) ^ sign) - sign);
}

static const Comparison *some_comparison(uint64_t noise) {
    return &comparisons[seen[ls_below(noise, seen_count)]];
}

/* `x < c` may have been compiled as `x <= c - 1`, so the neighbours count too. */
static Constant compared(uint64_t noise) {
    const Comparison *comparison = some_comparison(noise >> 32);
    uint64_t value = comparison->sides[!comparison->is_constant && noise & 1];
    value += noise & 2 ? (noise >> 8) % 3 - 1 : 0;
    return (Constant){noise & 4 ? sign_extended(value, comparison->bits) : (int64_t)value,
                      noise & 8};
}

typedef struct DataSearch {
    uintptr_t place;
    uint64_t noise;
    uint64_t word;
} DataSearch;

/* The data may lie among a sanitizer's guards. */
__attribute__((no_sanitize_address)) static int read_word(struct dl_phdr_info *library, size_t size,
                                                          void *context) {
    (void)size;
    DataSearch *search = context;
    bool holds_place = false;
    int choices = 0;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_R | PF_W)) != PF_R ||
            segment->p_filesz < 16)
            continue;
        holds_place |= search->place - start < segment->p_filesz;
        if (ls_below(ls_noise(search->noise, i), ++choices) == 0) {
            uintptr_t at = start + 4 + search->noise % (segment->p_filesz - 12);
            const volatile uint32_t *halves =
                (const void *)(at - at % 4); /* NOLINT(performance-no-int-to-ptr) */
            search->word = halves[0] | (uint64_t)halves[1] << 32;
        }
    }
    return holds_place;
}

/* Comparisons of floats and of vectors are not traced, but their constants lie in the data. */
static Constant stored(uint64_t noise) {
    DataSearch search = {some_comparison(noise >> 32)->place, ls_scatter(noise), 0};
    dl_iterate_phdr(read_word, &search);
    return (Constant){noise & 3 ? (int64_t)search.word : sign_extended(search.word, 32), true};
}

static Constant signed_either_way(long double number, uint64_t noise) {
    number = noise & 1 ? -number : number;
    if (number >= INT64_MIN && number <= UINT64_MAX) {
        uint64_t whole = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
        if (number == (number < 0 ? (long double)(int64_t)whole : (long double)whole))
            return (Constant){(int64_t)whole, false};
    }
    ls_type type = noise & 2 ? LS_FLOAT32 : LS_FLOAT64;
    return (Constant){(int64_t)value_bits(type, value_from_number(type, number)), true};
}

/* Such as 1,000, -999, 99,999, 0.1 or 1e30. */
static Constant round_number(uint64_t noise) {
    long double power = 1;
    for (int64_t i = ls_below(noise >> 8, noise & 16 ? 39 : 10); i > 0; i--)
        power *= 10;
    long double choices[] = {power, power - 1, power - 1, 1 / power,
                             power * (long double)(1 + (noise >> 24) % 9)};
    return signed_either_way(LS_ONE_OF(choices, noise >> 40), noise);
}

static Constant any_number(uint64_t noise) {
    return (Constant){sign_extended(ls_scatter(noise), 1 + (int)(noise % 64)), noise & 64};
}

Constant constants_pick(uint64_t noise) {
    uint64_t bits = ls_scatter(noise);
    if (seen_count > 0 && noise % 8 < 5)
        return noise % 8 < 3 ? compared(bits) : stored(bits);
    if (written_count > 0 && noise / 8 % 3 == 0)
        return signed_either_way(written[ls_below(bits >> 32, written_count)], bits);
    return noise / 8 % 3 == 1 ? any_number(bits) : round_number(bits);
}

/* NULL if it is the last in the code. */
static const Comparison *next_with_constant(const Comparison *after) {
    const Comparison *next = NULL;
    for (unsigned k = 0; k < seen_count; k++) {
        const Comparison *other = &comparisons[seen[k]];
        if (other->is_constant && other->place > after->place &&
            (!next || other->place < next->place))
            next = other;
    }
    return next;
}

int constants_pick_run(int64_t *values, int most, uint64_t noise) {
    int count = 0;
    for (const Comparison *at = seen_count ? some_comparison(noise) : NULL; at && count < most;
         at = next_with_constant(at)) {
        uint64_t bits = at->sides[0];
        if (at->is_constant && ls_noise(noise, (int64_t)bits + count) % 8 > 0)
            values[count++] = noise >> 63 ? sign_extended(bits, at->bits) : (int64_t)bits;
    }
    return count;
}

int64_t constants_pick_gap(uint64_t noise) {
    const Comparison *comparison = some_comparison(noise);
    return seen_count ? sign_extended(comparison->sides[0] - comparison->sides[1], comparison->bits)
                      : 0;
}

bool constants_next_new(int64_t *value) {
    while (given_count < seen_count) {
        const Comparison *comparison = &comparisons[seen[given_count++]];
        *value = (int64_t)comparison->sides[0];
        if (comparison->is_constant)
            return true;
    }
    return false;
}
