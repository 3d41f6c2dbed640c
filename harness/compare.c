#include "harness/compare.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

typedef struct Phrase {
    char text[400];
} Phrase;

static Phrase describe_status(lockstep_error error) {
    Phrase phrase = {"succeeds"};
    if (!error.str)
        return phrase;
    char at[32] = "";
    char attempt[40] = "";
    if (error.identity != LOCKSTEP_NONE)
        snprintf(at, sizeof at, " at %" PRId64, error.identity);
    if (error.attempt != LOCKSTEP_NONE)
        snprintf(attempt, sizeof attempt, ", attempt %" PRId64, error.attempt);
    snprintf(phrase.text, sizeof phrase.text, "fails with \"%.300s\"%s%s", error.str, at, attempt);
    return phrase;
}

static bool same_status(lockstep_error a, lockstep_error b) {
    if (!a.str || !b.str)
        return a.str == b.str;
    return strcmp(a.str, b.str) == 0 && a.identity == b.identity && a.attempt == b.attempt;
}

static bool same_element(const Buffer *buffer, const void *a, const void *b, int64_t index) {
    size_t at = (size_t)index * buffer->element_size;
    return memcmp((const char *)a + at, (const char *)b + at, buffer->element_size) == 0;
}

/* One side of a comparison. */
typedef struct Side {
    const void *data;
    int64_t length;      /* the elements after these are unwritten */
    const bool *written; /* may be NULL, as may `unwritten` */
    const bool *unwritten;
    bool by_poison; /* an element that still holds its poison counts as unwritten */
} Side;

static bool is_unwritten(const Buffer *buffer, Side side, int64_t index) {
    return index >= side.length || (side.written && !side.written[index]) ||
           (side.unwritten && side.unwritten[index]) ||
           (side.by_poison && same_element(buffer, side.data, buffer->before, index));
}

static Phrase describe_element(const Buffer *buffer, Side side, int64_t index, bool in_full) {
    Phrase phrase;
    ls_type type = buffer->argument->type;
    if (is_unwritten(buffer, side, index)) {
        snprintf(phrase.text, sizeof phrase.text, "%s", in_full ? "unwritten" : "~");
        return phrase;
    }
    NumberText number = number_format(type, element_load(type, side.data, index));
    if (in_full && type_is_float(type))
        snprintf(phrase.text, sizeof phrase.text, "%s (0x%0*" PRIx64 ")", number.text,
                 2 * (int)buffer->element_size,
                 element_load(type == LS_FLOAT32 ? LS_UINT32 : LS_UINT64, side.data, index).u);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", number.text);
    return phrase;
}

static Phrase describe_position(const Buffer *buffer, int64_t index) {
    Phrase phrase;
    char row[24] = "";
    if (buffer->row >= 0)
        snprintf(row, sizeof row, "[%" PRId64 "]", buffer->row);
    snprintf(phrase.text, sizeof phrase.text, "%.300s%s[%" PRId64 "]", buffer->argument->name, row,
             index);
    return phrase;
}

static void report_difference(const Buffer *buffer, int64_t index, Side expected, Side actual,
                              Party party, FaultKind kind, Fault *fault) {
    fault_set(fault, party, kind, "%s is %s, but %s %s", describe_position(buffer, index).text,
              describe_element(buffer, actual, index, true).text,
              kind == FAULT_CHANGED_INPUT ? "this input was"
              : kind == FAULT_TEST        ? "is listed as"
                                          : "should be",
              describe_element(buffer, expected, index, true).text);
    int64_t start = index < EXCERPT_LENGTH ? 0 : index - EXCERPT_LENGTH / 2;
    int64_t left = buffer->length - start;
    Difference *difference = &fault->difference;
    *difference =
        (Difference){true,
                     buffer->argument_index,
                     buffer->row,
                     index,
                     buffer->length,
                     start,
                     .excerpt_length = left < EXCERPT_LENGTH ? (int)left : EXCERPT_LENGTH};
    for (int i = 0; i < difference->excerpt_length; i++) {
        snprintf(difference->expected[i], sizeof difference->expected[i], "%.31s",
                 describe_element(buffer, expected, start + i, false).text);
        snprintf(difference->actual[i], sizeof difference->actual[i], "%.31s",
                 describe_element(buffer, actual, start + i, false).text);
    }
}

