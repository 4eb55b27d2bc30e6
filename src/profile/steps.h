/* The inside of a profile. docs/reference/profiles.md describes the file. */
#pragma once

#include "profile/profile.h"
#include "spelling/model.h"
#include "spelling/pairs/weights.h"

typedef enum {
    STEP_NFC,
    STEP_NFKC,
    STEP_NFD,
    STEP_NFKC_LETTERS,
    STEP_LOWER,
    STEP_LOWER_FULL,
    STEP_MATCHING_FORM, /* changes nothing: it marks the place */
    STEP_TABLE,
    STEP_ICU
} StepKind;

typedef struct {
    StepKind kind;
    const char *name; /* the word in the profile, the table's label or the transform's */
    size_t index;     /* into the profile's `tables` or `transforms` */
} Step;

typedef ARRAY(Step) Steps;

/* Indices into the profile's `tables`, the latest profile's first. */
typedef ARRAY(size_t) Fallbacks;

typedef struct {
    const char *hypothesis, *reference; /* either may be NULL */
    const char *result;
    size_t line;
} ProfileExample;

/* What `learn --pairs` recorded. Each text is NULL if it is not known. */
typedef struct {
    const char *origin;      /* the shipped model whose counts it started from */
    const char *letters;     /* the start of the letter table's hash, as it was written */
    const char *measured_on; /* that of the profile_rules_hash under which `held_out` holds */
    uint64_t words;          /* of its pairs */
} LearningRecord;

enum { RECORDED_DIGITS = 16 };

struct Profile {
    ProfileInfo info;
    Loader loader;
    const LoadedFile *source;
    ARRAY(Table *) tables;
    ARRAY(Transform *) transforms;
    Steps reference, stages[MAX_STAGES];
    Steps hypothesis; /* those of all stages */
    Steps readings;   /* from the hypothesis to its matching form */
    Steps learning;   /* from the reference's script to the hypothesis's; empty if there are none */
    size_t numbers;   /* the table that says them, if `info.says_numbers` */
    Fallbacks reference_fallbacks, hypothesis_fallbacks;
    ARRAY(ProfileExample) examples;
    const char *model_reference; /* as a file names it, or NULL */
    const LoadedFile *model_parent;
    size_t model_line;
    Model *model;
    Binding **bindings; /* the model's, for each table that has candidates */
    Weights weights;    /* in their place, if the model was learned from pairs */
    bool joins_words;   /* that model may leave out a space */
    LearningRecord learned;
    Reach reach;
    struct Cache *cache; /* the one part that changes once the profile is open */
    IcuVersion icu_version;
    ARRAY(ProfileFile) files;
};

/* Fills the profile from its `source` and from the profiles that it extends. */
bool profile_parse(Profile *profile, Error *error);

/* Ties the profile's pair model to its letter table, the first of its steps that has counts. */
bool profile_bind_pairs(Profile *profile, Error *error);

/* Refuses a rule of the user's that text reaches on neither side, because earlier steps or passes
   have changed that text, unless it comes out as the rule says all the same. */
bool check_rules_reached(const Profile *profile, Error *error);

/* As profile_check, for a table alone and with each rule's first reading. */
bool table_check(const Table *table, size_t *passed, Error *error);

/* A hash of all that decides a score: the steps, the tables, the model and how it is used. Names
   and descriptions in the profile's own file do not count. */
Digest profile_rules_hash(const Profile *profile);

/* NULL for a step of another kind. */
static inline const Table *step_table(const Profile *profile, const Step *step) {
    return step->kind == STEP_TABLE ? profile->tables.items[step->index] : NULL;
}

static inline bool is_as_recorded(const char *recorded, Digest digest) {
    return span_equal(span_of(recorded), (Span){digest.hex, RECORDED_DIGITS});
}

/* The number of steps before the matching form, which is all of them if none marks it. */
static inline size_t steps_before_matching(const Steps *steps) {
    size_t count = 0;
    while (count < steps->count && steps->items[count].kind != STEP_MATCHING_FORM) {
        count++;
    }
    return count;
}
