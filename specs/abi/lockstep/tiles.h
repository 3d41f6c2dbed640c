/* The sizes at which the parallel primitives change their ways. The primitives are built from these
 * and the harness draws lengths and counts on both sides of them, so retuning moves the tests.
 * They were tuned on an H100. */
#ifndef LOCKSTEP_TILES_H
#define LOCKSTEP_TILES_H

enum {
    LS_WARP = 32,              /* threads in a warp, and the most lists that it opens at once */
    LS_SECTOR = 32,            /* the fewest bytes that memory moves */
    LS_LISTS_BLOCK = 128,      /* threads in a block that opens lists */
    LS_BLOCK = 256,            /* threads in most other blocks */
    LS_SHORT_LIST = 32,        /* the longest list that one thread folds */
    LS_CROWDED_LIST = 15,      /* the same, in a warp that has many longer ones */
    LS_CROWDED_WIDE_LIST = 8,  /* and that, for wide elements that are cheap to join */
    LS_CROWDED_WIDE_BEST = 12, /* and for their minima and maxima */
    LS_QUARTET_LIST = 48,      /* the longest that four lanes fold there */
    LS_OCTET_LIST = 192,       /* and eight */
    LS_LONG_LIST =
        2048, /* the longest list that one warp keeps; longer ones are queued, unless typical */
    LS_CHUNK = 1024,         /* blocks share queued lists in whole chunks of this many elements */
    LS_LIST_OVERHEAD = 6,    /* chunks that a queued list counts for beside its elements */
    LS_QUEUE = 1 << 20,      /* the most lists that the queue holds */
    LS_ORDERED_TILE = 256,   /* elements that a warp loads ahead of a left-to-right fold */
    LS_SHARED_CHAIN = 32768, /* the longest such sum that never gets a whole block */
    LS_TEAM_ROWS = 16,       /* elements that a thread holds through the parts of a pass */
    LS_SEAT_ROWS = 8,        /* the same, where they are neighbours */
    LS_SEATED_LIST = 64,     /* the longest list that is held so */
    LS_FEW_ROWS = 1024,      /* the most that a thread takes down one column */
    LS_FEW_RAGGED_ROWS = 64, /* the same, where each is tried in every column of the longest */
    LS_REDUCE_TILE = 2048,
    LS_SCAN_BLOCK = 512,
    LS_SCAN_TILE = 4096,     /* the usual one; ScanShape halves or multiplies it */
    LS_SPAN_STEP = 128,      /* elements that a warp of scan_with loads at once */
    LS_SHORTEST_SPAN = 1024, /* the fewest that it takes */
    LS_MOST_SPANS = 4096,
    LS_COUNTED_SORT = 8,    /* the longest list that one thread sorts by counting */
    LS_THREAD_SORT = 20,    /* the longest whose bare keys it sorts by merging */
    LS_SORT_ROW = 16,       /* elements that each thread holds in a sorting network */
    LS_SORT_MENDS = 8,      /* rounds of swaps after it, before it is run again */
    LS_WARP_SORT = 512,     /* the longest list that the lanes of one warp sort */
    LS_BLOCK_SORT = 8192,   /* the longest that one block sorts; longer ones are split */
    LS_SPLIT_TILE = 4096,   /* elements that a block moves into buckets */
    LS_SPLIT_BUCKET = 1536, /* the most that a bucket should have on average */
    LS_SPLIT_SAMPLES = 8,   /* for each bucket */
    LS_SORT_BLOCK = 512,
    LS_SORT_RUN = 16,        /* elements that are sorted by counting, before any merge */
    LS_SORT_TILE = 2048,     /* elements that are sorted in shared memory */
    LS_SORT_SLACK = 48,      /* how far a tile's edge moves back so as not to split a list */
    LS_RADIX_SORT = 65536,   /* more scalar keys than this, in long lists, get one radix sort */
    LS_FIRST_HEAP = 1 << 18, /* bytes for `temp` and `sorted` in one thread, before growing */

    /* The model's are tiny, so that small cases reach every path. */
    LS_MODEL_WARP = 4,
    LS_MODEL_SHORT_LIST = 2,
    LS_MODEL_LONG_LIST = 5,
    LS_MODEL_WARP_SORT = 4,
    LS_MODEL_CHUNK = 3,
    LS_MODEL_LIST_OVERHEAD = 1,
    LS_MODEL_QUEUE = 8,
    LS_MODEL_FIRST_HEAP = 64,
    LS_MODEL_WORKERS = 7 /* the most that share the queue */
};

