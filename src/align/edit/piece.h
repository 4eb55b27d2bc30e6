/* A stretch of both sequences that is aligned by itself. */
#pragma once

#include "align/edits.h"
#include "base/span.h"

#define UNKNOWN_DISTANCE SIZE_MAX

typedef struct {
    Sequence reference, hypothesis;
    size_t alphabet;                   /* every token is below it */
    size_t distance;                   /* UNKNOWN_DISTANCE until the pair has been cut */
    size_t cost_before;                /* the distance from the pair's start to the piece's */
    const struct Waypoints *waypoints; /* NULL until the pair has been cut */
} Piece;

/* No alignment needs to cost more. */
static inline size_t piece_longer_side(const Piece *piece) {
    return size_max(piece->reference.count, piece->hypothesis.count);
}

/* A table with an item for each token, all zero between uses. Zero is empty. */
typedef struct {
    void *items;
    size_t count;
} TokenTable;

/* False when memory runs out. Pages that no token touches cost nothing. */
static inline bool token_table_reserve(TokenTable *table, size_t alphabet, size_t item_size) {
    if (!table->items || alphabet > table->count) {
        free(table->items);
        table->count = size_max(alphabet, 2 * table->count);
        table->items = array_new(table->count, item_size);
    }
    return table->items != NULL;
}
