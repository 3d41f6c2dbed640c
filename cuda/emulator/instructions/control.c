/* Branches, calls and exits. */
#include <stdlib.h>

#include "cuda/emulator/instructions/forms.h"

static void jump(Warp *warp, Lanes lanes, int target) {
    if (lanes == warp->active) {
        warp->pc = target;
    } else {
        park(warp, lanes, target);
        wake(warp, lanes);
    }
}

/* Whether the turn of a loop that has just ended polled what the turn before did. */
static bool is_spinning(Warp *warp, Lanes lanes) {
    bool has_polled = false, is_same = true;
    EACH_LANE(lane, lanes) {
        Thread *thread = &warp->threads[lane];
        if (!thread->polled)
            continue;
        has_polled = true;
        is_same &= thread->polled == thread->polled_before;
        thread->polled_before = thread->polled;
        thread->polled = 0;
    }
    return has_polled && is_same;
}

void run_branch(Warp *warp, Instruction *i, Lanes lanes) {
    int target = i->targets.items[0];
    /* A wait for a flag that is not volatile has become a jump to itself. */
    if (target >= warp->pc || (target + 1 < warp->pc && !is_spinning(warp, lanes))) {
        jump(warp, lanes, target);
        return;
    }
    park(warp, lanes, target);
    warp->dozing |= lanes;
    machine.spins++;
    machine.spinner = warp;
    machine.spinning_lane = first_lane(lanes);
    machine.spinning_at = i;
}

static void branch_by_index(Warp *warp, Instruction *i, Lanes lanes) {
    EACH_LANE(lane, lanes) {
        uint32_t index = (uint32_t)source(warp, i, 0)[lane];
        if (index >= (uint32_t)i->targets.count)
            halt_at(warp, i, lane, "trap", "run", "a jump is outside its table");
        jump(warp, 1U << lane, i->targets.items[index]);
    }
}

static void leave(Warp *warp, Instruction *i, Lanes lanes) {
    (void)i;
    warp->alive &= ~lanes;
    warp->active &= ~lanes;
    warp->block->alive -= (unsigned)__builtin_popcount(lanes);
    machine.spins = 0;
    resume_collectives(warp);
    resume_barriers(warp->block);
}

static const Routine *routine_at(const Program *program, uint64_t address) {
    for (int k = 0; k + 1 < program->routines.count; k++)
        if (function_address(program->routines.items[k].function) == address)
            return &program->routines.items[k];
    return NULL;
}

static void copy_between_frames(Warp *warp, const Instruction *i, unsigned lane, uint64_t to,
                                uint64_t from, size_t size) {
    copy_bytes(locate(warp, i, lane, IN_LOCAL, to, size, 1, true),
               locate(warp, i, lane, IN_LOCAL, from, size, 1, false), size);
}

static bool has_slots_of(const Slot *slots, int count, PtxVariables variables) {
    for (int k = 0; k < count && count == variables.count; k++)
        if (slots[k].size != variables.items[k]->size)
            return false;
    return count == variables.count;
}

/* A function has one set of registers, so a second call of it must keep the first's. */
static void save_registers(const Warp *warp, unsigned lane, Frame *frame) {
    const Routine *routine = frame->routine;
    const Frame *earlier = frame->caller;
    while (earlier && earlier->routine != routine)
        earlier = earlier->caller;
    if (!earlier)
        return;
    frame->saved = must_allocate((size_t)(routine->end_row - routine->first_row), sizeof(Value));
    for (RowId row = routine->first_row; row < routine->end_row; row++)
        frame->saved[row - routine->first_row] = value_in(warp, row, lane);
}

static Path path_through(Path path, const Instruction *call) {
    if (!path.first_return_pc)
        path.first_return_pc = (int)(call - call->program->code.items) + 1;
    for (const Place *place = call->place; place; place = place->caller)
        path.hash = (uint32_t)scramble(scramble(path.hash + (uint64_t)place->line) +
                                       (uint64_t)place->column);
    return path;
}

