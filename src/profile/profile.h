/* A profile: the reference's steps and the hypothesis's stages, with their tables compiled. Threads
   may share it. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"
#include "base/hash.h"
#include "base/strings.h"

enum { MAX_STAGES = 8, MAX_EXPECTED_LETTERS = 16 };

typedef struct Profile Profile;

/* How plausible a spelling must be to count as a reading. */
typedef struct {
    const struct Weights *weights; /* NULL unless the profile weighs readings */
    int32_t margin;                /* the cost by which it may exceed the likeliest spelling */
} Weighing;

/* What `learn --pairs` measured on pairs that it held out. A rate is NaN when it is not known. */
typedef struct {
    uint64_t words;     /* of the held-out reference; 0 when there are no figures that still hold */
    double wer;         /* of the correct transcript */
    double recognition; /* the part of that which is called recognition, of the same words */
    double forgiven;    /* the share of planted one-letter errors that is not */
} HeldOut;

/* One of the files that make a profile whole, under a name that is safe in a flat folder. */
typedef struct {
    const char *name;
    Span content;
} ProfileFile;

typedef struct {
    const char *id; /* "name@version" */
    /* The id for people: with the hash, if a shipped profile has the same id and this is not it. */
    const char *label;
    const char *description;
    Digest hash;             /* of all of `files` */
    const char *model;       /* "name@version" of the spelling model, or NULL */
    Digest model_hash;       /* set when `model` is */
    const char *icu_version; /* NULL unless a step or a table uses ICU's data */
    /* The scripts that the profile expects, as character_script names them; NULL for any. */
    const char *reference_script, *hypothesis_script;
    /* Letters that any long text has, in the hypothesis's writing. */
    uint32_t expected_letters[MAX_EXPECTED_LETTERS];
    size_t expected_letter_count;
    /* The conventions that it names in place of the common ones; `name` is NULL for none. */
    ProfileFile markup;
    bool literal;            /* it asks for no conventions */
    bool angles_are_letters; /* it says that < and > are */
    const char *stage_names[MAX_STAGES];
    size_t stage_count;
    bool folds;           /* some step does more than NFC */
    bool has_readings;    /* converter_reading_symbols can differ from the last stage */
    bool weighs_readings; /* a reading counts only if its model finds it plausible */
    Weighing weighing;
    HeldOut held_out;
    bool says_numbers;         /* a number in digits has its spoken forms as readings */
    bool numbers_as_written;   /* with their signs and points, so that 2.5 is never 25 */
    bool characters_are_words; /* the steps part Han and kana, so a space there is no character */
    bool opens_composed;       /* some table does, as decompose_letters describes */
    const ProfileFile *files;  /* "profile.json" first, then every table and model that it needs */
    size_t file_count;
    const Strings *paths; /* the files that were read from disk */
} ProfileInfo;

/* `name` is a shipped name, with or without a version, or the path of a file or of its folder.
   `model` replaces the profile's spelling model unless it is NULL. NULL on failure. */
Profile *profile_open(const char *name, const char *model, Error *error);

/* Opens the `files` of another profile, which it copies, and uses nothing else. The result has the
   same hash. `folder` is where they were kept, for messages. */
Profile *profile_open_files(const ProfileFile *files, size_t count, const char *folder,
                            const char *model, Error *error);

/* Makes its tables see composed letters whole, as they did for a folder of release 1.0.0. It comes
   before any text is converted. */
void profile_keep_composed(Profile *profile);

/* Whether its id names it among the shipped ones. */
bool profile_is_shipped(const Profile *profile);

void profile_free(Profile *profile);

const ProfileInfo *profile_info(const Profile *profile);
/* Whether every file that it read from disk still has the same text. */
bool profile_is_current(const Profile *profile);

/* Appends the names of the shipped profiles that are made for these two scripts. */
bool profiles_for_scripts(const char *reference_script, const char *hypothesis_script,
                          Strings *names, Error *error);

/* What the model keeps of the text that it learned from, or NULL if there is no model. */
const struct SeenText *profile_seen_text(const Profile *profile);

/* In how many ways a letter and the place after it can be read: the geometric mean over the letters
   that the tables rewrite, each where it has most readings. 1 when there is no choice. */
double profile_looseness(const Profile *profile);

/* Adds to `forms` each way in which a word with digits can be said, in the hypothesis's writing.
   The profile must have `says_numbers`. False when memory runs out. */
bool profile_spoken_forms(const Profile *profile, Span word, Dictionary *forms);

/* Replaces the content of `out` with the text after the longest start of the reference's steps
   that the first `stage_count` stages also take, in the same order. With no stage that is the text
   in NFC. */
bool convert_reference_partly(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                              Error *error);

/* Replaces `out` with what a side's steps make of the letters themselves, without the vowels that
   rules or the model would put between them. It is empty if a step does not map them. */
bool convert_letters(const Profile *profile, bool as_reference, Span letters, Buffer *out,
                     Error *error);

/* Appends indented lines that show what each step does to the text: in the first `stage_count`
   stages, or in the reference's steps when that is 0. */
bool profile_trace(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                   Error *error);

/* Runs the examples of the profile and of its tables. Adds those that pass to `*passed`, and fails
   at the first that does not. */
bool profile_check(const Profile *profile, size_t *passed, Error *error);
