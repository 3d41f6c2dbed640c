/* nvcc turns `mine ? total : 0` into a load by every thread and a `selp`, when `total` is at a
 * fixed address. The source has no race there. So a load whose value can only pass through such
 * gates is checked at each gate, for the lanes that let it through. */
#include <stdlib.h>

#include "cuda/emulator/instructions/forms.h"

enum {
    MOST_FOLLOWED = 128
};

typedef struct Passage {
    Instruction *gate;
    Speculation speculation;
} Passage;

static void run_gate(Warp *warp, Instruction *i, Lanes lanes) {
    for (int k = 0; k < i->speculations.count; k++) {
        Speculation speculation = i->speculations.items[k];
        EACH_LANE(lane, lanes)
        if ((source(warp, i, speculation.decider)[lane] & 1) == speculation.passes_if)
            check_load(warp, speculation.load, speculation.element, lane);
    }
    i->ungated(warp, i, lanes);
}

/* `derived` has a bit for each source that comes from the load. False if it is no gate. */
static bool find_decider(const Instruction *i, unsigned derived, Speculation *speculation) {
    if (derived != 1 && derived != 2)
        return false;
    bool chooses = strncmp(i->opcode, "selp", 4) == 0, is_and = strcmp(i->opcode, "and.pred") == 0;
    speculation->decider = chooses ? 2 : derived == 1;
    speculation->passes_if = chooses ? derived == 1 : is_and;
    return chooses || is_and || strcmp(i->opcode, "or.pred") == 0;
}

static bool is_jumped_to(const Instruction *i, const Instruction *from, const Instruction *end) {
    for (; from < end; from++)
        if (from->targets.count > 0 && from->targets.items[0] == i - i->program->code.items)
            return true;
    return false;
}

/* Returns how many gates there are; 0 if the value may get anywhere without one. */
static int find_gates(Instruction *load, int element, const Instruction *end, const int *uses,
                      Passage *passages) {
    RowId rows[MOST_FOLLOWED + 1] = {load->out[element]};
    RowId replaced[MOST_FOLLOWED + 1]; /* those of them that now hold something else */
    int replaced_count = 0, row_count = 1, count = 0, unseen = uses[rows[0]];
    for (Instruction *i = load + 1; unseen > 0; i++) {
        if (i == end || i - load > MOST_FOLLOWED)
            return 0;
        unsigned derived = 0;
        if (replaced_count > 0 && is_jumped_to(i, load, end))
            replaced_count = 0;
        for (int k = 0; k < i->in_count; k++) {
            bool is_use = is_among(rows, row_count, i->in[k]);
            unseen -= is_use;
            derived |= (unsigned)(is_use && !is_among(replaced, replaced_count, i->in[k])) << k;
        }
        passages[count] = (Passage){i, {load, element, 0, false}};
        if (!derived) {
            if (i->guard == ROW_ZERO && is_among(rows, row_count, i->out[0]))
                replaced[replaced_count++] = i->out[0];
            continue;
        }
        replaced_count = 0;
        if (i->role > MOVES || i->guard != ROW_ZERO || i->out_count != 1)
            return 0;
        if (find_decider(i, derived, &passages[count].speculation)) {
            count++;
        } else if (!is_among(rows, row_count, i->out[0])) {
            rows[row_count++] = i->out[0];
            unseen += uses[i->out[0]];
        }
    }
    return count;
}

static void gate_load(Workspace *workspace, Instruction *load, const Instruction *end,
                      const int *uses) {
    for (int element = 0; element < load->out_count; element++) {
        Passage passages[MOST_FOLLOWED + 1];
        int count = find_gates(load, element, end, uses, passages);
        load->unused |= (uint8_t)((count > 0) << element);
        for (int k = 0; k < count; k++) {
            Instruction *gate = passages[k].gate;
            gate->ungated = gate->ungated ? gate->ungated : gate->run;
            gate->run = run_gate;
            APPEND(workspace, gate->speculations, passages[k].speculation);
        }
    }
}

static bool synchronises(const Instruction *i) {
    return i->role == ACCESSES ? i->ordering || i->join
                               : i->role > ACCESSES && i->run != run_branch;
}

/* The end of the code after a load that is reached only through it, with no synchronisation. */
static int end_of_stretch(const Program *program, int load) {
    const Instruction *code = program->code.items;
    int end = load + 1;
    while (end < program->code.count && !synchronises(&code[end]))
        end++;
    for (int before = 0; before != end;) {
        before = end;
        for (int pc = 0; pc < program->code.count; pc++)
            for (int k = 0; (pc < load || pc >= end) && k < code[pc].targets.count; k++)
                if (code[pc].targets.items[k] > load && code[pc].targets.items[k] < end)
                    end = code[pc].targets.items[k];
    }
    return end;
}

void gate_speculations(Program *program) {
    Instruction *code = program->code.items;
    int *uses = must_allocate((size_t)program->rows, sizeof *uses);
    for (const Instruction *i = code; i < code + program->code.count; i++)
        for (int k = -1; k < i->in_count; k++) {
            RowId row = k < 0 ? i->guard : i->in[k];
            if (row >= 0)
                uses[row]++;
        }
    for (int pc = 0; pc < program->code.count; pc++) {
        Instruction *i = &code[pc];
        if (i->in[0] == ROW_ZERO && (i->space == IN_SHARED || i->space == IN_GLOBAL) &&
            i->guard == ROW_ZERO && !i->ordering && strncmp(i->opcode, "ld.", 3) == 0)
            gate_load(program->module->workspace, i, &code[end_of_stretch(program, pc)], uses);
    }
    free(uses);
}
