/* Scoring one hypothesis against one folded reference. A Scorer owns a compiled profile and each
   thread's working memory, and is used again and again. */
#pragma once

#include "attribute/attribution.h"
#include "base/parallel.h"
#include "score/measure.h"
#include "table/conventions.h"

typedef struct {
    /* The reference as it was written, and as ConvertedReference has it. */
    Span source, folded, matching;
    Span hypothesis;                /* as it was given; the data is NULL when it is missing */
    const Conventions *conventions; /* for the hypothesis; may be NULL */
    bool lossy;                     /* the reference may have lost characters */
} SegmentPair;

/* What to fill in a SegmentResult, beyond the texts. */
enum {
    WITH_SPELLING = 1 << 0, /* of `converted` */
    WITH_COUNTS = 1 << 1,
    WITH_PATH = 1 << 2 | WITH_COUNTS,
    WITH_SHARES = 1 << 3 | WITH_PATH,
    WITH_CHAR_SHARES = 1 << 4 | WITH_SHARES, /* not for graphemes */
    WITH_WORDS = 1 << 5,
    WITH_CHARS = 1 << 6,
    /* These two only through scoring_result. */
    WITH_CAUSES = 1 << 7 | WITH_WORDS,
    WITH_EXPLANATION = 1 << 8 | WITH_WORDS
};

typedef struct {
    SegmentPair pair;
    Span untagged; /* the hypothesis that was converted; empty when it is missing */
    uint64_t tags; /* that were dropped from it */
    ConvertedHypothesis converted;
    SegmentCounts counts[MAX_STAGES];
    /* The rest describes the headline. */
    uint8_t flag; /* a Flag; only through scoring_result */
    Path path;    /* of the words */
    bool attributed, chars_attributed;
    Shares shares, char_shares;
    Alignment words;
    Alignment chars; /* all of their errors, but not all of their hits */
    /* A Cause for each item of `words`: CAUSE_NONE for hits and when there is no attribution. The
       errors of each cause number what `shares` says. */
    ARRAY(uint8_t) causes;
    Explanation explanation;
} SegmentResult;

/* One thread's tools. `result` lasts until the workspace is given another text. */
typedef struct {
    _Alignas(CACHE_LINE) const Profile *profile;
    const ProfileInfo *info;
    Counting counting;
    Converter *converter;
    /* An alignment may point into its measurer, so the characters have their own. */
    Measurer *measurer, *char_measurer;
    Attributor attributor;
    SegmentNumbers numbers;
    Path char_path;         /* the headline's, for its characters' shares */
    Alignment number_words; /* in which numbers are looked for, likewise */
    Buffer untagged;
    Symbols readings;
    SegmentResult result;
} Workspace;

/* Zero is empty. Its owner sets `profile` before the first workspace is used. */
typedef struct {
    Profile *profile;
    Counting counting;
    size_t threads;
    Workspace *workspaces; /* for each thread, and then the one of ALL_THREADS */
} Scorer;

/* The worker that spreads one long segment over every thread, while no other is at work. */
#define ALL_THREADS SIZE_MAX

bool scorer_start(Scorer *scorer, Counting counting, size_t threads, Error *error);
/* Frees the working memory, which would remember a failed allocation. */
void scorer_reset(Scorer *scorer);
void scorer_free(Scorer *scorer);
/* `worker` is that of a ParallelTask, or ALL_THREADS. NULL on failure. */
Workspace *scorer_workspace(Scorer *scorer, size_t worker, Error *error);

/* Fills the workspace's result with the texts and with `parts`. An error names no file: the caller
   knows the segment. */
bool workspace_score(Workspace *workspace, SegmentPair pair, unsigned parts, Error *error);
/* Fills the causes and the explanation, if `parts` has them, of a result that has its words, and
   its shares if it is `attributed`. */
bool workspace_explain(Workspace *workspace, unsigned parts, Error *error);
/* What attribution needs of a result that has its path. */
bool workspace_attribution_input(Workspace *workspace, bool with_readings, AttributionInput *input,
                                 Error *error);
