/* One plain alignment of the two sides in their merged orders, with no limit in time. It narrows
   the search, and shows times that do not fit the words. */
#pragma once

#include "join/gain.h"

/* Zero is empty. The arrays go by the positions of the hypothesis. */
typedef struct {
    uint32_t *positions; /* where the alignment is in the reference */
    bool *hits;
    bool is_best; /* it is a join itself, and no other has fewer errors */
} Guide;

/* One token of the hypothesis. `written` is NULL for an insertion. */
typedef struct {
    const StreamToken *heard, *written;
} TokenPair;

/* False when memory runs out, here and below. */
bool guide_find(Guide *guide, const JoinProblem *problem);
void guide_free(Guide *guide);

/* Counts the hits that lie outside the collar, if they are more than chance gives. Words that are
   hits in `pairs` too do not count; it has a pair for each token. */
bool count_mistimed(const Guide *guide, const JoinProblem *problem, const TokenPair *pairs,
                    size_t *mistimed);
