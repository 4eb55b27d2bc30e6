/* The letters of the aligned words, each with its readings and their counts. */
#pragma once

#include "learn/parallel_text.h"

/* Zero is empty. */
typedef struct {
    ARRAY(LetterPair) pairs; /* as a PairModel has them */
    /* The words' pairs, each word between two of its own that have no letter. */
    ARRAY(uint32_t) sequence;
    uint32_t *base_pairs; /* the number here of each of the base's, or NOT_FOUND */
    size_t words, joins;
} Inventory;

/* Takes the words of the segments up to `round`, and the pairs of `base` unless that is NULL. False
   when memory runs out. */
bool inventory_take(Inventory *inventory, const ParallelText *text, unsigned round,
                    const PairModel *base);
void inventory_free(Inventory *inventory);
