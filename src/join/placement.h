/* One recording's reference segments, and the place among them of each word of its hypothesis. */
#ifndef ORTHOFOLD_JOIN_PLACEMENT_H
#define ORTHOFOLD_JOIN_PLACEMENT_H

#include "base/dictionary.h"
#include "corpus/corpus.h"

/* How near a word must come to a segment for the text to put it there. It is also the least time
   that counts as a gap inside an utterance, or as an overlap. */
#define REACH_SECONDS 0.5

/* A reference segment on the time line. */
typedef struct {
    double start, end;
    uint32_t row;
    Span speaker;
    bool has_speech;
    bool scored;     /* it is kept, and is not `absent` */
    bool absent;     /* a partial transcript does not cover it */
    bool claims;     /* it is not scored, and what is said in its time may be its own */
    uint32_t longer; /* the nearest earlier stretch that ends later, or NOT_FOUND */
    uint32_t latest; /* of the stretches up to this one, that which ends last */
    uint32_t owner;  /* the hypothesis segment that last put a word here, or NOT_FOUND */
} Stretch;

typedef struct {
    Span text;
    double start, end;  /* its own span, or else its utterance's */
    double time;        /* its middle, or a guess at that */
    double order;       /* the search takes words by this, and then by `number` */
    uint32_t number;    /* in the order of the hypothesis */
    uint32_t utterance; /* the row of its hypothesis segment */
    uint32_t place;     /* its stretch: first by the clock, and then as it is settled */
    uint32_t claimant;  /* a stretch that takes it unless it is paired, or NOT_FOUND */
    bool guessed;       /* it shares its span with other words */
    bool floats;        /* only the words round it can tell whether it is in scored time */
    bool in_gap;        /* it lies outside every stretch */
} PlacedWord;

/* Zero is empty. */
typedef struct {
    Stretch *stretches; /* by their starts */
    uint32_t count;
    ARRAY(PlacedWord) words;
    bool whole;       /* the words are aligned with all the stretches, whatever their times */
    bool ignore_gaps; /* words that are `in_gap` go nowhere */
    /* What placement_deal found. */
    size_t excluded, gap_words;
    /* What settling found. */
    bool crowded; /* more speakers talk at once than the search has lanes */
    bool shifted; /* the words fit far better without their times */
} Placement;

/* Sets the text of each stretch's row to the words that are placed in it. */
bool placement_deal(Placement *placement, const Corpus *reference, Span *texts, Arena *arena,
                    Error *error);

/* The number of stretches that start at `time` or before. */
uint32_t placement_started(const Placement *placement, double time);

/* Seconds from a span to the nearest stretch; negative where they overlap. */
double placement_distance(const Placement *placement, double start, double end);

/* Walks back through the stretches that end at `time` or later: gives the first of them from
   `place` down, or NOT_FOUND. */
static inline uint32_t placement_open_at(const Placement *placement, uint32_t place, double time) {
    while (place != NOT_FOUND && placement->stretches[place].end < time) {
        place = placement->stretches[place].longer;
    }
    return place;
}

void placement_free(Placement *placement);

#endif
