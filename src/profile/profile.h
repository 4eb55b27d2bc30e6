/* A profile: the reference's steps and the hypothesis's stages, with their tables compiled. Threads
   may share it. */
#pragma once

#include "base/error.h"
#include "profile/info.h"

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
