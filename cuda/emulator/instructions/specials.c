/* The special registers. Those that differ between lanes come first. */
#include "cuda/emulator/instructions/forms.h"

/* name, value */
#define SPECIAL_REGISTERS(X)                                                                       \
    X("%tid.x", launch->block.x > thread ? thread : thread % launch->block.x)                      \
    X("%tid.y", position_in(launch->block, thread).y)                                              \
    X("%tid.z", position_in(launch->block, thread).z)                                              \
    X("%laneid", lane)                                                                             \
    X("%lanemask_eq", 1ULL << lane)                                                                \
    X("%lanemask_lt", low_bits(lane))                                                              \
    X("%lanemask_le", low_bits(lane + 1))                                                          \
    X("%lanemask_gt", ~low_bits(lane + 1))                                                         \
    X("%lanemask_ge", ~low_bits(lane))                                                             \
    X("%ntid.x", launch->block.x)                                                                  \
    X("%ntid.y", launch->block.y)                                                                  \
    X("%ntid.z", launch->block.z)                                                                  \
    X("%ctaid.x", block % launch->grid.x)                                                          \
    X("%ctaid.y", position_in(launch->grid, block).y)                                              \
    X("%ctaid.z", position_in(launch->grid, block).z)                                              \
    X("%nctaid.x", launch->grid.x)                                                                 \
    X("%nctaid.y", launch->grid.y)                                                                 \
    X("%nctaid.z", launch->grid.z)                                                                 \
    X("%warpid", warp->number)                                                                     \
    X("%nwarpid", THREADS_PER_MULTIPROCESSOR / WARP_LANES)                                         \
    X("%smid", block % MULTIPROCESSORS)                                                            \
    X("%nsmid", MULTIPROCESSORS)                                                                   \
    X("%gridid", machine.first_serial)                                                             \
    X("%clock", machine.cycles)                                                                    \
    X("%clock64", machine.cycles)                                                                  \
    X("%globaltimer", machine.cycles)                                                              \
    X("%globaltimer_lo", (uint32_t)machine.cycles)                                                 \
    X("%dynamic_smem_size", launch->dynamic_shared)                                                \
    X("%total_smem_size", launch->dynamic_shared + launch->program->shared_size)                   \
    X("%reserved_smem_offset_1", shared_array_address(RESERVED_ARRAY))                             \
    X("%envreg1", launch->grid_workspace >> 32)                                                    \
    X("%envreg2", (uint32_t)launch->grid_workspace)

#define AS_NAME(name, value) name,
static const char *const special_names[] = {SPECIAL_REGISTERS(AS_NAME)};
enum {
    FIRST_UNIFORM_SPECIAL = 9,
    CYCLES_PER_LOOK = 1000 /* so that a loop which waits for the clock is short */
};

int special_register(const char *name) {
    for (int k = 0; k < (int)(sizeof special_names / sizeof *special_names); k++)
        if (strcmp(special_names[k], name) == 0)
            return k;
    return -1;
}

static uint64_t special_value(const Warp *warp, unsigned lane, uint64_t number) {
    const Launch *launch = machine.launch;
    unsigned thread = thread_number(warp, lane), block = warp->block->serial - machine.first_serial;
#define AS_CHOICE(name, value)                                                                     \
    if (number-- == 0)                                                                             \
        return value;
    SPECIAL_REGISTERS(AS_CHOICE)
    return 0;
}

void run_special(Warp *warp, Instruction *i, Lanes lanes) {
    uint64_t *row = warp->rows[i->out[0]], value = special_value(warp, 0, i->offset);
    machine.cycles += CYCLES_PER_LOOK;
    EACH_LANE(lane, lanes)
    row[lane] = i->offset < FIRST_UNIFORM_SPECIAL ? special_value(warp, lane, i->offset) : value;
}
