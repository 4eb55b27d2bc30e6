/* What steers the search: the gain of a pair, and two plain alignments that estimate the rest.
   Their arrays are in the caller's arena, and functions are false when memory runs out. */
#pragma once

#include "align/assign/assign.h"
#include "base/arena.h"

/* What pairing two tokens gains, against deleting the one and inserting the other. The pairing with
   the greatest total gain has the fewest errors. */
typedef int64_t Gain;

#define GAIN_OF_ERROR ((Gain)3 << 32)
#define GAIN_OF_HIT (2 * GAIN_OF_ERROR)

/* These settle ties, and are far below any error: first that the times agree within
 TOLERANCE_SECONDS, then hits, then substitutions of like words and gaps, and last the clock's
 choice among segments. */
enum {
    TIE_FAR = 64,
    TIE_HIT = 48,
    TIE_LETTER = 4,
    TIE_SILENCE = 6,
    TIE_WILDCARD = 3,
    TIE_AWAY = 2
};

/* In sclite a substitution costs 4, and a deletion with an insertion 6. */
static inline Gain substitution_gain(const AssignProblem *problem) {
    return problem->sclite_costs ? GAIN_OF_HIT / 3 : GAIN_OF_ERROR;
}

static inline bool is_same_word(const StreamToken *written, const StreamToken *heard) {
    return written->kind == TOKEN_WORD
               ? written->symbol == heard->symbol
               : written->kind == TOKEN_HASHED && written->hash == heard->hash;
}

/* A word that may as well be in scored time gains only half an error, so that insertions are not
   hidden by giving up the words after them. */
static inline Gain gain_of_wildcard(const AssignProblem *problem, const StreamToken *written,
                                    const StreamToken *heard) {
    double shared = seconds_shared(written->span, heard->span);
    double length = seconds_in(heard->span);
    if (written->segment == NOT_FOUND ? shared < fmin(TOLERANCE_SECONDS, length / 2)
                                      : !time_meets(written->span, heard->span)) {
        return 0;
    }
    return written->kind == TOKEN_SILENCE         ? TIE_SILENCE
           : length - shared <= TOLERANCE_SECONDS ? substitution_gain(problem) - TIE_WILDCARD
                                                  : substitution_gain(problem) / 2;
}

/* 0 for tokens that cannot be paired. */
static inline Gain gain_of_pair(const AssignProblem *problem, const StreamToken *written,
                                const StreamToken *heard) {
    if (written->kind >= TOKEN_WILDCARD) {
        return gain_of_wildcard(problem, written, heard);
    }
    if (!time_within(written->span, heard->span, problem->collar)) {
        return 0;
    }
    Gain ties = (time_within(written->span, heard->span, TOLERANCE_SECONDS) ? 0 : -TIE_FAR) -
                (written->segment == heard->segment ? 0 : TIE_AWAY);
    if (is_same_word(written, heard)) {
        /* Equal hashes may be other words. */
        return GAIN_OF_HIT + TIE_HIT - (written->kind == TOKEN_HASHED) + ties;
    }
    /* Words are alike when over half of their letters are common. */
    Gain common = __builtin_popcountll(written->letters & heard->letters);
    bool alike = 2 * common > __builtin_popcountll(written->letters ^ heard->letters);
    return substitution_gain(problem) + (alike ? TIE_LETTER * (common < 5 ? common : 5) : 0) + ties;
}

/* One alignment of the two sides in their merged orders, with no limit in time. It narrows the
   search, and shows times that do not fit the words. The arrays have an item for each position
   of the hypothesis. */
typedef struct {
    uint32_t *positions; /* where the alignment is in the reference */
    bool *hits;
    bool is_best; /* it is a valid pairing itself, and no other has fewer errors */
} Guide;

bool guide_find(Guide *guide, const AssignProblem *problem, Arena *arena);

/* As assign_tokens describes. Words that are hits in `pairs` too do not count. */
bool count_mistimed(const Guide *guide, const AssignProblem *problem, const TokenPair *pairs,
                    Arena *arena, size_t *mistimed);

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

/* What the rest of one stream of the hypothesis can gain from each point on, if it has the
   reference to itself and that is said in its merged order. Where nothing overlaps, the
   estimate is exact. */
typedef struct {
    LookaheadRow *rows; /* and one for the end */
    Gain *gains;
} Lookahead;

bool lookahead_find(Lookahead *lookahead, const AssignProblem *problem, const TokenStream *stream,
                    const Guide *guide, Arena *arena);

/* With so many tokens passed on each side. It never grows with `written`. */
static inline Gain lookahead_at(const Lookahead *lookahead, size_t heard, uint32_t written) {
    const LookaheadRow *row = &lookahead->rows[heard];
    const Gain *gains = lookahead->gains + row->offset;
    return written > row->last ? gains[row->last - row->first] - GAIN_OF_HIT * (written - row->last)
                               : gains[written > row->first ? written - row->first : 0];
}
