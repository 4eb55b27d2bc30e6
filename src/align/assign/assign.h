/* Pairing the timed words of a hypothesis with those of a reference, with the fewest errors, where
   segments of either side may overlap.

   A turn is one segment, or one gap between segments. Turns that do not overlap follow each other
   in a stream, so a side has as many streams as it has turns at once, whoever speaks. */
#pragma once

#include "align/assign/time_span.h"
#include "base/hash_table.h"

enum { MAX_STREAMS = 16 };

typedef enum {
    TOKEN_WORD,
    TOKEN_HASHED,   /* a word of a segment that is left out: only its hash is known */
    TOKEN_WILDCARD, /* any word that is said in its time, and that is then not scored */
    TOKEN_SILENCE   /* a gap whose words are insertions after all, so that it only settles ties */
} StreamTokenKind;

typedef struct {
    TimeSpan span;    /* in the reference, its segment's or its gap's; else its word's */
    double time;      /* a guess, by which streams are merged */
    uint64_t letters; /* a bit for each */
    uint32_t symbol;
    uint32_t segment; /* its own, or where the clock puts it; NOT_FOUND for a gap */
    uint32_t source;  /* the number of its word, or of its gap */
    StreamTokenKind kind;
    char hash;
    bool repeats; /* it can be paired any number of times */
    bool glued;   /* it continues the word of the token before, and stays in the same segment */
    /* Set by the functions below. */
    uint32_t turn;           /* the segments of a side are numbered as they are started */
    uint32_t before;         /* its index in the list of that name */
    uint32_t position;       /* in the merged order */
    uint32_t repeats_before; /* in its stream */
} StreamToken;

/* For each stream, the number of its tokens that have been passed. */
typedef struct {
    uint32_t passed[MAX_STREAMS];
} Progress;

typedef struct {
    ARRAY(StreamToken) tokens; /* followed by one whose position is UINT32_MAX */
    TimeSpan span;             /* of its last turn */
    size_t start, size;        /* of that turn, in tokens */
} TokenStream;

/* Zero is empty. A failed allocation is remembered until streams_merge. */
typedef struct {
    bool single; /* everything goes into one stream, whatever its times */
    TokenStream streams[MAX_STREAMS];
    size_t count, current;
    uint32_t turns;
    ARRAY(Progress) before;            /* what the other streams have said before a token */
    ARRAY(const StreamToken *) merged; /* all tokens by their times */
    bool failed;
} Streams;

/* Turns are started in the order of their starts, and each is then given its `tokens`. */
void streams_start_turn(Streams *side, TimeSpan span, size_t tokens);
void streams_add(Streams *side, StreamToken token);

/* Ends the streams and fills `merged`. False when memory has run out. */
bool streams_merge(Streams *side);

void streams_free(Streams *side);

typedef struct {
    Streams reference, hypothesis; /* both merged */
    double collar; /* the most seconds between two tokens that are paired; may be infinite */
    bool sclite_costs;
} AssignProblem;

/* One token of the hypothesis. `written` is NULL for an insertion. */
typedef struct {
    const StreamToken *heard, *written;
} TokenPair;

/* Sets a pair for each token of the hypothesis, in an order in which both sides may have been said.
   `*mistimed` counts the words that would be hits but for their times, or is 0 if chance explains
   them. False when memory runs out. */
bool assign_tokens(const AssignProblem *problem, TokenPair *pairs, size_t *mistimed);
