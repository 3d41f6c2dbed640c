/* What the bytes of a tape mean.
 *
 * A tape opens with a header for the whole case. Each draw then reads a slot of a fixed length,
 * however much it draws, so that changing one byte never shifts the meaning of the others. An
 * array's slot ends with pairs of bytes, one for each element of a small array.
 *
 * Draws choose their shapes and patterns from their own slots, unless the header sets a theme for
 * all of them. Themes let the schedule aim a costly large case without knowing the spec. */
#ifndef LOCKSTEP_HARNESS_INPUTS_HEADER_H
#define LOCKSTEP_HARNESS_INPUTS_HEADER_H

#include "harness/inputs/tape.h"

/* Up to this size a case is mostly drawn element by element. */
#define LS_SMALL 32

/* The lengths of lists, for a size n. */
typedef enum ls_shape {
    /* n lists: */
    LS_SHAPE_LISTED,       /* a pair each */
    LS_SHAPE_SPELLED,      /* the header's `detail`, in base 3 */
    LS_SHAPE_TINY,         /* of 0 to 3 */
    LS_SHAPE_EQUAL,        /* all of one small length */
    LS_SHAPE_ALL_EMPTY,    /* and no elements */
    LS_SHAPE_MOSTLY_EMPTY, /* nearly all empty */
    LS_SHAPE_EMPTY_RUN,    /* all empty, between two more that are not */
    /* A list of n: */
    LS_SHAPE_ONE_LIST,
    LS_SHAPE_GIANT, /* among tiny ones */
    /* n elements in all: */
    LS_SHAPE_UNIFORM, /* around some mean */
    LS_SHAPE_POWER,   /* by a power law */
    LS_SHAPE_BLOCKS,  /* each a boundary size or beside it */
    LS_SHAPE_ALIGNED, /* ending on or beside tile edges, where empty lists lie */
    LS_SHAPE_MERGED,  /* n counts the lists too, as the tiles of a merge path do */
    LS_SHAPE_COUNT
} ls_shape;

/* How the values of an array relate to each other. */
typedef enum ls_pattern {
    LS_PATTERN_LISTED, /* a pair each */
    LS_PATTERN_CONSTANT,
    LS_PATTERN_NOISE,
    LS_PATTERN_ALPHABET, /* two to four values at random */
    LS_PATTERN_RUNS,
    LS_PATTERN_RARE, /* one value, and now and then another */
    LS_PATTERN_RISING,
    LS_PATTERN_FALLING,
    LS_PATTERN_FILLED_LISTS, /* one value for each list */
    LS_PATTERN_EQUAL_LISTS,  /* each list begins like every other */
    /* One element decides the answer: the only true, present or greatest one (a peak), or the only
     * false, missing or least one (a pit). */
    LS_PATTERN_PEAK,
    LS_PATTERN_PIT,
    LS_PATTERN_COUNT
} ls_pattern;

/* Which values they are. */
typedef enum ls_palette {
    LS_PALETTE_MIXED, /* each element from any of the others */
    LS_PALETTE_TINY,  /* 0, 1 and 2 */
    LS_PALETTE_SMALL, /* of either sign */
    LS_PALETTE_LIMITS,
    LS_PALETTE_NEGATIVE,
    LS_PALETTE_POSITIVE,
    LS_PALETTE_WIDE,    /* any integer; finite floats whose sum depends on its order */
    LS_PALETTE_CLOSE,   /* large, and apart only in their last bits */
    LS_PALETTE_UNITS,   /* a long product stays finite and not 0 */
    LS_PALETTE_ZEROS,   /* mostly 0, or -0 */
    LS_PALETTE_HIDDEN,  /* lost in a narrower type: the low half of an integer is 0; subnormals */
    LS_PALETTE_POWERS,  /* of two, and their neighbours */
    LS_PALETTE_HOLES,   /* wide, with every other value or so NaN or 0 */
    LS_PALETTE_EXTREME, /* at or beside the lowest, or the highest; for floats also only NaNs */
    LS_PALETTE_BITS,    /* any bits */
    LS_PALETTE_COUNT
} ls_palette;

/* Where in a list or an array odd values or faults are planted. */
typedef enum ls_spot {
    LS_SPOT_FIRST,
    LS_SPOT_LAST,
    LS_SPOT_ANYWHERE,
    LS_SPOT_EARLY, /* just after the first */
    LS_SPOT_AT_EDGE,
    LS_SPOT_BEFORE_EDGE,
    LS_SPOT_ADJACENT,  /* a few in a row */
    LS_SPOT_FAR_APART, /* one early, one late and some between */
    LS_SPOT_EDGES,     /* on several tile edges */
    LS_SPOT_COUNT
} ls_spot;

/* Values of `focus` other than these mean the first, second or third, by their remainder. */
enum {
    LS_FOCUS_CHOICES = 3,
    LS_FOCUS_ALL = 3
};

/* Values of `faults` from here up let each draw choose its own spots. */
#define LS_FAULTS_ANYWHERE 160

/* A theme holds 1 + an enumerator. Any other byte sets none. */
typedef struct ls_header {
    uint8_t size[6]; /* see tape.c */
    /* Which of the draws that choose a size gets the case's. The others stay small, so that a
     * product of sizes does too. */
    uint8_t focus;
    uint8_t shape;
    uint8_t detail;
    uint8_t pattern;
    uint8_t palette;
    uint8_t spot;
    uint8_t faults; /* a theme of ls_spot, or LS_FAULTS_ANYWHERE; otherwise there are none */
    uint8_t spared; /* faulty draw k plants nothing if bits k % 4 and k % 4 + 4 are both set */
} ls_header;

#define LS_THEME(enumerator) ((uint8_t)((enumerator) + 1))

static inline int ls_theme_or(uint8_t theme, int count, int otherwise) {
    return theme >= 1 && theme <= count ? theme - 1 : otherwise;
}

ls_header ls_tape_header(const ls_tape *tape);
void ls_tape_set_header(ls_tape *tape, const ls_header *header);

/* Copies `length` bytes from `start`, with zeros for those past the end. */
void ls_tape_read(const ls_tape *tape, size_t start, void *to, size_t length);

#endif
