/* What may be known of a profile from outside. */
#pragma once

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
    /* The conventions that it names in place of the common ones; `name` is NULL if it names none.
     */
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
    bool opens_composed;       /* some table does, as table/composed.h describes */
    const ProfileFile *files;  /* "profile.json" first, then every table and model that it needs */
    size_t file_count;
    const Strings *paths; /* the files that were read from disk */
} ProfileInfo;
