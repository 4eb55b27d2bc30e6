/* The parts of a ZIP archive that is in memory. */
#pragma once

#include "read/formats/xml.h"

/* Must not move while it is open. */
typedef struct {
    Source *source;
    void *zip;
    size_t at;       /* in the source's bytes */
    size_t expanded; /* by all reads so far */
    Buffer part;     /* the one last read */
} Archive;

/* The first name in an archive's directory that starts and ends so, or nothing. */
Span archive_find(Span bytes, const char *start, const char *end);

/* Opens the source's bytes. The caller closes the archive, also after a failure. */
bool archive_open(Archive *archive, Source *source);

/* Walks a part, whose name's case does not count, unless it is absent and not `required`. */
bool archive_walk(Archive *archive, const char *part, bool required, Xml *xml);

/* Counts bytes that the archive stands for, and refuses it once they are past the limit. */
bool archive_expand(Archive *archive, size_t bytes);

void archive_close(Archive *archive);
