/* What pairing two tokens gains, against deleting the one and inserting the other. The join with
   the greatest total gain has the fewest errors. */
#pragma once

#include "join/streams.h"

typedef int64_t Gain;

#define GAIN_OF_ERROR ((Gain)3 << 32)
#define GAIN_OF_HIT (2 * GAIN_OF_ERROR)

/* What settles ties, far below any error: first that the times agree, then hits, letters in common
   and gaps, and last the clock's choice among segments. */
enum {
    TIE_FAR = 64,
    TIE_HIT = 48,
    TIE_LETTER = 4,
    TIE_SILENCE = 6,
    TIE_WILDCARD = 3,
    TIE_AWAY = 2
};

typedef struct {
    Streams reference, hypothesis;
    double collar;     /* infinite for no limit */
    Gain substitution; /* GAIN_OF_ERROR at unit costs */
} JoinProblem;

static inline bool is_same_word(const StreamToken *written, const StreamToken *heard) {
    return written->kind == TOKEN_WORD
               ? written->symbol == heard->symbol
               : written->kind == TOKEN_HASHED && written->hash == heard->hash;
}

/* A word that may as well be in scored time gains only half, so that insertions are not hidden by
   giving up the words after them. */
static inline Gain gain_of_wildcard(const JoinProblem *problem, const StreamToken *written,
                                    const StreamToken *heard) {
    double shared = seconds_shared(written->span, heard->span);
    double length = seconds_in(heard->span);
    if (written->segment == UINT32_MAX ? shared < fmin(TOLERANCE_SECONDS, length / 2)
                                       : !time_meets(written->span, heard->span)) {
        return 0;
    }
    return written->kind == TOKEN_SILENCE         ? TIE_SILENCE
           : length - shared <= TOLERANCE_SECONDS ? problem->substitution - TIE_WILDCARD
                                                  : problem->substitution / 2;
}

/* 0 for tokens that cannot be paired. */
static inline Gain gain_of_pair(const JoinProblem *problem, const StreamToken *written,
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
    return problem->substitution + (alike ? TIE_LETTER * (common < 5 ? common : 5) : 0) + ties;
}
