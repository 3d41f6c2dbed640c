/* PTX has a new register for nearly every value, and most live for a few instructions. Those that
 * are set and used within one basic block take turns in a few rows, which then stay in the cache.
 */
#include <stdlib.h>

#include "cuda/emulator/instructions/forms.h"

typedef struct Life {
    int block, last; /* of its first mention, from 1; and the place of its last */
    bool is_brief;
    RowId row; /* 0 until it has one */
} Life;

typedef struct Packing {
    Life *lives;
    RowId *spare, next;
    int spare_count;
} Packing;

static void mention(Life *lives, RowId row, int block, int pc, bool sets) {
    if (row < FIXED_ROWS)
        return;
    Life *life = &lives[row];
    life->is_brief = life->block ? life->is_brief && life->block == block : sets;
    life->block = life->block ? life->block : block;
    life->last = pc;
}

static void find_lives(const Program *program, Life *lives) {
    const Instruction *code = program->code.items;
    bool *starts_block = must_allocate((size_t)program->code.count + 1, sizeof *starts_block);
    for (int pc = 0; pc < program->code.count; pc++)
        for (int k = 0; k < code[pc].targets.count; k++)
            starts_block[code[pc].targets.items[k]] = true;
    for (int pc = 0, block = 1; pc < program->code.count; pc++) {
        block += starts_block[pc];
        mention(lives, code[pc].guard, block, pc, false);
        for (int k = 0; k < code[pc].in_count; k++)
            mention(lives, code[pc].in[k], block, pc, false);
        for (int k = 0; k < code[pc].out_count; k++)
            mention(lives, code[pc].out[k], block, pc, code[pc].guard == ROW_ZERO);
    }
    free(starts_block);
}

static void renumber(Packing *packing, RowId *row) {
    if (*row < FIXED_ROWS)
        return;
    Life *life = &packing->lives[*row];
    if (!life->row)
        life->row = life->is_brief && packing->spare_count ? packing->spare[--packing->spare_count]
                                                           : packing->next++;
    *row = life->row;
}

static void retire(Packing *packing, const RowId *rows, int count, int pc) {
    for (int k = 0; k < count; k++) {
        Life *life = rows[k] < FIXED_ROWS ? NULL : &packing->lives[rows[k]];
        if (life && life->is_brief && life->last == pc) {
            packing->spare[packing->spare_count++] = life->row;
            life->is_brief = false;
        }
    }
}

void pack_rows(Program *program) {
    Packing packing = {must_allocate((size_t)program->rows, sizeof(Life)),
                       must_allocate((size_t)program->rows, sizeof(RowId)), FIXED_ROWS, 0};
    find_lives(program, packing.lives);
    for (int number = 0; number < program->routines.count; number++) {
        Routine *routine = &program->routines.items[number];
        routine->first_row = packing.next;
        packing.spare_count = 0;
        for (int pc = routine->entry; pc < routine->end; pc++) {
            Instruction *i = &program->code.items[pc], was = *i;
            renumber(&packing, &i->guard);
            for (int k = 0; k < i->in_count; k++)
                renumber(&packing, &i->in[k]);
            for (int k = 0; k < i->out_count; k++)
                renumber(&packing, &i->out[k]);
            retire(&packing, &was.guard, 1, pc);
            retire(&packing, was.in, was.in_count, pc);
            retire(&packing, was.out, was.out_count, pc);
        }
        routine->end_row = packing.next;
    }
    program->rows = packing.next;
    free(packing.lives);
    free(packing.spare);
}
