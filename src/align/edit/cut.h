/* Dividing a long alignment where a cheapest path crosses the middle of the hypothesis, in linear
   memory as in Hirschberg, "A linear space algorithm for computing maximal common subsequences"
   (1975). */
#pragma once

#include "base/array.h"
#include "base/span.h"

#define UNKNOWN_DISTANCE SIZE_MAX

/* A part of both sequences that is aligned by itself. */
typedef struct {
    Sequence reference, hypothesis;
    size_t alphabet;                   /* every token is below it */
    size_t distance;                   /* UNKNOWN_DISTANCE until the pair has been cut */
    size_t cost_before;                /* the distance from the pair's start to this part's */
    const struct Waypoints *waypoints; /* NULL until the pair has been cut */
} Subproblem;

/* No alignment needs to cost more. */
static inline size_t longer_side(const Subproblem *problem) {
    return size_max(problem->reference.count, problem->hypothesis.count);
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

/* The working memory of a cut. One thread uses it at a time. */
typedef struct CutMemory CutMemory;

/* NULL when memory runs out. */
CutMemory *cut_memory_new(void);
void cut_memory_free(CutMemory *memory);

/* Cuts the hypothesis at half its length, rounded down, and the reference at the first place of
   least total cost. The halves know their distances, and have waypoints that last until `memory`
   is used for another pair. False when memory runs out. */
bool cut_in_two(CutMemory *memory, size_t threads, const Subproblem *problem, Subproblem halves[2]);
