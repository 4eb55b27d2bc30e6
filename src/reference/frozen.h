/* A frozen reference: a folder with the folded reference, its source and its profile. */
#pragma once

#include "reference/checksums.h"
#include "reference/reference.h"

#define FOLDED_FILE "reference.tsv"
#define FORMS_FILE "forms.tsv"
#define SOURCE_FILE "source.tsv"
#define MARKUP_FILE "conventions.markup"
#define PROFILE_FOLDER "profile/"

/* The first columns of SOURCE_FILE; the source's own follow. */
#define SOURCE_HEADER "id\tleft_out\tstart\tend\tduration\ttext"

/* In a field, each of these bytes is written as a backslash and its letter. */
#define ESCAPED_BYTES "\\\t\n\r"
#define ESCAPE_LETTERS "\\tnr"

/* In SOURCE_FILE, the text of a segment that was left out is empty, or this and its word hashes. */
#define HASHES_PREFIX "hashes:"

/* The manifest's "tag_rule" for each TagRule of an earlier format; format 1 has only the last. */
extern const char *const OLD_TAG_RULE_NAMES[TAGS_WHOLE_WORDS + 1];

/* How the files spell each LeftOut and IdKind. */
extern const char *const LEFT_OUT_NAMES[LEFT_OUT_COUNT];
extern const char *const ID_KIND_NAMES[IDS_MADE + 1];

typedef enum { FOLDER_OTHER, FOLDER_FROZEN, FOLDER_RESULTS } FolderKind;

/* Tells by the names in it, so that a damaged folder is refused instead of read as transcripts.
   Anything that is no folder is FOLDER_OTHER. */
bool folder_kind(const char *path, FolderKind *kind, Error *error);

/* The reference must have been folded with its forms, and hashed. */
bool frozen_write(const Reference *reference, const Profile *profile, Outputs *outputs,
                  const char *folder, Error *error);

/* Checks every hash and fills the empty `reference` without folding. Its corpus's `files` name all
   the folder's files. `*profile` becomes the stored profile, with `model` unless that is NULL. The
   caller frees both, also after a failure. `folder` must outlive the reference. */
bool frozen_open(const char *folder, const char *model, Reference *reference, Profile **profile,
                 Error *error);
