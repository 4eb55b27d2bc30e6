/* One recording's reference segments, and the place among them of each word of its hypothesis. */
#pragma once

#include "align/assign/time_span.h"
#include "corpus/corpus.h"
#include "text/tokens.h"

/* What decides a word's segment in a join by time. The first two are --time-join's values. */
typedef enum { TIME_JOIN_UNSAID, TIME_JOIN_TEXT, TIME_JOIN_MIDPOINT, TIME_JOIN_SCLITE } TimeJoin;

/* A segment of the reference. */
typedef struct {
    TimeSpan span;
    Span speaker;
    uint32_t row;
    uint32_t words;      /* as written, and later as folded */
    bool scored;         /* it is kept, and is not `absent` */
    bool absent;         /* a partial transcript does not cover it */
    bool unknown_words;  /* it is not scored, and may hold words that the join cannot know */
    uint32_t longer;     /* the nearest earlier segment that ends later, or NOT_FOUND */
    uint32_t latest;     /* of the segments up to this one, that which ends last */
    uint32_t last_taken; /* the utterance that last put a word here, or NOT_FOUND */
    /* Working values of unscored.c and placement_fill_texts. */
    bool covered;     /* a word of the hypothesis is said in its time */
    uint32_t paired;  /* the words that are paired in it */
    uint32_t held;    /* the words that count against its room, if it is not scored */
    size_t text_size; /* with a space after each word */
    char *text_end;
} PlacedSegment;

/* Working values for the time before a segment that no segment covers. */
typedef struct {
    uint32_t words; /* that the search has put in it */
    uint32_t held;  /* those that count against its room, if gaps are ignored */
    bool clear;     /* one of its words is there by its own time, however rough that is */
} PlacedGap;

/* A segment of the hypothesis. */
typedef struct {
    TimeSpan span;
    Span speaker;
} Utterance;

typedef struct {
    Span text;
    TimeSpan span; /* its own, or else its utterance's */
    double time;   /* its middle, or a guess at that */
    uint32_t utterance;
    uint32_t segment; /* first by the clock, and then as it is settled */
    uint32_t gap;     /* the gap that it is in, or NOT_FOUND */
    bool guessed;     /* it shares its span with other words */
    bool silent;      /* conversion leaves nothing of it, as of a mark or a comma */
    bool paired;      /* with a word of its segment */
} PlacedWord;

typedef struct {
    size_t excluded;  /* segments that are left out, and have words */
    size_t gap_words; /* these two are set by placement_fill_texts, and the others by settling */
    size_t untranscribed; /* words that show speech in a gap */
    size_t mistimed;      /* words that show a wrong clock */
} PlacementCounts;

/* Gap n is the time before segment n that no segment covers, and the last gap follows them all.
   Most are empty. Zero is an empty placement. */
typedef struct {
    Span name;
    PlacedSegment *segments; /* by their starts */
    PlacedGap *gaps;         /* one more than the segments */
    uint32_t count;
    ARRAY(Utterance) utterances;
    ARRAY(PlacedWord) words;
    TimeSpan heard; /* from the first word's start to the last one's end */
    TimeJoin rule;
    bool timed;       /* otherwise every time is 0, and words start in the first segment */
    bool whole;       /* both sides keep their order, and time sets no limit */
    bool ignore_gaps; /* words in a gap go nowhere */
    bool nist;        /* a choice in braces stays together */
    PlacementCounts counts;
} Placement;

/* Sets the text of each segment's row to the words that are placed in it. */
bool placement_fill_texts(Placement *placement, const Corpus *reference, Span *texts, Arena *arena,
                          Error *error);

/* Walks back through the segments that touch a span: gives the one before `segment`, or NOT_FOUND.
   Start with NOT_FOUND. */
uint32_t placement_touching(const Placement *placement, TimeSpan span, uint32_t segment);

/* Seconds from a span to the nearest segment; negative where they overlap. */
double placement_distance(const Placement *placement, TimeSpan span);

/* An empty gap does not end after it starts. */
TimeSpan placement_gap(const Placement *placement, uint32_t gap);

/* Sets each word's segment and gap, by its midpoint or by sclite's rule. */
void place_by_clock(Placement *placement);

/* The seconds that no segment covers. */
double gap_seconds(const Placement *placement);

/* Keeps the counts. */
void placement_free(Placement *placement);

/* unscored.c: gaps, segments that are left out, and what a partial transcript does not cover. */

/* Each marks as absent the segments that a partial transcript lacks: by its times, or by the words
   that an alignment of the whole has paired. The second returns whether there were any. */
void mark_uncovered(Placement *placement);
bool mark_unreached(Placement *placement);

/* Sets `untranscribed`, from the words that the search has put in gaps. */
void count_untranscribed(Placement *placement);

/* Moves to a scored neighbour the words that unscored time has no room for. */
void limit_unscored(Placement *placement);

/* settle.c */

/* Both sides of a recording after conversion. The segments' `words` count them. */
typedef struct {
    const Tokens *tokens;        /* of the kept segments, in their order, and of the hypothesis */
    const uint32_t *heard_words; /* for each token of the hypothesis, its word; ascending */
    const Span *hashes;          /* by row: those of the words of a segment that is left out */
    char (*hash)(Span word);
    bool sclite_costs;
    bool partial; /* the hypothesis may cover only some of the segments */
} ConvertedWords;

/* Gives each word its final segment and gap, and may put the words in another order. False when
   memory runs out. */
bool settle_words(Placement *placement, const ConvertedWords *converted);
