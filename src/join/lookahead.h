/* What the rest of one stream of the hypothesis can gain from each point on, if it has the
   reference to itself and that is said in its merged order. Where nothing overlaps this is exact.
 */
#pragma once

#include "join/guide.h"

/* Positions of the reference, from `from` up to `to`. */
typedef struct {
    uint32_t from, to;
} PositionRange;

/* For one token of the stream. */
typedef struct {
    PositionRange collar; /* holds all that its token can be paired with */
    PositionRange band;   /* the part of that which the estimate tries */
    /* No later token is paired before `first`, and none up to this one can pass `last`. */
    uint32_t first, last;
    size_t offset; /* of the gain at `first` */
} LookaheadRow;

/* Zero is empty. */
typedef struct {
    LookaheadRow *rows; /* and one for the end */
    Gain *gains;
} Lookahead;

/* False when memory runs out. */
bool lookahead_find(Lookahead *lookahead, const JoinProblem *problem, const TokenStream *stream,
                    const Guide *guide);
void lookahead_free(Lookahead *lookahead);

/* With so many tokens passed on each side. It never grows with `written`. */
static inline Gain lookahead_at(const Lookahead *lookahead, size_t heard, uint32_t written) {
    const LookaheadRow *row = &lookahead->rows[heard];
    const Gain *gains = lookahead->gains + row->offset;
    return written > row->last ? gains[row->last - row->first] - GAIN_OF_HIT * (written - row->last)
                               : gains[written > row->first ? written - row->first : 0];
}
