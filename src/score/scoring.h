/* One scoring run: a reference, a profile, some systems, and the counts of every segment. */
#ifndef ORTHOFOLD_SCORE_SCORING_H
#define ORTHOFOLD_SCORE_SCORING_H

#include "join/join.h"
#include "reference/reference.h"
#include "attribute/attribution.h"
#include "score/measure.h"

/* Edits summed over segments. */
typedef struct {
    uint64_t hits, substitutions, deletions, insertions;
} Totals;

static inline void totals_add(Totals *totals, Edits edits) {
    totals->hits += edits.hits;
    totals->substitutions += edits.substitutions;
    totals->deletions += edits.deletions;
    totals->insertions += edits.insertions;
}

static inline uint64_t totals_errors(Totals totals) {
    return totals.substitutions + totals.deletions + totals.insertions;
}

static inline uint64_t totals_reference_size(Totals totals) {
    return totals.hits + totals.substitutions + totals.deletions;
}

/* NaN when `whole` is 0. */
double ratio(uint64_t part, uint64_t whole);

static inline double totals_rate(Totals totals) {
    return ratio(totals_errors(totals), totals_reference_size(totals));
}

/* Arrays have an item for each segment of the reference. */
typedef struct {
    char *name;
    Corpus corpus; /* its segments and columns are released after the join */
    Join join;
    SegmentCounts *counts[MAX_STAGES];
    uint32_t *unmapped_counts; /* NULL when the profile does not fold */
    UnmappedLog unmapped;
    uint64_t tags;
    size_t missing;
    /* The headline's word alignments as Edit bytes. NULL unless systems are compared by tests. */
    Span *word_paths;
    Shares *shares;           /* NULL when there is no attribution */
    const char *unattributed; /* then, why */
    size_t cut_segments;      /* too long to attribute in one piece */
    uint64_t folded_hits;     /* hits whose words were spelt differently before the fold */
    uint64_t merged_hits;     /* hits that rest on a merge of two reference words */
    Arena arena;
} System;

/* The segments that share each value of a reference column. */
typedef struct {
    const char *column;
    Dictionary names;     /* numbered in order of appearance */
    uint32_t *of_segment; /* each segment's number in `names` */
    uint32_t *sorted;     /* the numbers in the order of output: by the names' bytes */
} Grouping;

typedef struct {
    Counting counting;
    bool attribution, by_recording, denominator;
    const char *duplicates; /* which repeated rows of the hypotheses were kept, or NULL */
    size_t threads;         /* at least 1 */
    size_t resamples;
    uint64_t seed;
    const char *unit;     /* the column to resample and permute by; NULL for segments */
    const char *baseline; /* a system's name, or NULL */
    Strings by;           /* the columns to group by; none means the speaker, if there is one */
} ScoreSettings;

typedef struct Merges Merges;

/* Zero is empty. */
typedef struct {
    ScoreSettings settings; /* borrowed */
    const Listener *listener;
    Profile *profile;
    Reference reference;
    char *reference_name; /* among the other transcribers */
    ARRAY(System) systems;
    System *control;           /* a correct transcript, or NULL */
    ARRAY(System) others;      /* --also-ref: other transcribers; only read and joined */
    ARRAY(Grouping) groupings; /* one for each of `by` */
    Grouping *unit;            /* NULL when the unit is the segment */
    Merges *merges;            /* NULL when they were not looked for */
} Scoring;

static inline size_t scoring_headline(const Scoring *scoring) {
    return profile_info(scoring->profile)->stage_count - 1;
}

/* Whether the options ask for attribution and allow it. */
static inline bool scoring_attributes(const Scoring *scoring) {
    return scoring->settings.attribution && !counting_follows_sclite(scoring->settings.counting);
}

/* The hypothesis as it was given; its data is NULL when it is missing. */
static inline Span system_text(const Scoring *scoring, const System *system, size_t segment) {
    return system->join.texts[reference_row(&scoring->reference, segment)];
}

/* Fills the groupings and every system's counts. The systems are joined already. */
bool scoring_run(Scoring *scoring, Error *error);

void scoring_free(Scoring *scoring);

#endif
