/* The result of a scoring, from which every report is made. It borrows from the scoring. A figure
   that is unknown or was not computed is NaN. */
#pragma once

#include "base/warnings.h"
#include "join/joined.h"
#include "reference/reference.h"
#include "score/merges.h"
#include "score/tally.h"
#include "stats/stats.h"

/* The counts of a stage, a group or a transcriber. */
typedef struct {
    const char *name;
    Tally tally;
    bool attributed; /* the tally has its causes */
    Interval intervals[TALLY_RATES];
} Score;

static inline Score score_of(const char *name, Tally tally, bool attributed) {
    return (Score){name, tally, attributed, {NO_INTERVAL, NO_INTERVAL}};
}

static inline double score_rate(const Score *score, size_t rate) {
    return totals_rate(tally_totals(&score->tally, rate));
}

/* The errors of one cause, as a share of the reference's words. */
static inline double score_cause_rate(const Score *score, Cause cause) {
    return score->attributed
               ? ratio(score->tally.causes[cause], totals_reference_size(score->tally.words))
               : (double)NAN;
}

/* One WER and CER less another. */
typedef struct {
    double rates[TALLY_RATES];
    Interval intervals[TALLY_RATES];
} RateChange;

/* What else is said of a stage's words. docs/reference/counting.md defines them. */
typedef enum {
    MEASURE_MER,
    MEASURE_WIL,
    MEASURE_WIP,
    MEASURE_SEGMENT_ERROR_RATE,
    MEASURE_EXACT_MATCH_RATE,
    MEASURE_LENGTH_RATIO,
    MEASURE_COUNT
} Measure;

extern const char *const MEASURE_NAMES[MEASURE_COUNT];

typedef struct {
    Score score;
    double measures[MEASURE_COUNT];
    RateChange change, total_change; /* since the stage before, and since the first */
} StageSummary;

typedef struct {
    size_t count;
    Span *items; /* NULL when they are withheld */
} IdList;

typedef struct {
    Span id;
    const char *file; /* NULL when it is withheld */
    uint32_t line;
    bool identical;
} DroppedRow;

/* How a transcript was read, and what was lost on the way. */
typedef struct {
    const char *reading; /* as in Corpus; NULL when it is withheld */
    DroppedRow *duplicates;
    size_t duplicate_count;
    uint64_t dropped_rows; /* those, and any that were dropped before it was frozen */
    uint64_t tags;
    UnmappedLog unmapped; /* only its entries and total */
} TranscriptSummary;

/* What the reference's steps make of one of its characters, taken alone. */
typedef struct {
    uint32_t codepoint;
    Span folded;
    bool capital;
} FoldedCharacter;

typedef struct {
    bool ignores_case;        /* every capital folds as its small letter does */
    FoldedCharacter *changed; /* the characters that do not stay as they are */
    size_t count;
} FoldSummary;

typedef struct {
    const char *name; /* NULL when it is withheld */
    TranscriptSummary transcript;
    bool frozen;
    Digest hash;
    uint64_t segments, words, chars;
    bool size_varies;       /* with the system, through choices or optional words */
    bool words_are_phrases; /* its script has no spaces, so CER leads */
    double duration;
    uint64_t timed; /* segments with a known duration */
    uint64_t excluded, excluded_by[LEFT_OUT_COUNT];
    IdList too_short, unintelligible;
    const char *markup;  /* "name@version" of the conventions that were applied, or NULL */
    bool markup_on_both; /* or else, as in 1.x, to the reference alone */
    bool has_merges;     /* they were looked for */
    MergeList merges;
} ReferenceSummary;

/* The segments whose size is above one edge, up to another. */
typedef struct {
    double above, up_to; /* the first bin has no `above`, and the last is up to infinity */
    uint64_t segments;
    RateTally tally;
    double mean_wer;
} Bin;

enum { MAX_BINS = 14 };
typedef enum { AXIS_LENGTH, AXIS_DURATION, AXIS_COUNT } AxisKind;

/* How the segments' own rates go with one measure of their size. */
typedef struct {
    bool known;
    uint64_t segments; /* that have a size and a rate */
    Correlation correlations[TALLY_RATES];
    Bin bins[MAX_BINS];
    size_t bin_count;
} Axis;

/* Of the segments' own rates. */
typedef struct {
    double mean, deviation;
    double quartiles[5]; /* from the least to the greatest */
} Spread;

/* Both sides folded as far as one stage, against both as written. */
typedef struct {
    Score score;
    double change, from_agreement, from_size;
} DenominatorRow;

/* What a system's WER would be against a reference in its own script. */
typedef struct {
    bool applies;       /* the two sides have different scripts */
    double low, high;   /* from a lenient and a strict match */
    Estimate measured;  /* by the control, for the whole reference */
    uint64_t segments;  /* of the control, that it was measured on */
    const char *caveat; /* what is wrong with the control, or NULL */
} OwnScript;

