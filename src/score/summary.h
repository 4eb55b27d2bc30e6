/* The result of a scoring as JSON. Every report is made from it. */
#ifndef ORTHOFOLD_SCORE_SUMMARY_H
#define ORTHOFOLD_SCORE_SUMMARY_H

#include "score/scoring.h"

/* Starts the last part of a signature, which names versions. */
#define SIGNATURE_VERSION "|orthofold:"

/* Fills `summary`, statistics included. `version` is the program's. */
bool summary_fill(const Scoring *scoring, const char *version, cJSON *summary, Error *error);

/* What the parts of a summary share. */

/* The counts of some segments at one stage. Zero is empty. */
typedef struct {
    Totals words, chars;
    size_t segments, exact;
    uint64_t causes[CAUSE_COUNT];
} Tally;

static inline void tally_add(Tally *tally, const SegmentCounts *counts) {
    totals_add(&tally->words, counts->words);
    totals_add(&tally->chars, counts->chars);
    tally->segments++;
    tally->exact += edits_errors(counts->words) == 0;
}

void tally_merge(Tally *tally, const Tally *more);

/* Adds a COUNTS object under `key`. */
void put_totals(JsonBuilder *json, cJSON *parent, const char *key, Totals totals);
/* Adds "segments", "words" and "chars". */
void put_tally(JsonBuilder *json, cJSON *parent, const Tally *tally);
/* Adds "profile". */
void put_profile(JsonBuilder *json, cJSON *parent, const Profile *profile);
/* Adds "reading" and "duplicates". */
void put_reading(JsonBuilder *json, cJSON *parent, const Corpus *corpus);
/* Adds and returns "reference". Its "words" and "chars" are null until put_reference_size counts
 * them. */
cJSON *put_reference(JsonBuilder *json, cJSON *parent, const Reference *reference);
void put_reference_size(JsonBuilder *json, cJSON *object, const Reference *reference);
/* Adds "signature". */
void put_signature(JsonBuilder *json, cJSON *parent, const Scoring *scoring, const char *version);

/* Each fills its part of a summary that has its systems, or sets it to null. */
bool summary_add_others(const Scoring *scoring, JsonBuilder *json, cJSON *summary, Error *error);
bool summary_add_denominator(const Scoring *scoring, JsonBuilder *json, cJSON *summary,
                             Error *error);

/* Leaves only what may be shown when the corpus may not: numbers, ids, speakers, and the names of
   systems, stages and characters. */
void summary_remove_text(JsonBuilder *json, cJSON *summary);

#endif
