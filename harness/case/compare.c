#include "harness/case/compare.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

#define TIES_ARE_FREE "; ties are free, but at "

enum {
    MOST_CUTS = 64 /* that are tried, to find where an order of ties goes wrong */
};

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
                 value_bits(type, element_load(type, side.data, index)));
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
                              FaultKind kind, Fault *fault) {
    fault_set(fault, kind, "%s is %s, but %s %s", describe_position(buffer, index).text,
              describe_element(buffer, actual, index, true).text,
              kind == FAULT_CHANGED_INPUT ? "this input was"
              : kind == FAULT_TEST        ? "is listed as"
                                          : "should be",
              describe_element(buffer, expected, index, true).text);
    int64_t start = index < EXCERPT_LENGTH ? 0 : index - EXCERPT_LENGTH / 2;
    int64_t left = buffer->length - start;
    Difference *difference = &fault->difference;
    *difference =
        (Difference){buffer->argument->name,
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
                          Fault *fault) {
    bool poisoned =
        buffer->argument->role == LS_OUT && !buffer->alias && !(c->source && c->source->prefilled);
    Side expected = {buffer->after, buffer->length, buffer->written,
                     .by_poison = poisoned && !buffer->written};
    Side actual = {contents, buffer->length, .by_poison = poisoned};
    report_difference(buffer, index, expected, actual,
                      buffer->argument->role == LS_IN ? FAULT_CHANGED_INPUT : FAULT_OUTPUT, fault);
}

static bool is_nan_at(ls_type type, const void *data, int64_t index) {
    return isnan(value_to_double(type, element_load(type, data, index)));
}

/* Returns -1 if there is none. */
static int64_t first_difference(const Buffer *buffer, const void *contents, int64_t from,
                                bool any_nan) {
    ls_type type = buffer->argument->type;
    for (int64_t i = from; i < buffer->length; i++)
        if (!same_element(buffer, buffer->after, contents, i) &&
            !(any_nan && is_nan_at(type, buffer->after, i) && is_nan_at(type, contents, i)))
            return i;
    return -1;
}

/* Of the outputs, from this index on. Returns false if there is none. */
static bool find_difference(const Case *c, const Placement *placement, int64_t from, bool any_nan,
                            Breach *found) {
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        const void *contents = placement->contents[buffer - c->buffers];
        found->buffer = buffer;
        found->index =
            buffer_is_answer(buffer) ? first_difference(buffer, contents, from, any_nan) : -1;
        found->reason[0] = '\0';
        if (found->index >= 0)
            return true;
    }
    return false;
}

static void report_breach(const Case *c, const Placement *placement, const Breach *breach,
                          Fault *fault) {
    report_output(c, breach->buffer, placement->contents[breach->buffer - c->buffers],
                  breach->index, fault);
    fault_add(fault, "%s", breach->reason);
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
static Agreement judge_ties(Case *c, const Placement *placement, Fault *fault) {
    Fault cause;
    /* Another answer may take `ensures` longer than the definition's did. */
    c->run.budget.steps = c->run.budget.steps > PATIENT_STEPS ? c->run.budget.steps : PATIENT_STEPS;
    if (case_mark_written(c, &cause) != CASE_SOLVED)
        return UNDECIDED;
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        int64_t index =
            buffer_is_answer(buffer) ? first_misplaced(buffer, placement->contents[i]) : -1;
        if (index >= 0) {
            report_output(c, buffer, placement->contents[i], index, fault);
            return DISAGREES;
        }
    }
    CaseStatus status = case_admits(c, placement->contents, &cause);
    if (status != CASE_FAULTY)
        return status == CASE_SOLVED ? AGREES_BUT_FOR_TIES : UNDECIDED;
    fault_add(fault, TIES_ARE_FREE "%s", cause.detail);
    return DISAGREES;
}

/* On entry `breach` is the first difference. */
static Agreement judge_freedoms(Case *c, const Placement *placement, Freedom *freedom,
                                Breach *breach, Fault *fault) {
    const ls_kernel *kernel = c->target->kernel;
    if (has_bounded_freedom(kernel) &&
        freedom_allows(freedom, c, placement->contents, kernel->rounding_is_free, breach, fault))
        return AGREES_WITH_LEEWAY;
    if (!breach->buffer)
        return DISAGREES;
    report_breach(c, placement, breach, fault);
    return case_ties_are_free(c) ? judge_ties(c, placement, fault) : DISAGREES;
}

/* A library most often gives the same answer in each placement, and judging it is slow. */
static Agreement judge_difference(Case *c, const Placement *placement, Freedom *freedom,
                                  Breach *breach, Fault *fault) {
    uint64_t hash = 1;
    for (int64_t i = 0; i < c->buffer_count; i++)
        if (buffer_is_answer(&c->buffers[i]))
            hash = XXH3_64bits_withSeed(placement->contents[i], buffer_bytes(&c->buffers[i]), hash);
    if (c->has_admitted && hash == c->admitted_hash)
        return c->admitted_for_ties ? AGREES_BUT_FOR_TIES : AGREES_WITH_LEEWAY;
    Agreement agreement = judge_freedoms(c, placement, freedom, breach, fault);
    c->admitted_for_ties = agreement == AGREES_BUT_FOR_TIES;
    c->has_admitted = c->admitted_for_ties || agreement == AGREES_WITH_LEEWAY;
    c->admitted_hash = hash;
    return agreement;
}

static bool buffer_matches(const Buffer *buffer, const void *contents) {
    return memcmp(buffer->after, contents, buffer_bytes(buffer)) == 0;
}

