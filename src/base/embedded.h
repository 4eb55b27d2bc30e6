/* The files that the build puts inside the library: everything under tables/ and
   src/report/assets/. tools/embed.sh generates the definitions. */
#pragma once

#include "base/span.h"

typedef struct {
    const char *path; /* from the repository's root */
    Span content;     /* followed by a terminator */
} EmbeddedFile;

/* Sorted by path; the last entry's path is NULL. */
extern const EmbeddedFile embedded_files[];

/* The file's content; its data is NULL when there is no such file. */
static inline Span embedded_find(const char *path) {
    const EmbeddedFile *file = embedded_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->content;
}
