/* What a join is asked for, and what it gives. */
#pragma once

#include "join/placement.h"
#include "table/conventions.h"

typedef enum { JOIN_BY_ID, JOIN_BY_LINE, JOIN_BY_TIME, JOIN_BY_RECORDING } JoinMethod;

/* The values of --join. Naming the method also settles the ambiguities that a join would raise. */
typedef enum { JOIN_UNSAID, JOIN_CHOSEN_ID, JOIN_CHOSEN_LINE, JOIN_CHOSEN_TIME } JoinChoice;

typedef struct {
    bool nist;         /* sclite's rules: ids and channels without case, choices move as a block */
    bool by_recording; /* each recording is aligned as a whole */
    size_t threads;
    JoinChoice method;
    TimeJoin time_join;
    bool ignore_gaps;
    bool partial;     /* a control or another transcriber: what it does not cover is missing */
    bool text_chosen; /* an option named the column of the text */
    /* The option that would name it. NULL for a command without --join: it is asked nothing. */
    const char *text_option;
    const char *others_columns[2];  /* those named for a control or a transcriber, or NULL */
    const Conventions *conventions; /* a mark is never cut in two; may be NULL */
} JoinOptions;

/* Time that no reference segment covers, and the words of the hypothesis in it. */
typedef struct {
    bool counted, ignored;
    size_t words;
    double seconds;
} Gaps;

/* Spans point into the hypothesis's `arena` and `blocks` or into this `arena`, never into its
   arrays. Zero is empty. */
typedef struct {
    JoinMethod method;
    TimeJoin time_join; /* the rule of a JOIN_BY_TIME */
    /* For each segment of the reference, left out or not. The data is NULL when it is missing. */
    Span *texts;
    /* Recordings whose words are still to be settled by their converted text. Until then `texts`
       has them as the clock places them, and the counts below lack theirs. */
    ARRAY(Placement) unsettled;
    ARRAY(Segment) extra; /* hypothesis segments that the reference lacks, in their own order */
    size_t excluded;      /* hypotheses of segments that were left out */
    size_t blank;         /* rows that a partial transcript has, but did not fill in */
    Gaps gaps;
    Arena arena;
} Join;

/* NULL for TIME_JOIN_UNSAID. */
static inline const char *time_join_name(TimeJoin rule) {
    static const char *const NAMES[] = {NULL, "text", "midpoint", "sclite"};
    return NAMES[rule];
}