Agreement compare_call(Case *c, const Placement *placement, lockstep_error error, Freedom *freedom,
                       Fault *fault) {
    if (!placement_is_intact(placement, fault))
        return DISAGREES;
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        const void *contents = placement->contents[i];
        if (buffer->argument->role == LS_IN && !buffer->is_sparse &&
            !buffer_matches(buffer, contents)) {
            report_output(c, buffer, contents, first_difference(buffer, contents, 0, false), fault);
            return DISAGREES;
        }
    }
    if (!same_status(error, c->error)) {
        if (freedom && freedom_doubts_status(freedom, c))
            return AGREES_WITH_LEEWAY;
        fault_set(fault, FAULT_STATUS, "%s, but the definition %s", describe_status(error).text,
                  describe_status(c->error).text);
        return DISAGREES;
    }

    bool matches = true;
    for (int64_t i = 0; !error.str && matches && i < c->buffer_count; i++)
        matches = !buffer_is_answer(&c->buffers[i]) ||
                  buffer_matches(&c->buffers[i], placement->contents[i]);
    if (matches)
        return AGREES;
    bool any_nan = freedom && c->target->kernel->nan_bits_are_free;
    Breach first;
    if (!find_difference(c, placement, 0, any_nan, &first))
        return AGREES_BUT_FOR_NAN_BITS;
    if (freedom)
        return judge_difference(c, placement, freedom, &first, fault);
    report_breach(c, placement, &first, fault);
    return DISAGREES;
}

typedef struct Splice {
    Case *c;
    const Placement *placement;
    int64_t cut;
    unsigned char **contents;
} Splice;

static void splice_answers(Run *run) {
    Splice *splice = run->context;
    const Case *c = splice->c;
    splice->contents = run_take(run, c->buffer_count, sizeof *splice->contents);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        splice->contents[i] = buffer->after;
        if (!buffer_is_answer(buffer))
            continue;
        size_t taken = (size_t)(splice->cut < buffer->length ? splice->cut : buffer->length);
        splice->contents[i] = memcpy(run_take(run, buffer->length, buffer->element_size),
                                     buffer->after, buffer_bytes(buffer));
        memcpy(splice->contents[i], splice->placement->contents[i], taken * buffer->element_size);
    }
}

/* The first difference may be a harmless order of ties. The start of the answer is harmless as far
 * as `ensures` takes it with the rest of the definition's, so the fault lies after that. */
static void point_past_ties(Case *c, const Placement *placement, Fault *fault) {
    const char *cause = strstr(fault->detail, TIES_ARE_FREE);
    Breach next;
    Fault other;
    int64_t harmless = 0;
    Splice splice = {c, placement, .cut = 0};
    for (int i = 0;
         cause && i < MOST_CUTS && find_difference(c, placement, splice.cut, false, &next); i++) {
        size_t used = c->run.used;
        splice.cut = next.index + 1;
        c->run.context = &splice;
        if (run_block(&c->run, splice_answers) == RUN_FINISHED &&
            case_admits(c, splice.contents, &other) == CASE_SOLVED)
            harmless = splice.cut;
        c->run.context = NULL;
        c->run.used = used;
    }
    if (harmless > 0 && find_difference(c, placement, harmless, false, &next)) {
        report_breach(c, placement, &next, &other);
        fault_add(&other, "%s", cause);
        *fault = other;
    }
}

void compare_explain(Case *c, const Placement *placement, Freedom *freedom, Fault *fault) {
    Breach breach;
    Fault ignored;
    if (fault->kind != FAULT_OUTPUT)
        return;
    point_past_ties(c, placement, fault);
    if (!c->target->kernel->rounding_is_free && find_difference(c, placement, 0, false, &breach) &&
        type_is_float(breach.buffer->argument->type) &&
        freedom_allows(freedom, c, placement->contents, true, &breach, &ignored) &&
        c->leeway.is_within && c->leeway.unjudged == 0)
        fault_add(fault, "; this answer differs only by rounding, which `freedom: {rounding: "
                         "true}` would allow");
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
            fault_set(fault, FAULT_REQUIRES, "`%s` has length %" PRId64 " but needs %" PRId64,
                      buffer->argument->name, row->length, needed);
            return true;
        }
    }
    return false;
}

static CaseStatus compare_listed_row(const Case *c, const Buffer *buffer, const Row *row,
                                     Fault *fault) {
    bool prefilled = c->source->prefilled;
    if (row->length > buffer->length) {
        fault_set(fault, FAULT_TEST,
                  "%s is listed with %" PRId64 " elements, but its length is %" PRId64,
                  buffer->argument->name, row->length, buffer->length);
        return CASE_FAULTY;
    }
    ls_type type = buffer->argument->type;
    Side listed = {row->data, row->length, .unwritten = row->unwritten};
    Side defined = {buffer->after, buffer->length, .written = prefilled ? NULL : buffer->written};
    for (int64_t i = 0; i < buffer->length; i++) {
        if (is_unwritten(buffer, listed, i)
                ? is_written(buffer, i)
                : is_unwritten(buffer, defined, i) ||
                      !(same_element(buffer, row->data, buffer->after, i) ||
                        (prefilled && /* JSON cannot spell the bits of a NaN */
                         is_nan_at(type, row->data, i) && is_nan_at(type, buffer->after, i)))) {
            report_difference(buffer, i, listed, defined, FAULT_TEST, fault);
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
            fault_set(fault, FAULT_TEST, "%s is listed with %" PRId64 " rows, but it has %" PRId64,
                      argument->name, listing->row_count, rows);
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
        fault_set(fault, FAULT_TEST, "the definition %s, but the case says that it %s",
                  describe_status(c->error).text, describe_status(listed).text);
        return CASE_FAULTY;
    }
    return c->error.str ? CASE_SOLVED : compare_listed_outputs(c, fault);
}