/* For an array's initializer: the sizes above that a case can afford to straddle on a GPU. */
#define LS_TILE_SIZES                                                                              \
    LS_CROWDED_LIST, LS_SORT_ROW, LS_THREAD_SORT, LS_WARP_SORT, LS_WARP, LS_QUARTET_LIST,          \
        2 * LS_WARP, LS_LISTS_BLOCK, LS_OCTET_LIST, LS_BLOCK, LS_CHUNK, LS_LONG_LIST,              \
        LS_REDUCE_TILE, LS_SORT_TILE - LS_SORT_SLACK, LS_LONG_LIST + LS_CHUNK, LS_SCAN_TILE,       \
        2 * (LS_SORT_TILE - LS_SORT_SLACK), LS_BLOCK_SORT, LS_RADIX_SORT

#ifdef __cplusplus
/* What only the primitives need. */
namespace ls::tuning {

constexpr int striding_waves = 32; /* times the blocks that the device holds, in a striding grid */
/* What even out their ends: batches or spans for each warp, and typical batches for each block. */
constexpr int turns_per_warp = 4, turns_per_block = 32;
constexpr int few_lists_per_warp = 2; /* at which a fold's first pass has larger blocks */

/* Loads that a thread of a fold has in flight: in its own list, a group's, a queued one, a tree. */
constexpr int short_loads = 4;
constexpr int narrow_group_loads = 6, wide_group_loads = 4;
constexpr int narrow_long_loads = 8, wide_long_loads = 4;
constexpr int tree_rows = 8;
constexpr int last_loads = 3;  /* and where less than such a step is left */
constexpr int carry_loads = 5; /* and in the last block, of what the others have left */
/* Long lists are typical up to so many times the least in a sample. A block takes a few at once. */
constexpr int typical_range = 4, typical_batch = 8;
/* Blocks take even lists whole if there are so many for every ten that the device holds. */
constexpr int fewest_even_lists = 4;
constexpr int narrow_kept_list =
    4096; /* the longest of them that a warp folds sooner than a block */
/* Where most of a warp's lists are longer, eight lanes fold each sooner than four. */
constexpr int narrow_octet_list = 40, wide_octet_list = 28;
constexpr int chain_run_bytes = 256; /* that a lane adds to one guess, in a left-to-right sum */

/* A pass of several parts would give each block so many batches, if all were like its first. */
constexpr int first_batches = 16;

/* A thread holds the stores of enough items for so many bytes, within these numbers of rows. */
constexpr int map_bytes = 16, map_least_rows = 2, map_most_rows = 16;
constexpr int byte_rows = 32; /* of a map or a reduction that loads only a byte or two for each */
constexpr int wide_byte_rows = 8; /* of a map that loads several words for each byte */
constexpr int expand_bytes = 32, expand_least_rows = 2, expand_most_rows = 4;
constexpr int running_rows = 4; /* of a queued list, whose amounts are loaded together */

/* The rows of a scan's span whose loads are issued together. */
constexpr int summed_rows = 8, delivered_rows = 4;
constexpr int tiles_per_block = 4;  /* the fewest that even out their ends */
constexpr int kept_statuses = 8192; /* a scan of more tiles must first clear their statuses */

/* Lists that a warp sorts: enough that its last, partly filled turn hardly counts. Turns of bare
 * keys are full, so there fewer will do, which shortens the tail of the launch. */
constexpr int most_sorted_lists = 512, enough_bare_lists = 64;
constexpr int split_loads = 8; /* keys that a thread takes down the tree of splitters at once */

constexpr int cached_elements = 512; /* whose atomic updates a block joins in shared memory */
constexpr int few_key_bits = 8;      /* a window of so few keys is counted in shared memory */
constexpr int crowded_keys = 4; /* lanes that have only so many would wait for each other there */
constexpr int counted_rows = 4, folded_rows = 4; /* whose loads are issued together */
constexpr int least_span_bits = 8;
constexpr int chain_block = 1024;   /* threads for each chain, if the chains are few and so long */
constexpr int chain_loads = 12;     /* that each of them has in flight */
constexpr int cells_per_item = 4;   /* a larger table is slower than a sort */
constexpr int items_per_chain = 16; /* and so are more chains */

} // namespace ls::tuning
#endif

#endif
