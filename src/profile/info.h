/* What may be known of a profile from outside. */
#ifndef ORTHOFOLD_PROFILE_INFO_H
#define ORTHOFOLD_PROFILE_INFO_H

#include "base/hash.h"
#include "base/strings.h"

enum { MAX_STAGES = 8 };

typedef struct Profile Profile;

/* One of the files that make a profile whole, under a name that is safe in a flat folder. */
typedef struct {
    const char *name;
    Span content;
} ProfileFile;

typedef struct {
    const char *id; /* "name@version" */
    const char *description;
    Digest hash;             /* of all of `files` */
    const char *model;       /* "name@version" of the spelling model, or NULL */
    Digest model_hash;       /* set when `model` is */
    const char *icu_version; /* NULL unless a step is an ICU transform */
    /* The scripts that the profile expects, as character_script names them; NULL for any. */
    const char *reference_script, *hypothesis_script;
    const char *stage_names[MAX_STAGES];
    size_t stage_count;
    bool folds;               /* some step does more than NFC */
    bool has_readings;        /* converter_reading_symbols can differ from the last stage */
    bool weighs_readings;     /* a reading counts only if its model finds it plausible */
    const ProfileFile *files; /* "profile.json" first, then every table and model that it needs */
    size_t file_count;
    const Strings *paths; /* the files that were read from disk */
} ProfileInfo;

#endif
