/* From a scoring that has run to its summary. All but `summarise` complete a summary that has its
   systems' counts. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* The intervals, the distributions, the ranking and the comparisons. */
bool statistics_add(const Scoring *scoring, Summary *summary, Error *error);
/* Each system's `axes` and `spreads`, which statistics_add fills with this. */
bool summary_add_distributions(const Scoring *scoring, Summary *summary, Error *error);
void summarise_flags(const Scoring *scoring, const System *system, SystemSummary *about);

/* With several references: each one's score, MR-WER, and how far the transcribers disagree. */
bool summary_add_others(const Scoring *scoring, Summary *summary, Error *error);
/* Each system's `as_written`, and its `denominator` if the settings ask for it. */
bool summary_add_denominator(const Scoring *scoring, Summary *summary, Error *error);

/* What each system would score against a reference in its own script: the range that attribution
   gives, and the figure that a control measures. The summary has its comparisons. */
bool summary_add_own_script(const Scoring *scoring, Summary *summary, Error *error);

/* Whether the reference is mostly in a script without spaces between words, and its folded words
   are whole phrases, so that WER says little. */
bool words_are_phrases(const Reference *reference);

static inline RateTally segment_tally(const SegmentCounts *counts) {
    return (RateTally){{edits_errors(counts->words), edits_errors(counts->chars)},
                       {edits_reference_size(counts->words), edits_reference_size(counts->chars)}};
}

/* summarise.c */

/* Fills the empty `summary`, statistics included. `version` is the program's. The caller frees the
   summary, also after a failure. */
bool summarise(const Scoring *scoring, const char *version, Summary *summary, Error *error);

/* Finds what the fold does to the reference's characters, for a paper's methods. */
bool summary_add_fold(const Scoring *scoring, Summary *summary, Error *error);
