/* Writing files whole or not at all, and never over an input. Each file is written under
   a temporary name beside its place; outputs_commit then renames them all. What a killed run
   leaves under such names is removed by the next one that writes there. */
#pragma once

#include "base/hash.h"
#include "base/json.h"
#include "base/stream.h"
#include "base/strings.h"

typedef struct {
    char *path;
    char *temporary; /* NULL once renamed, and for a device or pipe, which is written directly */
    Digest digest;   /* set by outputs_end */
} OutputFile;

/* Start from zero and set `inputs`. Must not move while a file is open. */
typedef struct {
    const Strings *inputs; /* files that must not be replaced; may be NULL */
    ARRAY(OutputFile) files;
    Strings obsolete; /* files to remove once the new ones are in their places */
    Strings made_folders;
    Stream stream;
    Hasher hasher;
    int descriptor;
    bool open;
    int folder_lock;
    bool holds_folder;
} Outputs;

/* Makes the folder if need be, and keeps other runs from writing there until outputs_free. Waits a
   while for one that is at work, and then refuses. */
bool outputs_hold_folder(Outputs *outputs, const char *folder, Error *error);

/* Starts the file `name` below `folder` (NULL for none), making the folders that are missing.
   Without a folder, a symbolic link is followed.
   Returns the stream to write to until outputs_end, or NULL on failure. */
Stream *outputs_begin(Outputs *outputs, const char *folder, const char *name, Error *error);
bool outputs_end(Outputs *outputs, Error *error);

/* A whole file in one call. */
bool outputs_write(Outputs *outputs, const char *folder, const char *name, Span content,
                   Error *error);

bool outputs_write_json(Outputs *outputs, const char *folder, const char *name, const cJSON *value,
                        Error *error);

/* Takes over the files that `other` has ended, as if they had been written here, and frees it. */
bool outputs_adopt(Outputs *outputs, Outputs *other, Error *error);

/* Puts the files in their places in their order, and removes the obsolete ones, with signals held
   back. */
bool outputs_commit(Outputs *outputs, Error *error);

/* Removes whatever was not committed. */
void outputs_free(Outputs *outputs);

/* Refuses a file at `path` that is not empty and whose first line lacks `sign`, which every earlier
   output of that `kind` has. */
bool outputs_may_replace(const char *path, const char *sign, const char *kind, Error *error);

bool outputs_is_input(const Outputs *outputs, const char *path);