static void report_output(const Case *c, const Buffer *buffer, const void *contents, int64_t index,
                          Party party, Fault *fault) {
    bool poisoned = buffer->argument->role == LS_OUT && !(c->source && c->source->prefilled);
    Side expected = {buffer->after, buffer->length, buffer->written,
                     .by_poison = poisoned && !buffer->written};
    Side actual = {contents, buffer->length, .by_poison = poisoned};
    report_difference(buffer, index, expected, actual, party,
                      buffer->argument->role == LS_IN ? FAULT_CHANGED_INPUT : FAULT_OUTPUT, fault);
}

static bool is_nan_at(ls_type type, const void *data, int64_t index) {
    ls_value value = element_load(type, data, index);
    return type == LS_FLOAT32 ? isnan(value.f32) : type == LS_FLOAT64 && isnan(value.f64);
}

/* Returns -1 if there is none. */
static int64_t first_difference(const Buffer *buffer, const void *contents, bool any_nan) {
    ls_type type = buffer->argument->type;
    for (int64_t i = 0; i < buffer->length; i++)
        if (!same_element(buffer, buffer->after, contents, i) &&
            !(any_nan && is_nan_at(type, buffer->after, i) && is_nan_at(type, contents, i)))
            return i;
    return -1;
}

/* What `ensures` cannot see: elements that must stay unwritten, and bools that are not 0 or 1. */
static int64_t first_misplaced(const Buffer *buffer, const unsigned char *contents) {
    for (int64_t i = 0; i < buffer->length; i++) {
        bool off_limits = i >= buffer->declared || (buffer->written && !buffer->written[i]);
        if (off_limits ? !same_element(buffer, buffer->before, contents, i)
                       : buffer->argument->type == LS_BOOL && contents[i] > 1)
            return i;
    }
    return -1;
}

/* On entry `fault` describes the first difference. */
static Agreement judge_ties(Case *c, const Placement *placement, Party party, Fault *fault) {
    Fault cause;
    if (case_mark_written(c, &cause) != CASE_SOLVED)
        return UNDECIDED;
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        int64_t index =
            buffer_is_answer(buffer) ? first_misplaced(buffer, placement->contents[i]) : -1;
        if (index >= 0) {
            report_output(c, buffer, placement->contents[i], index, party, fault);
            return DISAGREES;
        }
    }
    CaseStatus status = case_admits(c, placement->contents, &cause);
    if (status != CASE_FAULTY)
        return status == CASE_SOLVED ? AGREES_BUT_FOR_TIES : UNDECIDED;
    size_t used = strlen(fault->detail);
    snprintf(fault->detail + used, sizeof fault->detail - used, "; ties are free, but at %.600s",
             cause.detail);
    return DISAGREES;
}

static bool buffer_matches(const Buffer *buffer, const void *contents) {
    return memcmp(buffer->after, contents, buffer_bytes(buffer)) == 0;
}

Agreement compare_call(Case *c, const Placement *placement, lockstep_error error, Party party,
                       Fault *fault) {
    if (!placement_is_intact(placement, party, fault))
        return DISAGREES;
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        const void *contents = placement->contents[i];
        if (buffer->argument->role == LS_IN && !buffer_matches(buffer, contents)) {
            report_output(c, buffer, contents, first_difference(buffer, contents, false), party,
                          fault);
            return DISAGREES;
        }
    }
    if (!same_status(error, c->error)) {
        fault_set(fault, party, FAULT_STATUS, "%s, but the definition %s",
                  describe_status(error).text, describe_status(c->error).text);
        return DISAGREES;
    }

    bool outside = party == PARTY_AGAINST;
    Agreement agreement = AGREES;
    for (int64_t i = 0; !error.str && i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        const void *contents = placement->contents[i];
        if (!buffer_is_answer(buffer) || buffer_matches(buffer, contents))
            continue;
        agreement = AGREES_BUT_FOR_NAN_BITS;
        int64_t index =
            first_difference(buffer, contents, outside && c->target->kernel->nan_bits_are_free);
        if (index < 0)
            continue;
        report_output(c, buffer, contents, index, party, fault);
        return outside && case_ties_are_free(c) ? judge_ties(c, placement, party, fault)
                                                : DISAGREES;
    }
    return agreement;
}

static bool is_written(const Buffer *buffer, int64_t index) {
    return buffer->written ? buffer->written[index]
                           : !same_element(buffer, buffer->before, buffer->after, index);
}

