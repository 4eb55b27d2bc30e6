/* Paths, and reading files and folders. */
#pragma once

#include "base/buffer.h"
#include "base/hash.h"
#include "base/strings.h"
#include "os/os.h"

enum { LONGEST_LINE_MEBIBYTES = 64 };

/* Appends the whole file to `content`. The path "-" is standard input. A pipe or a device may never
   end, so there a line is refused as soon as it is too long. */
bool file_read(const char *path, Buffer *content, Error *error);

/* Without holding the file in memory. */
bool file_digest(const char *path, Digest *digest, Error *error);

/* Appends the names in a folder, without "." and "..", and sorts the list by bytes. */
bool folder_list(const char *path, Strings *names, Error *error);

static inline OsStatus path_status(const char *path) {
    return os_status(path, -1);
}

static inline bool path_exists(const char *path) {
    return path_status(path).kind != OS_MISSING;
}

static inline bool path_is_file(const char *path) {
    return path_status(path).kind == OS_FILE;
}

static inline bool path_is_folder(const char *path) {
    return path_status(path).kind == OS_FOLDER;
}

/* Whether both exist and are one file, whatever links lead there. */
bool is_same_file(OsStatus a, OsStatus b);

/* From the root, or from that of a drive, as in C:/data. */
bool path_is_absolute(Span path);
/* Whether a name that came in a file leads only downwards, on any system. */
bool path_stays_inside(Span name);

/* `name` below `folder`; `name` alone if it is absolute or `folder` is empty. The caller frees
   it. NULL when memory runs out. */
char *path_join(Span folder, const char *name);

/* Of "a/b.c.d": "a", "b.c.d", "b.c" and "d". Slashes at the end are ignored, and the folder of a
   bare name is empty. */
Span path_folder(Span path);
Span path_name(Span path);
Span path_stem(Span path);
Span path_extension(Span path);
