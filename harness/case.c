/* Every block of checked code runs under run_block, with `stage` saying whose fault a stop is. */
#include "harness/case.h"

#include <string.h>

#include "specs/lang/types.h"

uint64_t mix_seed(uint64_t seed, uint64_t salt) {
    uint64_t bits = (seed ^ seed >> 32) * UINT64_C(0x9e3779b97f4a7c15) + salt;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

unsigned char poison_byte(uint64_t seed, uint64_t salt) {
    uint64_t bits = mix_seed(seed, salt);
    unsigned char low = (unsigned char)(2 + (bits >> 1) % 125);
    return bits & 1 ? (unsigned char)~low : low;
}

void case_free(Case *c) {
    run_free(&c->run);
}

static int argument_count(const Case *c) {
    return c->target->kernel->argument_count;
}

static const ls_argument *argument_at(const Case *c, int index) {
    return &c->target->specialization->arguments[index];
}

static ls_array *view_of(ls_value *args, const Buffer *buffer) {
    ls_array *array = &args[buffer->argument_index].array;
    return buffer->row < 0 ? array : (ls_array *)array->data + buffer->row;
}

static void *duplicate(Run *run, const void *data, int64_t count, size_t size) {
    void *copy = run_take(run, count, size);
    return count > 0 ? memcpy(copy, data, (size_t)count * size) : copy;
}

/* Copies the arguments, so that their arrays can be pointed elsewhere. */
static void copy_views(Case *c, ls_value *to, const ls_value *from) {
    for (int i = 0; i < argument_count(c); i++) {
        to[i] = from[i];
        if (argument_at(c, i)->rank == 2)
            to[i].array.data =
                duplicate(&c->run, from[i].array.data, from[i].array.length, sizeof(ls_array));
    }
}

static CaseStatus run_stage(Case *c, FaultKind stage, void (*block)(Run *), Fault *fault) {
    c->stage = stage;
    RunEnd end = run_block(&c->run, block);
    if (end != RUN_STOPPED)
        return end == RUN_FINISHED ? CASE_SOLVED : CASE_DROPPED;
    char cause[sizeof fault->detail];
    run_describe_stop(&c->run, cause, sizeof cause);
    fault_set(fault, PARTY_SPEC, c->stage, "%s", cause);
    return c->source && c->stage == FAULT_REQUIRES ? CASE_INVALID : CASE_FAULTY;
}

static void outgrow(ls_run *lent, ls_array *output, size_t element_size, int64_t index,
                    const ls_place *place) {
    Case *c = (Case *)lent;
    Buffer *buffer = c->buffers;
    while (buffer < c->buffers + c->buffer_count && buffer->after != output->data)
        buffer++;
    /* A subscript past all memory is a slip, and must not pass as a case that was merely large. */
    if (buffer == c->buffers + c->buffer_count || (uint64_t)index >= machine_memory())
        lent->stop(lent, LS_STOP_SUBSCRIPT, place, index, output->length);
    if (!c->outgrowth.place.file)
        c->outgrowth = (Stop){LS_STOP_SUBSCRIPT, *place, index, output->length};
    if (index >= buffer->capacity) {
        int64_t capacity = index + 1 + index / 2;
        unsigned char *larger = lent->allocate(lent, capacity, element_size);
        buffer->after = memcpy(larger, buffer->after, (size_t)buffer->capacity * element_size);
        buffer->capacity = capacity;
    }
    *output = (ls_array){buffer->after, index + 1};
    if (buffer->declared <= index)
        buffer->declared = index + 1;
}

static void start(Case *c, const Target *target, const WrittenCase *source, uint64_t seed,
                  Budget budget) {
    run_start(&c->run, budget);
    c->run.lent.outgrow = outgrow;
    c->target = target;
    c->source = source;
    c->seed = seed;
    c->has_inputs = c->marked = c->ensures_skipped = false;
    c->buffer_count = c->work = 0;
    c->outgrowth.place.file = NULL;
    c->error = (lockstep_error){0};
    memset(c->before, 0, argument_count(c) * sizeof *c->before);
}

static void draw_inputs(Run *run) {
    Case *c = (Case *)run;
    c->target->specialization->given(&run->lent, c->before);
    c->has_inputs = true;
}

CaseStatus case_draw(Case *c, const Target *target, const ls_tape *tape, int64_t size_cap,
                     uint64_t seed, Fault *fault) {
    ls_drawer_start(&c->run.drawer, tape, size_cap);
    start(c, target, NULL, seed, budget_for_size(c->run.drawer.drawn.size));
    return run_stage(c, FAULT_GIVEN, draw_inputs, fault);
}

static void load_inputs(Run *run) {
    Case *c = (Case *)run;
    for (int i = 0; i < argument_count(c); i++) {
        const ls_argument *argument = argument_at(c, i);
        const Listing *listing = &c->source->inputs[i];
        if (argument->rank == 0)
            c->before[i] = listing->scalar;
        if (argument->rank == 0 || !argument_is_given(argument))
            continue;
        ls_array *rows = run_take(run, listing->row_count, sizeof *rows);
        for (int64_t r = 0; r < listing->row_count; r++)
            rows[r] = (ls_array){listing->rows[r].data, listing->rows[r].length};
        c->before[i].array = argument->rank == 1 ? rows[0] : (ls_array){rows, listing->row_count};
    }
    c->has_inputs = true;
}

CaseStatus case_load(Case *c, const Target *target, const WrittenCase *written, uint64_t seed,
                     Fault *fault) {
    /* The size that it was drawn at is unknown, and a few scalars can ask for a huge output. */
    start(c, target, written, seed, budget_for_size(INT64_C(1) << 24));
    return run_stage(c, FAULT_GIVEN, load_inputs, fault);
}

static const Row *listed_row(const Listing *listing, int64_t row) {
    int64_t index = row < 0 ? 0 : row;
    return listing->present && index < listing->row_count ? &listing->rows[index] : NULL;
}

static int64_t longer(int64_t length, const Row *row) {
    return row && row->length > length ? row->length : length;
}

static void fill_output(Case *c, Buffer *buffer, uint64_t salt) {
    const Row *initial = NULL;
    bool prefilled = c->source && c->source->prefilled;
    if (prefilled) {
        initial = listed_row(&c->source->inputs[buffer->argument_index], buffer->row);
        const Row *listed = listed_row(&c->source->outputs[buffer->argument_index], buffer->row);
        buffer->length = longer(longer(buffer->length, initial), listed);
    }
    buffer->before = run_take(&c->run, buffer->length, buffer->element_size);
    if (!prefilled) {
        memset(buffer->before, poison_byte(c->seed, salt), buffer_bytes(buffer));
        return;
    }
    ls_type type = buffer->argument->type;
    ls_value filler = type == LS_FLOAT32   ? (ls_value){.f32 = CASE_FILLER}
                      : type == LS_FLOAT64 ? (ls_value){.f64 = CASE_FILLER}
                                           : (ls_value){.i = CASE_FILLER};
    for (int64_t i = 0; i < buffer->length; i++)
        element_store(type, buffer->before, i, filler);
    if (initial)
        memcpy(buffer->before, initial->data, (size_t)initial->length * buffer->element_size);
}

static void add_buffer(Case *c, int index, int64_t row) {
    const ls_argument *argument = argument_at(c, index);
    Buffer *buffer = &c->buffers[c->buffer_count++];
    *buffer = (Buffer){argument, index, row, type_size(argument->type), .written = NULL};
    ls_array *view = view_of(c->before, buffer);
    buffer->length = buffer->declared = view->length;
    buffer->before = view->data;
    if (argument->role == LS_INOUT && c->source) /* its listed answer may be as long as this */
        buffer->length = longer(buffer->length, listed_row(&c->source->inputs[index], row));
    if (!argument_is_given(argument))
        fill_output(c, buffer, (uint64_t)c->buffer_count);
    else if (buffer->length == 0) /* memcpy and memcmp take no null pointer */
        buffer->before = run_take(&c->run, 0, 1);

    buffer->capacity = buffer->length;
    buffer->after = argument->role == LS_IN
                        ? buffer->before
                        : duplicate(&c->run, buffer->before, buffer->length, buffer->element_size);
    view->data = buffer->before;
    view_of(c->after, buffer)->data = buffer->after;
    c->work += buffer->length;
}

static void lay_out_buffers(Case *c) {
    int64_t count = 0;
    for (int i = 0; i < argument_count(c); i++)
        count += argument_at(c, i)->rank == 2 ? c->before[i].array.length : 1;
    c->buffers = run_take(&c->run, count, sizeof(Buffer));
    copy_views(c, c->after, c->before);
    for (int i = 0; i < argument_count(c); i++) {
        int rank = argument_at(c, i)->rank;
        if (rank == 1)
            add_buffer(c, i, -1);
        for (int64_t row = 0; rank == 2 && row < c->before[i].array.length; row++)
            add_buffer(c, i, row);
    }
}

/* What the definition wrote on its way to a failure, every implementation may write. */
static void lengthen_outgrown_buffers(Case *c) {
    for (int64_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        if (buffer->declared <= buffer->length)
            continue;
        unsigned char *before = run_take(&c->run, buffer->declared, buffer->element_size);
        memset(before, poison_byte(c->seed, i), (size_t)buffer->declared * buffer->element_size);
        buffer->before = memcpy(before, buffer->before, buffer_bytes(buffer));
        buffer->length = buffer->declared;
    }
}

static void solve(Run *run) {
    Case *c = (Case *)run;
    const ls_specialization *specialization = c->target->specialization;
    specialization->fit_inputs(&run->lent, c->before);
    specialization->check_requires(&run->lent, c->before);
    c->stage = FAULT_DEFINITION;
    specialization->size_outputs(&run->lent, c->before);
    lay_out_buffers(c);

    int64_t steps = run->budget.steps + (c->source ? 64 * c->work : 0);
    run->lent.steps_left = steps;
    c->error = specialization->definition(&run->lent, c->after);
    c->work += steps - run->lent.steps_left;
    if (!c->outgrowth.place.file)
        return;
    if (!c->error.str)
        run->lent.stop(&run->lent, LS_STOP_SUBSCRIPT, &c->outgrowth.place, c->outgrowth.first,
                       c->outgrowth.second);
    lengthen_outgrown_buffers(c);
}

static void check_ensures(Run *run) {
    Case *c = (Case *)run;
    ls_value now[LS_MAX_ARGUMENTS];
    copy_views(c, now, c->before);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        view_of(now, buffer)->data = c->other_answer ? c->other_answer[i] : buffer->after;
    }
    c->target->specialization->check_ensures(&run->lent, now, c->before);
}

