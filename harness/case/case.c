/* Every block of checked code runs under run_block, with `stage` saying whose fault a stop is. */
#include "harness/case/case.h"

#include <string.h>

#include "specs/lang/types.h"

/* Enough to touch a sparse array here and there. A definition that walks it is soon given up. */
#define SPARSE_STEPS (INT64_C(1) << 19)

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

ls_array *view_of(ls_value *args, const Buffer *buffer) {
    ls_array *array = &args[buffer->argument_index].array;
    return buffer->row < 0 ? array : (ls_array *)array->data + buffer->row;
}

static void *duplicate(Run *run, const void *data, int64_t count, size_t size) {
    void *copy = run_take(run, count, size);
    return count > 0 ? memcpy(copy, data, (size_t)count * size) : copy;
}

void copy_views(const Case *c, Run *run, ls_value *to, const ls_value *from) {
    for (int i = 0; i < argument_count(c); i++) {
        to[i] = from[i];
        if (argument_at(c, i)->rank == 2)
            to[i].array.data =
                duplicate(run, from[i].array.data, from[i].array.length, sizeof(ls_array));
    }
}

static CaseStatus run_stage(Case *c, FaultKind stage, void (*block)(Run *), Fault *fault) {
    c->stage = stage;
    RunEnd end = run_block(&c->run, block);
    if (end != RUN_STOPPED)
        return end == RUN_FINISHED ? CASE_SOLVED : CASE_DROPPED;
    char cause[sizeof fault->detail];
    run_describe_stop(&c->run, cause, sizeof cause);
    fault_set(fault, c->stage, "%s", cause);
    return c->source && c->stage == FAULT_REQUIRES ? CASE_INVALID : CASE_FAULTY;
}

static void start(Case *c, const Target *target, const WrittenCase *source, uint64_t seed,
                  Budget budget) {
    run_start(&c->run, budget);
    c->target = target;
    c->source = source;
    c->seed = seed;
    c->has_inputs = c->has_sparse_input = c->has_admitted = c->marked = c->ensures_skipped = false;
    c->has_bounds = false;
    c->leeway = (Leeway){0};
    c->buffer_count = c->work = 0;
    c->error = (lockstep_error){0};
    memset(c->before, 0, argument_count(c) * sizeof *c->before);
}

static void draw_inputs(Run *run) {
    Case *c = (Case *)run;
    c->target->specialization->given(&run->lent, c->before);
    c->has_inputs = true;
    c->has_sparse_input = run->sparse.count > 0;
}

CaseStatus case_draw(Case *c, const Target *target, const ls_tape *tape, int64_t size_cap,
                     Effort effort, uint64_t seed, Fault *fault) {
    ls_drawer_start(&c->run.drawer, tape, size_cap);
    CaseStatus status;
    do {
        start(c, target, NULL, seed, budget_with_effort(c->run.drawer.drawn.size, effort));
        if (c->run.drawer.extent > 0)
            c->run.budget.steps = SPARSE_STEPS;
        status = run_stage(c, FAULT_GIVEN, draw_inputs, fault);
    } while (ls_drawer_again(&c->run.drawer));
    return status;
}

CaseStatus case_draw_with(Case *c, const Target *target, DrawFunction *draw, void *drawer,
                          Budget budget, Fault *fault) {
    start(c, target, NULL, 0, budget);
    ls_drawer_start(&c->run.drawer, &(ls_tape){0}, 0);
    c->run.lent.draw = draw;
    c->run.context = drawer;
    return run_stage(c, FAULT_GIVEN, draw_inputs, fault);
}

