/* The bit-parallel step of Myers, "A fast bit-vector algorithm for approximate string matching
   based on dynamic programming" (1999), which fills 64 rows of one column of the distance matrix.
   Neighbouring cells differ by at most one, so only their differences are kept. */
#pragma once

#include <stdint.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { BLOCK_ROWS = 64 };

/* Bit r says whether the cell in row r is one more, or one less, than the cell above it. */
typedef struct {
    uint64_t rises, falls;
} Block;

/* A cell less its left neighbour is 1 - stalls - falls, where each field is 0 or 1. Zeroed memory
   thus rises by one in every column, as the matrix's first row does. */
typedef struct {
    uint32_t stalls, falls;
} Slope;

/* A column in which each cell is reached from the one above it. */
static inline Block block_rising(void) {
    return (Block){UINT64_MAX, 0};
}

/* Moves `block` one column to the right. Bit r of `equal` says whether row r has that column's
   token. Takes the slope of the row above the block, and gives that of its last row. */
static ALWAYS_INLINE Slope block_step(Block *block, uint64_t equal, Slope above) {
    uint64_t free = equal | above.falls;
    uint64_t starts = free & block->rises;
    uint64_t sum = starts + block->rises;
    uint64_t stalls = (sum | (free | block->rises)) & ~block->falls;
    uint64_t falls = (block->rises & ~sum) | starts;
    Slope below = {(uint32_t)(stalls >> 63), (uint32_t)(falls >> 63)};

    uint64_t level = equal | block->falls;
    stalls = stalls * 2 + above.stalls;
    falls = falls * 2 + above.falls;
    block->rises = falls | (stalls & ~level);
    block->falls = level & ~stalls;
    return below;
}
