/* Numbers every instruction that is loaded, and turns their counts into an lcov tracefile.
 *
 * A line has run if any instruction from it, or inlined at it, has. A branch is a place at which a
 * jump has a guard; the copies that templates and unrolling make of one count together. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/emulator/machine/machine.h"

enum {
    MOST_SITES = 1 << 26
};

typedef struct Count {
    const char *file;
    int line, column; /* the column is -1 for the line itself */
    uint64_t runs, taken, not_taken;
} Count;

static Program **programs;
static size_t program_count;
static uint32_t site_count = 1;

void register_program(Program *program) {
    if (site_count + (uint64_t)program->code.count > MOST_SITES) {
        fputs("lockstep: the emulator cannot hold so many instructions\n", stderr);
        end_with(EMULATOR_REFUSED);
    }
    programs = must_grow(programs, program_count, program_count + 1, sizeof *programs);
    programs[program_count++] = program;
    for (int pc = 0; pc < program->code.count; pc++)
        program->code.items[pc].site = site_count++;
}

Instruction *instruction_at(uint32_t site) {
    size_t k = program_count - 1;
    while (programs[k]->code.items[0].site > site)
        k--;
    return &programs[k]->code.items[site - programs[k]->code.items[0].site];
}

static Count *counts; /* a hash table */
static size_t count_count, count_room;

static Count *count_slot(const Count *key) {
    uint64_t hash = (uintptr_t)key->file + ((uint64_t)key->line << 32) + (uint64_t)key->column;
    for (size_t at = scramble(hash);; at++) {
        Count *slot = &counts[at & (count_room - 1)];
        if (!slot->file ||
            (slot->file == key->file && slot->line == key->line && slot->column == key->column))
            return slot;
    }
}

static void combine(Count *sum, const Count *count) {
    *sum = (Count){count->file,
                   count->line,
                   count->column,
                   sum->runs > count->runs ? sum->runs : count->runs,
                   sum->taken + count->taken,
                   sum->not_taken + count->not_taken};
}

static void add_count(Count count) {
    if (2 * count_count >= count_room) {
        Count *old = counts;
        size_t old_room = count_room;
        count_room = old_room ? 2 * old_room : 1024;
        counts = must_allocate(count_room, sizeof *counts);
        for (size_t k = 0; k < old_room; k++)
            if (old[k].file)
                *count_slot(&old[k]) = old[k];
        free(old);
    }
    Count *slot = count_slot(&count);
    count_count += !slot->file;
    combine(slot, &count);
}

void count_program(Program *program) {
    for (int pc = 0; pc < program->code.count; pc++) {
        const Instruction *i = &program->code.items[pc];
        if (pc > 0 && i->place == i[-1].place && i->runs == i[-1].runs && i->guard == ROW_ZERO)
            continue;
        for (const Place *place = i->place; place; place = place->caller)
            add_count((Count){place->file, place->line, -1, .runs = i->runs});
        if (i->place && i->guard != ROW_ZERO && i->targets.count > 0)
            add_count((Count){i->place->file, i->place->line, i->place->column, i->runs, i->taken,
                              i->not_taken});
    }
    for (Instruction *i = program->code.items; i < program->code.items + program->code.count; i++)
        i->runs = i->taken = i->not_taken = 0;
}

static int compare_counts(const void *left, const void *right) {
    const Count *a = left, *b = right;
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    return order ? order : a->line != b->line ? a->line - b->line : a->column - b->column;
}

static void write_count(FILE *out, const Count *count) {
    if (count->column < 0) {
        fprintf(out, "DA:%d,%" PRIu64 "\n", count->line, count->runs);
        return;
    }
    for (int way = 0; way < 2; way++) {
        fprintf(out, "BRDA:%d,%d,%d,", count->line, count->column, way);
        if (count->runs)
            fprintf(out, "%" PRIu64 "\n", way ? count->not_taken : count->taken);
        else
            fputs("-\n", out);
    }
}

void write_program_counts(FILE *out) {
    size_t used = 0;
    for (size_t k = 0; k < count_room; k++)
        if (counts[k].file && !strchr(counts[k].file, '\n') &&
            !is_in_toolkit(&(Place){.file = counts[k].file}))
            counts[used++] = counts[k];
    if (used > 0)
        qsort(counts, used, sizeof *counts, compare_counts);
    for (size_t k = 0; k < used;) {
        const char *file = counts[k].file;
        char *real = realpath(file, NULL);
        fprintf(out, "TN:\nSF:%s\n", real ? real : file);
        free(real);
        while (k < used && strcmp(counts[k].file, file) == 0) {
            Count sum = counts[k++];
            while (k < used && compare_counts(&sum, &counts[k]) == 0)
                combine(&sum, &counts[k++]);
            write_count(out, &sum);
        }
        fputs("end_of_record\n", out);
    }
    free(counts);
    counts = NULL;
    count_count = count_room = 0;
}
