/* Counts summed over segments. */
#pragma once

#include "attribute/attribution.h"
#include "score/measure.h"
#include "stats/stats.h"

/* The two rates, wherever an array has one of each. */
enum { RATE_WORDS, RATE_CHARS };
/* "words" and "chars". */
extern const char *const UNIT_NAMES[TALLY_RATES];
/* "wer" and "cer". */
extern const char *const RATE_NAMES[TALLY_RATES];
/* "hit", "substitution", "deletion" and "insertion", by Edit. */
extern const char *const EDIT_NAMES[];

/* The failures that swamp a score: a hypothesis that loops, or is in another script. A segment has
   one flag at most; a loop in another script is a loop. */
typedef enum {
    FLAG_NONE,
    FLAG_LOOP,
    FLAG_SCRIPT,
    FLAG_COUNT,
    /* Mostly wrong, and in the reference's script where the profile converts from another. It
       becomes one of the above when the system's own habit is known. */
    FLAG_UNCONVERTED
} Flag;

/* "loop" and "script"; NULL for FLAG_NONE. */
extern const char *const FLAG_NAMES[FLAG_COUNT];

/* NaN when `whole` is 0. */
static inline double ratio(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : (double)NAN;
}

typedef struct {
    uint64_t hits, substitutions, deletions, insertions;
} Totals;

static inline Totals totals_of(Edits edits) {
    return (Totals){edits.hits, edits.substitutions, edits.deletions, edits.insertions};
}

static inline void totals_add(Totals *totals, Totals more) {
    totals->hits += more.hits;
    totals->substitutions += more.substitutions;
    totals->deletions += more.deletions;
    totals->insertions += more.insertions;
}

static inline uint64_t totals_errors(Totals totals) {
    return totals.substitutions + totals.deletions + totals.insertions;
}

static inline uint64_t totals_reference_size(Totals totals) {
    return totals.hits + totals.substitutions + totals.deletions;
}

static inline double totals_rate(Totals totals) {
    return ratio(totals_errors(totals), totals_reference_size(totals));
}

/* The figures of a Totals, for the outputs that list them all. */
typedef enum {
    TOTAL_SIZE,
    TOTAL_HITS,
    TOTAL_SUBSTITUTIONS,
    TOTAL_DELETIONS,
    TOTAL_INSERTIONS
} TotalFigure;

/* Of the errors, the share of one kind of edit. */
static inline double totals_share(Totals totals, TotalFigure edit) {
    const uint64_t errors[] = {totals.substitutions, totals.deletions, totals.insertions};
    return ratio(errors[edit - TOTAL_SUBSTITUTIONS], totals_errors(totals));
}

/* The counts of some segments at one stage. Zero is empty. */
typedef struct {
    Totals words, chars;
    uint64_t segments, exact; /* `exact` have no word error */
    uint64_t causes[CAUSE_COUNT], char_causes[CAUSE_COUNT];
    bool has_char_causes;
} Tally;

static inline void tally_add(Tally *tally, const SegmentCounts *counts) {
    totals_add(&tally->words, totals_of(counts->words));
    totals_add(&tally->chars, totals_of(counts->chars));
    tally->segments++;
    tally->exact += edits_errors(counts->words) == 0;
}

static inline void tally_add_shares(Tally *tally, const Shares *shares) {
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        tally->causes[cause] += shares->errors[cause];
    }
}

static inline void tally_add_char_shares(Tally *tally, const Shares *shares) {
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        tally->char_causes[cause] += shares->errors[cause];
    }
    tally->has_char_causes = true;
}

/* NaN when the character errors have no causes. */
static inline double tally_char_cause(const Tally *tally, size_t cause) {
    return tally->has_char_causes ? (double)tally->char_causes[cause] : (double)NAN;
}

static inline Totals tally_totals(const Tally *tally, size_t rate) {
    return rate == RATE_WORDS ? tally->words : tally->chars;
}

void tally_merge(Tally *tally, const Tally *more);