CaseStatus case_admits(Case *c, unsigned char *const *contents, Fault *fault) {
    size_t used = c->run.used;
    c->other_answer = contents;
    CaseStatus status = run_stage(c, FAULT_ENSURES, check_ensures, fault);
    c->run.used = used;
    return status;
}

CaseStatus case_solve(Case *c, Fault *fault) {
    CaseStatus status = run_stage(c, FAULT_REQUIRES, solve, fault);
    if (status != CASE_SOLVED || c->error.str)
        return status;
    status = case_admits(c, NULL, fault);
    c->ensures_skipped = status == CASE_DROPPED;
    return c->ensures_skipped ? CASE_SOLVED : status;
}

/* Returns false if an element is neither the same in both runs nor untouched in both. */
static bool mark_elements(Buffer *buffer, const unsigned char *second) {
    size_t size = buffer->element_size;
    for (int64_t i = 0; i < buffer->length; i++) {
        bool same = true;
        bool untouched = true;
        for (size_t at = (size_t)i * size; at < (size_t)(i + 1) * size; at++) {
            same &= buffer->after[at] == second[at];
            untouched &= buffer->after[at] == buffer->before[at] &&
                         second[at] == (unsigned char)~buffer->before[at];
        }
        if (!same && !untouched)
            return false;
        buffer->written[i] = same;
    }
    return true;
}

