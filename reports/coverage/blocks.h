/* The stretches of a file that a tracefile must have some line of.
 *
 * A compiler records no line of what it leaves out: an inline function or a template that nothing
 * calls, or the other side of an #ifdef. Nor does it record a declaration, a brace or the rest of a
 * long statement. So the records decide on each line, once they show that its block was compiled.
 */
#ifndef LOCKSTEP_REPORTS_COVERAGE_BLOCKS_H
#define LOCKSTEP_REPORTS_COVERAGE_BLOCKS_H

#include "reports/coverage/code.h"

typedef struct Block {
    int first;         /* lines */
    int first_counted; /* a record counts for the block from this line on */
    int last;
    bool is_elsewhere; /* a macro or the like: code whose counts are booked on other lines */
    const char *name;  /* of a spec's function */
} Block;

typedef LIST(Block) Blocks;

/* They may nest. A header that has none only declares. */
Blocks find_blocks(Workspace *workspace, const Code *code);

#endif
