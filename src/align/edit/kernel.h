/* Kernels, which carry one row of the distance matrix down through a stripe of 512 rows. */
#pragma once

#include "align/edit/band.h"

enum {
    STRIPE_BLOCKS = 8,
    STRIPE_ROWS = STRIPE_BLOCKS * BLOCK_ROWS,
    KERNEL_MARGIN = 8 /* slopes before the first that a kernel may overwrite */
};

/* A bit for each row of a stripe. */
typedef struct {
    uint64_t words[STRIPE_BLOCKS];
} RowSet;

/* Even blocks come first, so that each half of a set fills one vector. */
static inline size_t row_set_word(size_t block) {
    return block / 2 + block % 2 * (STRIPE_BLOCKS / 2);
}

static inline void row_set_add(RowSet *set, size_t row) {
    set->words[row_set_word(row / BLOCK_ROWS)] |= (uint64_t)1 << row % BLOCK_ROWS;
}

typedef struct {
    const RowSet *sets;     /* the rows that hold each token */
    const uint16_t *set_of; /* each token's index in `sets` */
    RowSet padding;         /* the first rows of the matrix's first stripe, if it is not full */
    const uint32_t *tokens; /* the first column's */
    ptrdiff_t direction;    /* 1 or -1: where the next column's token is */
    size_t columns;
    Slope *slopes; /* of the row above the stripe; replaced by those of its last row */
} Stripe;

typedef void Kernel(const Stripe *stripe);

void kernel_portable(const Stripe *stripe);
/* NULL unless this processor has AVX2. */
Kernel *kernel_avx2(void);
/* The fastest that this processor can run, unless ORTHOFOLD_KERNEL is "portable". */
Kernel *kernel_choose(void);