static void mark_written(Run *run) {
    Case *c = (Case *)run;
    ls_value again[LS_MAX_ARGUMENTS];
    copy_views(c, again, c->before);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        if (buffer->argument->role == LS_IN)
            continue;
        unsigned char *copy = duplicate(run, buffer->before, buffer->length, buffer->element_size);
        for (size_t at = 0; !argument_is_given(buffer->argument) && at < buffer_bytes(buffer); at++)
            copy[at] = (unsigned char)~copy[at];
        view_of(again, buffer)->data = copy;
        if (buffer->argument->role == LS_OUT)
            buffer->written = run_take(run, buffer->length, sizeof(bool));
    }
    run->lent.steps_left += c->work;
    c->target->specialization->definition(&run->lent, again);
    for (int64_t i = 0; i < c->buffer_count && !c->poison_reader; i++) {
        Buffer *buffer = &c->buffers[i];
        const unsigned char *second = view_of(again, buffer)->data;
        if (buffer->written ? !mark_elements(buffer, second)
                            : buffer->argument->role == LS_INOUT &&
                                  memcmp(buffer->after, second, buffer_bytes(buffer)) != 0)
            c->poison_reader = buffer;
    }
}

CaseStatus case_mark_written(Case *c, Fault *fault) {
    if (c->marked || c->error.str)
        return CASE_SOLVED;
    c->poison_reader = NULL;
    CaseStatus status = run_stage(c, FAULT_DEFINITION, mark_written, fault);
    if (c->poison_reader) {
        fault_set(fault, PARTY_SPEC, FAULT_DEFINITION,
                  "%s: `%s` depends on what an out or scratch array held before the call",
                  c->target->kernel->file, c->poison_reader->argument->name);
        status = CASE_FAULTY;
    }
    c->marked = status == CASE_SOLVED;
    for (int64_t i = 0; !c->marked && i < c->buffer_count; i++)
        c->buffers[i].written = NULL;
    return status;
}

Extent case_extent(const Case *c) {
    Extent extent = {0};
    for (int i = 0; c->has_inputs && i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        const ls_array *array = &c->before[i].array;
        if (argument->rank == 0 || !argument_is_given(argument))
            continue;
        const ls_array *rows = argument->rank == 1 ? array : array->data;
        for (int64_t row = 0; row < (argument->rank == 1 ? 1 : array->length); row++) {
            extent.elements += rows[row].length;
            if (extent.longest < rows[row].length)
                extent.longest = rows[row].length;
        }
    }
    return extent;
}

static void ask_about_ties(Run *run) {
    Case *c = (Case *)run;
    c->ties_are_free = c->target->specialization->ties_are_free(&run->lent, c->before);
}

bool case_ties_are_free(Case *c) {
    return c->target->specialization->ties_are_free &&
           run_block(&c->run, ask_about_ties) == RUN_FINISHED && c->ties_are_free;
}