typedef struct {
    const char *name;
    TranscriptSummary transcript;
    const char *joined_by;
    const char *time_join; /* NULL unless it was joined by time */
    Gaps gaps;
    IdList missing, extra;
    uint64_t excluded;
    StageSummary stages[MAX_STAGES];
    size_t stage_count;
    size_t rank;               /* by WER, from 1; 0 when there is no WER */
    Tally by_flag[FLAG_COUNT]; /* at the last stage, without causes */

    const char *unattributed;       /* why the headline has no causes, or NULL */
    const char *chars_unattributed; /* and why its character errors have none */
    uint64_t missing_errors, missing_char_errors, cut_segments;
    bool counted_merges;
    uint64_t folded_hits, merged_hits;
    OwnScript own_script;

    Score **groups; /* for each GroupColumn, each of its groups */
    Axis axes[AXIS_COUNT];
    Spread spreads[TALLY_RATES];
    Score on_control;      /* on the control's segments, if there is one */
    Score *by_transcriber; /* for each TranscriberSummary */
    bool has_mr_wer;
    Score mr_wer; /* words only */
    /* With one script on both sides, the first stage looks like the score before any folding, but
       its reference is folded. This is that score. */
    bool has_as_written;
    Score as_written;
    DenominatorRow denominator[MAX_STAGES + 1];
    size_t denominator_count;
} SystemSummary;

/* The last stage. */
static inline const StageSummary *headline_of(const SystemSummary *system) {
    return &system->stages[system->stage_count - 1];
}

/* A column of the reference that segments are grouped by. */
typedef struct {
    const char *name;
    size_t group_count;
    bool asked;       /* for by --by */
    const char *unit; /* what its groups' intervals resample: a column, or NULL for segments */
} GroupColumn;

/* How the intervals were made. There are none when `resamples` is 0. */
typedef struct {
    uint64_t resamples, seed;
    bool bootstrapped; /* or else they are cluster-robust t intervals */
    const char *unit;  /* a column, or NULL for segments */
    uint64_t units;
} IntervalMethod;

static inline const char *unit_name(const char *unit) {
    return unit ? unit : "segment";
}

/* System A less system B, with the paired permutation test. */
typedef struct {
    RateChange difference;
    double wer_a, wer_b;
    double p, p_holm, least_p;
    bool exact;
    uint64_t segments, units;
} PairedTest;

/* In how many groups each system has the lower WER. */
typedef struct {
    uint64_t a, b, ties;
} Wins;

typedef struct {
    const char *a, *b;
    PairedTest all;
    bool has_common;     /* either lacks some segment */
    PairedTest common;   /* on the segments that both have */
    Estimate own_script; /* A's less B's */
    bool has_mapsswe;
    double mapsswe_z, mapsswe_p;
    uint64_t stretches;
    Wins *wins; /* for each GroupColumn */
} Comparison;

typedef struct {
    const char *name;
    Digest hash;
    UnmappedLog unmapped;
} TranscriberSummary;

/* The second transcriber scored against the first. */
typedef struct {
    const char *reference;
    Score score;
} Disagreement;

/* Zero is empty. */
typedef struct {
    const char *signature, *version;
    bool with_text;
    Counting counting;
    ProfileInfo profile;
    FoldSummary fold; /* empty before summary_add_fold */
    ReferenceSummary reference;
    SystemSummary *systems;
    size_t system_count;
    const SystemSummary **ranking; /* those with a WER, the best first */
    size_t ranked_count;
    GroupColumn *columns;
    size_t column_count;
    IntervalMethod intervals;
    Comparison *comparisons;
    size_t comparison_count;
    bool has_control;
    Score control;
    const char *control_fold; /* the profile that `own_script` was measured under, or NULL */
    UnmappedLog control_unmapped;
    /* With other references: the reference itself, and then each of them. */
    TranscriberSummary *transcribers;
    size_t transcriber_count;
    Disagreement *disagreements;
    size_t disagreement_count;
    char **warnings;
    size_t warning_count;
    Arena arena; /* holds every array above */
} Summary;

/* Points `field` at `count` zeroed items in the summary's arena. False when memory runs out. */
#define SUMMARY_ALLOCATE(summary, field, count)                                                    \
    (((field) = arena_allocate(&(summary)->arena, (count) * sizeof *(field))) != NULL)

/* The plain mean of the rates of a column's groups, leaving out those that have none. */
double macro_average(const Summary *summary, const SystemSummary *system, size_t column,
                     size_t rate);

/* Copies a log's entries and their examples, so that the summary may change them. False when
   memory runs out, here and below. */
bool summary_keep_log(Summary *summary, const UnmappedLog *log, UnmappedLog *kept);
bool summarise_transcript(Summary *summary, const Corpus *corpus, uint64_t tags,
                          const UnmappedLog *log, TranscriptSummary *transcript);
/* Also fills the summary's profile. `with_size` counts its words and characters, which a scoring
 * has done already. */
bool summarise_reference(Summary *summary, const Profile *profile, const Reference *reference,
                         bool with_size);

/* Leaves only what may be shown when the corpus may not: numbers, the reference's ids, speakers,
   and the names of systems, stages and characters. */
bool summary_remove_text(Summary *summary);

/* Copies a run's warnings. A summary without text keeps only what may be shared of each. */
bool summary_keep_warnings(Summary *summary, const Warnings *warnings);

void summary_free(Summary *summary);
