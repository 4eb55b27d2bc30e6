/* What a join is asked for, and what it gives. */
#ifndef ORTHOFOLD_JOIN_JOINED_H
#define ORTHOFOLD_JOIN_JOINED_H

#include "corpus/corpus.h"

typedef enum { JOIN_BY_ID, JOIN_BY_LINE, JOIN_BY_TIME, JOIN_BY_RECORDING } JoinMethod;

typedef struct {
    bool nist;         /* sclite's rules: ids and channels without case, choices move as a block */
    bool by_recording; /* the caller spreads each recording's words over its segments */
    size_t threads;
} JoinOptions;

/* Spans point into the hypothesis's `arena` and `blocks` or into this `arena`, never into its
   arrays. Zero is empty. */
typedef struct {
    JoinMethod method;
    /* For each segment of the reference, left out or not. The data is NULL when it is missing.
       Under JOIN_BY_RECORDING, a recording's kept segments hold all its words in order, however
       they are spread. */
    Span *texts;
    /* Under JOIN_BY_RECORDING only: the reference's kept segments, recording by recording and in
       time order, and where each recording ends in that list. */
    ARRAY(uint32_t) order;
    ARRAY(uint32_t) recording_ends;
    ARRAY(Segment) extra; /* hypothesis segments that the reference lacks, in their own order */
    size_t excluded;      /* hypotheses of segments that were left out */
    Arena arena;
} Join;

#endif