/* NULL if the case says nothing of this buffer. */
static const Row *listed_answer(const Case *c, const Buffer *buffer) {
    static const Row nothing = {.data = ""};
    const Listing *listing = &c->source->outputs[buffer->argument_index];
    int64_t row = buffer->row < 0 ? 0 : buffer->row;
    if (!listing->present || !buffer_is_answer(buffer))
        return NULL;
    return row < listing->row_count ? &listing->rows[row] : &nothing;
}

/* A vector lists each output as long as its buffer, so a store past that, even on the way to a
 * failure, makes it a case that nobody can run. */
static bool outgrows_vector(const Case *c, Fault *fault) {
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        const Row *row = listed_answer(c, buffer);
        int64_t needed = buffer->length;
        while (row && needed > row->length && !is_written(buffer, needed - 1))
            needed--;
        if (row && needed > row->length) {
            fault_set(fault, PARTY_SPEC, FAULT_REQUIRES,
                      "`%s` has length %" PRId64 " but needs %" PRId64, buffer->argument->name,
                      row->length, needed);
            return true;
        }
    }
    return false;
}

static CaseStatus compare_listed_row(const Case *c, const Buffer *buffer, const Row *row,
                                     Fault *fault) {
    bool prefilled = c->source->prefilled;
    if (row->length > buffer->length) {
        fault_set(fault, PARTY_SPEC, FAULT_TEST,
                  "%s is listed with %" PRId64 " elements, but its length is %" PRId64,
                  buffer->argument->name, row->length, buffer->length);
        return CASE_FAULTY;
    }
    Side listed = {row->data, row->length, .unwritten = row->unwritten};
    Side defined = {buffer->after, buffer->length, .written = prefilled ? NULL : buffer->written};
    for (int64_t i = 0; i < buffer->length; i++) {
        if (is_unwritten(buffer, listed, i)
                ? is_written(buffer, i)
                : is_unwritten(buffer, defined, i) ||
                      !same_element(buffer, row->data, buffer->after, i)) {
            report_difference(buffer, i, listed, defined, PARTY_SPEC, FAULT_TEST, fault);
            return CASE_FAULTY;
        }
    }
    return CASE_SOLVED;
}

static CaseStatus compare_listed_outputs(const Case *c, Fault *fault) {
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        const Listing *listing = &c->source->outputs[i];
        int64_t rows = c->before[i].array.length;
        /* A vector may list more rows than the call has, if they are empty. */
        int64_t listed = listing->row_count;
        while (c->source->prefilled && listed > 0 && listing->rows[listed - 1].length == 0)
            listed--;
        if (argument->rank == 2 && listed > rows) {
            fault_set(fault, PARTY_SPEC, FAULT_TEST,
                      "%s is listed with %" PRId64 " rows, but it has %" PRId64, argument->name,
                      listing->row_count, rows);
            return CASE_FAULTY;
        }
    }
    CaseStatus status = CASE_SOLVED;
    for (int64_t i = 0; i < c->buffer_count && status == CASE_SOLVED; i++) {
        const Row *row = listed_answer(c, &c->buffers[i]);
        if (row)
            status = compare_listed_row(c, &c->buffers[i], row, fault);
    }
    return status;
}

CaseStatus compare_written_answer(Case *c, Fault *fault) {
    CaseStatus status = case_mark_written(c, fault);
    if (c->source->answer == ANSWER_NONE)
        return status == CASE_DROPPED ? CASE_SOLVED : status;
    if (status != CASE_SOLVED)
        return status;
    if (c->source->prefilled && outgrows_vector(c, fault))
        return CASE_INVALID;
    lockstep_error listed = c->source->error;
    if (c->source->answer == ANSWER_MESSAGE) {
        listed.identity = c->error.str ? c->error.identity : LOCKSTEP_NONE;
        listed.attempt = c->error.str ? c->error.attempt : LOCKSTEP_NONE;
    }
    if (!same_status(c->error, listed)) {
        fault_set(fault, PARTY_SPEC, FAULT_TEST, "the definition %s, but the case says that it %s",
                  describe_status(c->error).text, describe_status(listed).text);
        return CASE_FAULTY;
    }
    return c->error.str ? CASE_SOLVED : compare_listed_outputs(c, fault);
}
