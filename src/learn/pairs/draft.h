/* The files of a learned profile: writing them, and opening them without a folder. */
#pragma once

#include "learn/pairs/training.h"
#include "profile/steps.h"

/* The files of the folder, in the order of DRAFT_FILES. */
typedef enum { DRAFT_LETTERS, DRAFT_FOLD, DRAFT_MODEL, DRAFT_PROFILE, DRAFT_FILE_COUNT } DraftFile;

extern const char *const DRAFT_FILES[DRAFT_FILE_COUNT];

/* Start from zero and set the first three. */
typedef struct {
    const char *name;
    const Profile *base; /* whose steps it starts from, or NULL */
    const ParallelText *text;
    const char *markup;  /* how the profile names its conventions, or NULL for the default */
    const Model *origin; /* whose counts it starts from, or NULL */
    int32_t margin;
    bool joins_words;
    HeldOut held_out;
    size_t words;                   /* that it was learned from */
    Digest rules;                   /* the profile_rules_hash of the last profile that was opened */
    Buffer files[DRAFT_FILE_COUNT]; /* the fold is empty when the base has a shipped one */
} Draft;

/* Refuses a base whose steps another profile cannot name. */
bool draft_check_base(const Profile *base, Error *error);
/* The user's own table among the base's steps for the reference, or NULL. It becomes the fold. */
const Table *draft_own_fold(const Profile *base);
/* The origin's pair model, or NULL. */
const PairModel *draft_origin_pairs(const Draft *draft);

/* Each replaces the files and opens them, and gives NULL on failure. */

/* A profile that keeps every letter, and so gives the two sides as they are to be aligned. */
Profile *draft_preparing(Draft *draft, Error *error);
/* The profile that is learned from the segments up to the split `last`. */
Profile *draft_learned(Draft *draft, DataSplit last, Error *error);

/* Rewrites profile.json with the present margin and figures, to name the files of a folder. */
bool draft_finish(Draft *draft, Error *error);
void draft_free(Draft *draft);
