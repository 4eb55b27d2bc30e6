/* A table, profile, model or markup file opened by name or path, for the command `tables`. */
#pragma once

#include "profile/profile.h"
#include "spelling/model.h"
#include "table/conventions.h"

/* Zero is empty. One of `profile`, `table`, `model` and `conventions` is set. */
typedef struct {
    FileKind kind;
    const char *id, *label;
    Span description;
    const LoadedFile *source;
    Profile *profile;
    Table *table;
    Model *model;
    Conventions *conventions;
    Loader loader;
} Opened;

/* A file's content tells its kind. The caller frees it, also after a failure. */
bool opened_open(const char *reference, Opened *opened, Error *error);
void opened_free(Opened *opened);

/* Runs the examples, and checks a shipped file against the lock file. */
bool opened_check(const Opened *opened, size_t *passed, Error *error);

/* Appends lines that say what it does, with includes and bases resolved and without comments,
   so that two can be compared. */
bool opened_describe(const Opened *opened, Strings *lines, Error *error);
