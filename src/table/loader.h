/* Finding tables, profiles and models: built in, on disk, or stored with a frozen reference. A
   loader remembers each file that it hands out, under a name that does not depend on its place. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"

typedef enum { FILE_PROFILE, FILE_TABLE, FILE_MODEL, FILE_MARKUP, FILE_KIND_COUNT } FileKind;

/* "profile", "table", "model" or "markup". */
const char *file_kind_name(FileKind kind);

typedef struct {
    const char *name;  /* safe in a flat folder */
    const char *place; /* the path, for messages */
    Span content;
    bool on_disk;
    Span shared; /* the content to store, without the folders of the user's computer */
} LoadedFile;

/* Zero is empty. It owns every LoadedFile that it returns. */
typedef struct {
    ARRAY(const LoadedFile *) used;
    ARRAY(LoadedFile) stored; /* when there are any, loader_follow looks nowhere else */
    Strings paths;            /* the files that were read from disk */
    Arena arena;
} Loader;

void loader_free(Loader *loader);

/* Copies a file that was kept under `name` in `folder`. */
bool loader_store(Loader *loader, const char *folder, const char *name, Span content, Error *error);
bool loader_has_stored(const Loader *loader, const char *name);

/* The next three give NULL on failure. */

/* What a user named: a shipped file or a path. It is remembered as `name`. */
const LoadedFile *loader_fetch(Loader *loader, FileKind kind, const char *reference,
                               const char *name, Error *error);
const LoadedFile *loader_fetch_stored(Loader *loader, const char *name, Error *error);
/* What `line` of `parent` names: a shipped file, or a path from the parent's folder. */
const LoadedFile *loader_follow(Loader *loader, FileKind kind, const char *reference,
                                const LoadedFile *parent, size_t line, Error *error);

/* One of the files that are built in. */
typedef struct {
    FileKind kind;
    const char *path;
    Span id, name; /* "ckb@1" and "ckb" */
    uint64_t version;
    Span content;
} Shipped;

/* Steps through them in the order of their paths, from `*cursor` = 0. */
bool shipped_next(size_t *cursor, Shipped *file);
/* By "name@version", or the newest by "name". */
bool shipped_find(const char *reference, Shipped *file);

/* Letters, digits, hyphens and underscores. */
bool is_valid_name(Span name);

/* Checks the name and version that a file gives itself, and returns "name@version", which the
   loader owns. NULL on failure. */
const char *loader_identify(Loader *loader, const LoadedFile *source, Span name, uint64_t version,
                            Error *error);

/* Whether the file is the shipped one of that id, or a copy. A user's file may have the id too. */
bool loader_is_shipped(const LoadedFile *source, const char *id);

/* The id for people, which for such a user's file has the start of `hash`, or of the content's if
   that is NULL. The loader owns it. NULL on failure. */
const char *loader_label(Loader *loader, const LoadedFile *source, const char *id,
                         const Digest *hash, Error *error);

/* Refuses any format number but 1. */
bool check_format(const LoadedFile *source, size_t line, uint64_t format, Error *error);
