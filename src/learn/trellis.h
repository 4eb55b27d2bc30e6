/* The ways to give each letter of a segment's hypothesis some letters of its reference. A space
   reads as a space or as nothing, a reading may hold a space, and a word that has no partner may be
   passed over on either side. Only the ways near the likeliest are kept. */
#pragma once

#include "learn/letter_odds.h"

typedef struct {
    uint32_t from, to; /* cells */
    uint32_t source;   /* the letters of the hypothesis before it */
    uint32_t target;   /* and of the reference */
    uint32_t length;   /* of the reading, or PASSED_OVER */
    double odds;       /* scaled as its cells are */
    uint64_t key;
} TrellisEdge;

#define PASSED_OVER UINT32_MAX

/* `source` letters of the hypothesis and `target` of the reference are used up. */
typedef struct {
    double forward, backward;
    uint32_t best; /* the edge that leads here */
} TrellisCell;

/* The cells for one number of the hypothesis's letters. */
typedef struct {
    uint32_t first;     /* cell */
    uint32_t low, high; /* the reference's letters at its first cell, and after its last */
    uint32_t live_low, live_high; /* the same for those that are followed further */
    double scale;                 /* keeps the next row's numbers near 1 */
} TrellisRow;

/* Working memory. Zero is ready. */
typedef struct {
    ARRAY(TrellisRow) rows;
    ARRAY(TrellisCell) cells; /* the last is the end of both texts */
    ARRAY(TrellisEdge) edges; /* each after those that lead to it */
    ARRAY(double) rarities;   /* of each letter of the reference */
} Trellis;

/* Sums over the ways to each cell, or with `best_only` finds the likeliest. False when memory runs
   out. */
bool trellis_fill(Trellis *trellis, const LetterOdds *odds, const ParallelText *text,
                  const ParallelSegment *segment, bool best_only);
void trellis_free(Trellis *trellis);
