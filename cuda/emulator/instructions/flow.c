/* What the code shows without being run: which reads are of flags, and what can follow what. */
#include <stdlib.h>

#include "cuda/emulator/instructions/forms.h"

enum {
    FOLLOWED_INSTRUCTIONS = 48,
    GUESS_REACH = 256 /* the new value is worked out in between */
};

static bool starts_with(const Instruction *instruction, const char *text) {
    return strncmp(instruction->opcode, text, strlen(text)) == 0;
}

bool is_among(const RowId *rows, int count, RowId row) {
    for (int k = 0; k < count; k++)
        if (rows[k] == row)
            return true;
    return false;
}

static void follow_path(const Program *program, int pc, Instruction *reader, bool takes_jumps) {
    RowId derived[(FOLLOWED_INSTRUCTIONS + 1) * MOST_OPERANDS];
    int count = 0;
    for (int at = pc, step = 0; step <= FOLLOWED_INSTRUCTIONS && at < program->code.count; step++) {
        const Instruction *user = &program->code.items[at];
        bool uses = step == 0;
        for (int k = user->role == ACCESSES; k < user->in_count; k++)
            uses |= is_among(derived, count, user->in[k]);
        reader->is_tested |= uses && starts_with(user, "set");
        reader->is_returned |= uses && starts_with(user, "st.param") &&
                               at + 1 < program->code.count && starts_with(user + 1, "ret");
        for (int k = 0; uses && k < user->out_count; k++)
            derived[count++] = user->out[k];
        bool jumps = takes_jumps && user->run == run_branch && user->guard == ROW_ZERO;
        at = jumps ? user->targets.items[0] : at + 1;
    }
}

/* Marks `reader` with what becomes of the value that `code[pc]` reads. A loop's test may be at its
 * top. */
static void follow_value(const Program *program, int pc, Instruction *reader) {
    follow_path(program, pc, reader, false);
    follow_path(program, pc, reader, true);
}

static bool calls(const Instruction *i, const char *part_of_name) {
    return i->call && i->call->function && strstr(i->call->function->name, part_of_name);
}

/* With -G, atomicCAS and the casts such as __float_as_int are calls. */
static bool is_guess(const Program *program, int pc) {
    RowId copies[GUESS_REACH + 1] = {program->code.items[pc].out[0]};
    int count = 1;
    uint64_t passed_at = UINT64_MAX; /* in the frame */
    for (int at = pc + 1; at <= pc + GUESS_REACH && at + 1 < program->code.count; at++) {
        const Instruction *i = &program->code.items[at];
        bool is_second = is_among(copies, count, i->in[1]);
        if (i->join == JOIN_CAS && is_second)
            return i->is_tested;
        if (starts_with(i, "st.param") && is_second)
            passed_at = i->offset;
        if ((i->run == run_move || starts_with(i, "cvt.u") || starts_with(i, "selp")) &&
            (is_among(copies, count, i->in[0]) || is_second))
            copies[count++] = i->out[0];
        if (!i->call || i->call->arguments.count == 0)
            continue;
        const Slot *arguments = i->call->arguments.items;
        if (calls(i, "atomicCAS") && i->call->arguments.count == 3 &&
            arguments[1].offset == passed_at)
            return i->is_tested;
        if (calls(i, "_as_") && arguments[0].offset == passed_at)
            copies[count++] = i[1].out[0];
        passed_at = UINT64_MAX;
    }
    return false;
}

static void mark_guesses(Program *program) {
    Instruction *code = program->code.items;
    bool swaps = false;
    for (int pc = 0; pc < program->code.count; pc++)
        swaps |= code[pc].join == JOIN_CAS;
    for (int pc = 0; swaps && pc < program->code.count; pc++)
        code[pc].is_guess =
            starts_with(&code[pc], "ld.") && code[pc].out_count == 1 && is_guess(program, pc);
}

static void mark_foreign(Program *program) {
    Instruction *code = program->code.items;
    for (int pc = 0; pc < program->routines.items[program->routines.count - 1].entry; pc++)
        code[pc].is_foreign = pc > 0 && code[pc].place == code[pc - 1].place
                                  ? code[pc - 1].is_foreign
                                  : !own_place(code[pc].place);
}

/* Whether the innermost loop around it makes no volatile store. */
static bool is_in_waiting_loop(const Program *program, int pc) {
    const Instruction *code = program->code.items;
    for (int end = pc; end < program->code.count; end++) {
        if (code[end].targets.count != 1 || code[end].targets.items[0] > pc)
            continue;
        for (int at = code[end].targets.items[0]; at < end; at++)
            if (starts_with(&code[at], "st.volatile"))
                return false;
        return true;
    }
    return false;
}

static void mark_unused(Program *program) {
    Instruction *code = program->code.items, *end = code + program->code.count;
    bool *is_read = must_allocate((size_t)program->rows, sizeof *is_read);
    for (const Instruction *i = code; i < end; i++)
        for (int k = 0; k < i->in_count; k++)
            if (i->in[k] >= 0)
                is_read[i->in[k]] = true;
    for (Instruction *i = code; i < end; i++)
        for (int k = 0; (i->out_count > 1 || i->join) && k < i->out_count; k++)
            i->unused |= (uint8_t)(!is_read[i->out[k]] << k);
    free(is_read);
}

void study_flow(Program *program) {
    Instruction *code = program->code.items;
    mark_unused(program);
    mark_foreign(program);
    for (int pc = 0; pc < program->code.count; pc++) {
        Instruction *read = &code[pc];
        if (read->call && pc + 1 < program->code.count && starts_with(read + 1, "ld.param"))
            follow_value(program, pc + 1, read);
        if (read->role != ACCESSES || read->out_count == 0 || !(read->ordering || read->join))
            continue;
        follow_value(program, pc, read);
        program->heeds_others |=
            read->join ? !(read->unused & 1) : read->is_tested || read->is_returned;
        if (!read->is_tested || read->ordering != ORDER_VOLATILE ||
            !is_in_waiting_loop(program, pc))
            continue;
        /* The compiler may have taken the first try out of the loop. */
        for (int at = pc; at >= 0 && at > pc - FOLLOWED_INSTRUCTIONS; at--)
            code[at].is_awaited |= code[at].is_tested && code[at].place == read->place;
    }
    mark_guesses(program);
}

bool can_reach(const Program *program, int from, int to) {
    bool *is_seen = must_allocate((size_t)program->code.count, sizeof *is_seen);
    int *stack = must_allocate((size_t)program->code.count, sizeof *stack);
    int depth = 0;
    stack[depth++] = from;
    is_seen[from] = true;
    while (depth > 0) {
        int pc = stack[--depth];
        const Instruction *at = &program->code.items[pc];
        bool leaves = at->targets.count > 0 || starts_with(at, "ret") || starts_with(at, "exit");
        bool goes_on = (!leaves || at->guard != ROW_ZERO) && pc + 1 < program->code.count;
        for (int k = goes_on ? -1 : 0; k < at->targets.count; k++) {
            int next = k < 0 ? pc + 1 : at->targets.items[k];
            if (!is_seen[next])
                stack[depth++] = next;
            is_seen[next] = true;
        }
    }
    bool reaches = is_seen[to];
    free(is_seen);
    free(stack);
    return reaches;
}