bool case_input_is_sparse(const Case *c, int argument) {
    if (argument_at(c, argument)->rank != 1 || argument_at(c, argument)->role != LS_IN)
        return false;
    return c->source ? c->source->inputs[argument].rows->is_sparse
                     : run_holds_sparse(&c->run, c->before[argument].array.data);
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
        c->has_sparse_input |= case_input_is_sparse(c, i);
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
    ls_value filler = value_from_number(type, CASE_FILLER);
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
    buffer->alignment = (size_t)argument->alignment > buffer->element_size
                            ? (size_t)argument->alignment
                            : buffer->element_size;
    buffer->is_sparse = case_input_is_sparse(c, index);
    if (argument->role == LS_INOUT && c->source) /* its listed answer may be as long as this */
        buffer->length = longer(buffer->length, listed_row(&c->source->inputs[index], row));
    if (!argument_is_given(argument))
        fill_output(c, buffer, (uint64_t)c->buffer_count);
    else if (buffer->length == 0) /* memcpy and memcmp take no null pointer */
        buffer->before = run_take(&c->run, 0, 1);

    buffer->after = argument->role == LS_IN
                        ? buffer->before
                        : duplicate(&c->run, buffer->before, buffer->length, buffer->element_size);
    view->data = buffer->before;
    view_of(c->after, buffer)->data = buffer->after;
    if (buffer->is_sparse)
        sparse_seal(buffer->before, buffer_bytes(buffer));
    else
        c->work += buffer->length;
}

static void lay_out_buffers(Case *c) {
    int64_t count = 0;
    for (int i = 0; i < argument_count(c); i++)
        count += argument_at(c, i)->rank == 2 ? c->before[i].array.length : 1;
    c->buffers = run_take(&c->run, count, sizeof(Buffer));
    copy_views(c, &c->run, c->after, c->before);
    for (int i = 0; i < argument_count(c); i++) {
        int rank = argument_at(c, i)->rank;
        if (rank == 1)
            add_buffer(c, i, -1);
        for (int64_t row = 0; rank == 2 && row < c->before[i].array.length; row++)
            add_buffer(c, i, row);
    }
}

/* One buffer for both starts with the input's contents, and is as long as the longer. Returns
 * whether that changed an inout array, which a written case does not allow. */
static bool share_buffer(Case *c, Buffer *output, Buffer *input) {
    size_t bytes = buffer_bytes(input);
    size_t own = buffer_bytes(output);
    bool changes = output->argument->role == LS_INOUT &&
                   memcmp(output->before, input->before, bytes < own ? bytes : own) != 0;
    if (changes && c->source)
        return false;
    size_t size = output->element_size;
    output->length = bytes > own ? (int64_t)((bytes + size - 1) / size) : output->length;
    unsigned char *shared = run_take(&c->run, output->length, size);
    memset(shared, poison_byte(c->seed, 0), buffer_bytes(output));
    memcpy(shared, output->before, own);
    view_of(c->before, output)->data = output->before = memcpy(shared, input->before, bytes);
    view_of(c->after, output)->data = output->after =
        duplicate(&c->run, shared, output->length, size);
    output->alignment = input->alignment > output->alignment ? input->alignment : output->alignment;
    output->alias = input;
    input->alias = output;
    return changes;
}

/* Gives most outputs that have aliases one of them. Returns whether that changed an input. */
static bool choose_aliases(Case *c) {
    bool changed = false;
    Buffer *end = c->buffers + c->buffer_count;
    for (Buffer *output = c->buffers; output < end; output++) {
        Buffer *chosen = NULL;
        uint64_t best = UINT64_MAX / 8;
        for (Buffer *input = c->buffers; output->argument->aliases && input < end; input++) {
            uint64_t chance =
                mix_seed(c->seed | SEED_REVERSES,
                         (uint64_t)((output - c->buffers) << 32 | (input - c->buffers)));
            if (output->argument->aliases >> input->argument_index & 1 && !input->alias &&
                !input->is_sparse && chance > best) {
                chosen = input;
                best = chance;
            }
        }
        changed |= chosen && share_buffer(c, output, chosen);
    }
    return changed;
}

const Buffer *case_aliased_output(const Case *c) {
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (buffer->alias && buffer->argument->role != LS_IN)
            return buffer;
    return NULL;
}

bool case_has_output(const Case *c) {
    for (int64_t i = 0; !c->error.str && i < c->buffer_count; i++)
        if (buffer_is_answer(&c->buffers[i]) &&
            memcmp(c->buffers[i].before, c->buffers[i].after, buffer_bytes(&c->buffers[i])) != 0)
            return true;
    return false;
}