static void enter(Warp *warp, Instruction *i, unsigned lane, const Routine *routine) {
    Thread *thread = &warp->threads[lane];
    const Call *call = i->call;
    const PtxFunction *function = routine->function;
    if (!has_slots_of(call->arguments.items, call->arguments.count, function->parameters) ||
        !has_slots_of(call->results.items, call->results.count, function->results))
        halt_at(warp, i, lane, "trap", "called", "a call does not fit `%s`",
                readable_name(function->name));
    uint64_t base = warp->rows[ROW_FRAME][lane], top = thread->frame_top, inner = frame_room(top);
    open_frame(warp, i, lane, inner, routine->frame_size + !routine->frame_size);
    Frame *frame = must_allocate(1, sizeof *frame);
    *frame = (Frame){warp->pc,     path_through(path_of(thread), i), base, top, routine, NULL,
                     thread->frame};
    thread->frame = frame;
    warp->has_left_something |= 1U << lane;
    save_registers(warp, lane, frame);
    for (int k = 0; k < call->arguments.count; k++)
        copy_between_frames(warp, i, lane, inner + function->parameters.items[k]->address,
                            base + call->arguments.items[k].offset, call->arguments.items[k].size);
    park(warp, 1U << lane, routine->entry);
    wake(warp, 1U << lane);
}

static void call(Warp *warp, Instruction *i, Lanes lanes) {
    const PtxFunction *named = i->call->function;
    EACH_LANE(lane, lanes) {
        const Routine *routine = routine_at(i->program, source(warp, i, 0)[lane]);
        if (routine)
            enter(warp, i, lane, routine);
        else if (!named)
            halt_at(warp, i, lane, "trap", "called", "a pointer leads to no device function");
        else if (!call_builtin(warp, i, lane))
            halt_at(warp, i, lane, REFUSAL, "called", "the emulator lacks the device function `%s`",
                    readable_name(named->name));
    }
}

static void return_from(Warp *warp, Instruction *i, unsigned lane) {
    Thread *thread = &warp->threads[lane];
    Frame *frame = thread->frame;
    const Routine *routine = frame->routine;
    const Call *made = i->program->code.items[frame->return_pc - 1].call;
    for (int k = 0; k < made->results.count; k++)
        copy_between_frames(warp, i, lane, frame->base + made->results.items[k].offset,
                            warp->rows[ROW_FRAME][lane] +
                                routine->function->results.items[k]->address,
                            made->results.items[k].size);
    for (RowId row = routine->first_row; frame->saved && row < routine->end_row; row++)
        put_value(warp, row, lane, frame->saved[row - routine->first_row]);
    warp->rows[ROW_FRAME][lane] = frame->base;
    thread->frame_top = frame->top;
    thread->frame = frame->caller;
    park(warp, 1U << lane, frame->return_pc);
    wake(warp, 1U << lane);
    free(frame->saved);
    free(frame);
}

static void go_back(Warp *warp, Instruction *i, Lanes lanes) {
    if (!warp->threads[first_lane(lanes)].frame)
        leave(warp, i, lanes);
    else
        EACH_LANE(lane, lanes)
    return_from(warp, i, lane);
}

static void trap(Warp *warp, Instruction *i, Lanes lanes) {
    halt_at(warp, i, first_lane(lanes), "trap", "run", "the kernel stopped itself with `%s`",
            i->opcode);
}

static void pause_for(Warp *warp, Instruction *i, Lanes lanes) {
    machine.cycles += (uint32_t)source(warp, i, 0)[first_lane(lanes)];
}

void run_refusal(Warp *warp, Instruction *i, Lanes lanes) {
    static const char *const families[][2] = {
        {"wmma", "tensor cores"},     {"mma", "tensor cores"},      {"wgmma", "tensor cores"},
        {"ldmatrix", "tensor cores"}, {"stmatrix", "tensor cores"}, {"tcgen05", "tensor cores"},
        {"tex", "textures"},          {"tld4", "textures"},         {"txq", "textures"},
        {"suld", "surfaces"},         {"sust", "surfaces"},         {"sured", "surfaces"}};
    const char *family = "";
    for (size_t k = 0; k < sizeof families / sizeof *families; k++)
        if (strncmp(i->opcode, families[k][0], strlen(families[k][0])) == 0)
            family = phrase("%s, and so ", families[k][1]);
    halt_at(warp, i, first_lane(lanes), REFUSAL, "reached",
            "the emulator lacks %sthe instruction `%s`", family, i->opcode);
}

const Form control_forms[] = {
    {"bra", UNTYPED, "uni", "l", run_branch, STEERS},
    {"brx.idx", UNTYPED, "uni", "sL", branch_by_index, STEERS},
    {"call", UNTYPED, "uni", "c", call, STEERS},
    {"ret", UNTYPED, "uni", "", go_back, STEERS},
    {"exit", UNTYPED, "", "", leave, STEERS},
    {"trap", UNTYPED, "", "", trap, STEERS},
    {"brkpt", UNTYPED, "", "", trap, STEERS},
    {"nanosleep", TYPE(u32), "", "s", pause_for, STEERS},
    {0},
};
