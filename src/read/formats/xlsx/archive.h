/* The parts of a ZIP archive that is in memory. */
#ifndef ORTHOFOLD_READ_FORMATS_XLSX_ARCHIVE_H
#define ORTHOFOLD_READ_FORMATS_XLSX_ARCHIVE_H

#include "read/source.h"

/* Must not move while it is open. */
typedef struct {
    Source *source;
    void *zip;
    size_t at;       /* in the source's bytes */
    size_t expanded; /* by all reads so far */
} Archive;

/* Opens the source's bytes. The caller closes the archive, also after a failure. */
bool archive_open(Archive *archive, Source *source);

/* Replaces `content` by a part, whose name's case does not count. Sets `*found`. */
bool archive_read(Archive *archive, const char *name, Buffer *content, bool *found);

void archive_close(Archive *archive);

#endif