static void solve(Run *run) {
    Case *c = (Case *)run;
    const ls_specialization *specialization = c->target->specialization;
    specialization->fit_inputs(&run->lent, c->before);
    specialization->check_requires(&run->lent, c->before);
    c->stage = FAULT_DEFINITION;
    specialization->size_outputs(&run->lent, c->before);
    lay_out_buffers(c);
    if (c->seed & SEED_ALIASES && !(c->source && c->source->prefilled) && choose_aliases(c))
        specialization->check_requires(&run->lent, c->before);

    int64_t steps = run->budget.steps + (c->source ? 64 * c->work : 0);
    run->lent.steps_left = steps;
    size_t used = run->used;
    c->error = specialization->definition(&run->lent, c->after);
    run->used = used; /* its temporaries would crowd out a second run, and `ensures` */
    c->steps = steps - run->lent.steps_left;
    c->work += c->steps;
}

static void check_ensures(Run *run) {
    Case *c = (Case *)run;
    ls_value now[LS_MAX_ARGUMENTS];
    copy_views(c, run, now, c->before);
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

/* A function cannot leave its result unwritten, so its definition may not. */
static CaseStatus check_result(Case *c, Fault *fault) {
    const ls_kernel *kernel = c->target->kernel;
    const Buffer *result = c->buffers;
    while (result->argument_index != kernel->returns.argument)
        result++;
    for (int64_t i = 0; i < result->declared; i++) {
        if (!same_element(result, result->before, result->after, i))
            continue;
        CaseStatus status = case_mark_written(c, fault);
        if (status != CASE_SOLVED)
            return status;
        if (!result->written[i]) {
            fault_set(fault, FAULT_DEFINITION,
                      "%s: `returns` names `%s`, but the definition leaves %s[%d] unwritten",
                      kernel->file, result->argument->name, result->argument->name, (int)i);
            return CASE_FAULTY;
        }
    }
    return CASE_SOLVED;
}

CaseStatus case_solve(Case *c, bool with_ensures, Fault *fault) {
    CaseStatus status = run_stage(c, FAULT_REQUIRES, solve, fault);
    if (status == CASE_SOLVED && c->target->kernel->returns.kind == LS_RETURNS_RESULT)
        status = check_result(c, fault);
    if (status != CASE_SOLVED || c->error.str || !with_ensures)
        return status;
    status = case_admits(c, NULL, fault);
    c->ensures_skipped = status == CASE_DROPPED;
    return c->ensures_skipped ? CASE_SOLVED : status;
}

/* The checked build reads nothing that it has not written, so what it writes is the same twice. */
static void mark_elements(Buffer *buffer, const unsigned char *second) {
    size_t size = buffer->element_size;
    for (int64_t i = 0; i < buffer->length; i++)
        buffer->written[i] = buffer->after[(size_t)i * size] == second[(size_t)i * size];
}

/* Marks the elements that the definition changed. Returns whether those are all. */
static bool mark_changed(Run *run, Buffer *buffer) {
    size_t size = buffer->element_size;
    bool all = true;
    buffer->written = run_take(run, buffer->length, sizeof(bool));
    for (size_t i = 0; i < (size_t)buffer->length; i++) {
        buffer->written[i] = memcmp(buffer->after + i * size, buffer->before + i * size, size) != 0;
        all &= buffer->written[i];
    }
    return all;
}

static void mark_written(Run *run) {
    Case *c = (Case *)run;
    bool is_plain = true;
    for (int64_t i = 0; i < c->buffer_count; i++)
        is_plain &= c->buffers[i].argument->role != LS_OUT || mark_changed(run, &c->buffers[i]);
    if (is_plain)
        return;
    ls_value again[LS_MAX_ARGUMENTS];
    copy_views(c, run, again, c->before);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        if (buffer->argument->role == LS_IN)
            continue;
        unsigned char *copy = duplicate(run, buffer->before, buffer->length, buffer->element_size);
        for (size_t at = 0; !argument_is_given(buffer->argument) && at < buffer_bytes(buffer); at++)
            copy[at] = (unsigned char)~copy[at];
        view_of(again, buffer)->data = copy;
    }
    run->lent.steps_left += c->work;
    size_t used = run->used;
    c->target->specialization->definition(&run->lent, again);
    run->used = used;
    for (int64_t i = 0; i < c->buffer_count; i++)
        if (c->buffers[i].written)
            mark_elements(&c->buffers[i], view_of(again, &c->buffers[i])->data);
}

CaseStatus case_mark_written(Case *c, Fault *fault) {
    if (c->marked || c->error.str)
        return CASE_SOLVED;
    CaseStatus status = run_stage(c, FAULT_DEFINITION, mark_written, fault);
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
