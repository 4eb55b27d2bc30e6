/* One run of a Scorer: a reference, some systems, and the counts of every segment. */
#pragma once

#include "join/join.h"
#include "reference/reference.h"
#include "score/merges.h"
#include "score/scorer.h"
#include "score/settings.h"
#include "score/tally.h"

/* Arrays have an item for each segment of the reference. */
typedef struct {
    char *name;
    Corpus corpus; /* its segments and columns are released after the join */
    Join join;
    SegmentCounts *counts[MAX_STAGES];
    uint32_t *unmapped_counts; /* NULL when the profile does not fold */
    uint8_t *flags;            /* each a Flag */
    UnmappedLog unmapped;
    uint64_t tags;
    size_t missing;
    bool in_other_script; /* at the last stage, than the reference */
    /* The headline's word alignments as Edit bytes. NULL unless systems are compared by tests. */
    Span *word_paths;

    Shares *shares;           /* NULL when there is no attribution */
    const char *unattributed; /* then, why */
    Shares *char_shares;      /* those two for the character errors */
    const char *chars_unattributed;
    /* The least and the most that its WER would be against a reference in its own script. They are
       known when `has_range`: where the two sides have different scripts, and there are shares. */
    bool has_range;
    double own_script_low, own_script_high;
    size_t cut_segments;  /* too long to attribute whole */
    uint64_t folded_hits; /* hits whose words were spelled differently before the fold */
    uint64_t merged_hits; /* hits that rest on a merge of two reference words */
    Arena arena;
} System;

typedef struct {
    System *items;
    size_t count;
} SystemList;

/* The segments that share each value of a reference column. */
typedef struct {
    const char *column;
    Dictionary names;     /* numbered in order of appearance */
    uint32_t *of_segment; /* each segment's number in `names` */
    uint32_t *sorted;     /* the numbers in the order of output: by the names' bytes */
} Grouping;

/* Start from zero and set the first three, which are borrowed. */
typedef struct {
    Settings settings;
    Scorer *scorer;
    const Listener *listener;
    Reference reference;
    char *reference_name; /* among the other transcribers */
    /* One array holds the systems, then the control, then the other transcribers. */
    SystemList systems;
    System *control;           /* a correct transcript, or NULL */
    SystemList others;         /* --also-ref: other transcribers; only read and joined */
    ARRAY(Grouping) groupings; /* one for each of `by` */
    Grouping *unit;            /* NULL when the unit is the segment */
    Merges *merges;            /* NULL when they were not looked for */
} Scoring;

static inline const ProfileInfo *scoring_profile(const Scoring *scoring) {
    return profile_info(scoring->scorer->profile);
}

static inline size_t scoring_headline(const Scoring *scoring) {
    return scoring_profile(scoring)->stage_count - 1;
}

/* The worker for what is done while no other is at work. */
static inline size_t scoring_lone_worker(const Scoring *scoring) {
    return scoring->settings.threads > 1 ? ALL_THREADS : 0;
}

/* The hypothesis as it was given; its data is NULL when it is missing. */
static inline Span system_text(const Scoring *scoring, const System *system, size_t segment) {
    return system->join.texts[reference_row(&scoring->reference, segment)];
}

/* How many items of `systems` are scored: the systems and the control. */
static inline size_t scoring_scored_count(const Scoring *scoring) {
    return scoring->systems.count + (scoring->control != NULL);
}

/* Adds a segment's headline counts, with their causes. */
static inline void tally_add_headline(Tally *tally, const Scoring *scoring, const System *system,
                                      size_t segment) {
    tally_add(tally, &system->counts[scoring_headline(scoring)][segment]);
    if (system->shares) {
        tally_add_shares(tally, &system->shares[segment]);
    }
    if (system->char_shares) {
        tally_add_char_shares(tally, &system->char_shares[segment]);
    }
}

/* Makes that many empty systems, other transcribers and controls. */
bool scoring_allocate(Scoring *scoring, size_t systems, size_t others, bool control, Error *error);
void scoring_free(Scoring *scoring);

/* Fills the groupings and every system's counts. The reference is folded and the systems are joined
   already. */
bool scoring_run(Scoring *scoring, Error *error);
/* After that: refuses a difference of scripts that no named profile accounts for, and offers the
   shipped profiles that fit. */
bool ask_about_scripts(const Scoring *scoring, Error *error);

/* Scores one segment of a system with the workspace of `worker`, whose result lasts until that
   worker's next segment. NULL on failure. */
Workspace *scoring_score(const Scoring *scoring, size_t worker, const System *system,
                         size_t segment, unsigned parts, Error *error);
/* A scoring keeps only counts. This makes the rest of a segment's result again, for the outputs
   that show text. NULL on failure. */
const SegmentResult *scoring_result(const Scoring *scoring, size_t worker, const System *system,
                                    size_t segment, unsigned parts, Error *error);

/* All of a system's segments at one stage; the last has its causes. */
Tally system_tally(const Scoring *scoring, const System *system, size_t stage);

/* A segment's headline word errors, summed over the systems. */
uint64_t segment_word_errors(const Scoring *scoring, size_t segment);

/* Puts the segment's id and place before an error that names no file. Always false. */
bool fail_in_segment(const Scoring *scoring, const System *system, size_t segment, Error *error);

/* Starts the last part of a signature, which names versions. */
#define SIGNATURE_VERSION "|orthofold:"
/* The two parts before it, which say how words were placed by time, if any were. */
#define SIGNATURE_TIME_JOIN "|time-join:"
#define SIGNATURE_GAPS "|gaps:"

/* Appends the line that says whether two scores are comparable. `version` is the program's. */
void add_signature(const Scoring *scoring, const char *version, Buffer *out);

/* recordings.c: finishing a join that needs the converted words. */

/* A control and another transcriber may cover only some of the segments. */
typedef enum { SYSTEM_RECOGNISER, SYSTEM_CONTROL, SYSTEM_TRANSCRIBER } SystemKind;

/* Gives each segment of the join's unsettled recordings its words. The reference is folded. */
bool system_settle(const Scoring *scoring, System *system, SystemKind kind, Error *error);
