/* A profile: the reference's steps and the hypothesis's stages, with their tables compiled. Threads
   may share it. */
#ifndef ORTHOFOLD_PROFILE_PROFILE_H
#define ORTHOFOLD_PROFILE_PROFILE_H

#include "base/error.h"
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
    const ProfileFile *files; /* "profile.json" first, then every table and model that it needs */
    size_t file_count;
    const Strings *paths; /* the files that were read from disk */
} ProfileInfo;

/* `name` is a shipped name, with or without a version, or a path. `model` replaces the profile's
   spelling model unless it is NULL. NULL on failure. */
Profile *profile_open(const char *name, const char *model, Error *error);

/* Opens the `files` of another profile, which it copies, and uses nothing else. The result has the
   same hash. `folder` is where they were kept, for messages. */
Profile *profile_open_files(const ProfileFile *files, size_t count, const char *folder,
                            const char *model, Error *error);

void profile_free(Profile *profile);

const ProfileInfo *profile_info(const Profile *profile);

/* Appends the names of the shipped profiles that are made for these two scripts. */
bool profiles_for_scripts(const char *reference_script, const char *hypothesis_script,
                          Strings *names, Error *error);

/* Whether the profile's model was learned from this segment. A short one counts only after the same
   `previous` segment. Both are texts after the profile's reference steps. */
bool profile_model_has_seen(const Profile *profile, Span previous, Span folded);

#endif
