/* The user's own file, and a copy of it that differs only where something is put in. */
#pragma once

#include "base/stream.h"
#include "read/file.h"

typedef struct {
    size_t at, removed; /* in the scanned text */
    size_t from, size;  /* in `added` */
} Splice;

/* Start from zero and set the source's `path` and `error`. It must not move once it has a text. */
typedef struct {
    Source source; /* its `text` is the file's, with a line feed for each carriage return */
    Corpus scratch;
    Buffer text, scanned; /* in UTF-8, with the file's byte-order mark */
    const char *encoding; /* NULL for UTF-8 */
    char declared[ENCODING_NAME_BYTES];
    bool legacy; /* the encoding that it has, or declares, is not one of Unicode's */
    Buffer added;
    ARRAY(Splice) splices;
} Original;

/* Takes a file's bytes as the reader does. `encoding` is --encoding, or NULL. */
bool original_decode(Original *original, Span bytes, const char *encoding);
void original_free(Original *original);

/* The offset in the source's text at which a part of it ends. */
static inline size_t original_after(const Original *original, Span part) {
    return (size_t)(part.data - original->source.text.data) + part.size;
}

/* What is appended to the buffer, until the next call of either, goes in at that offset of the
   source's text, or takes the place of that part. What goes in at one offset keeps its order. */
Buffer *original_insert(Original *original, size_t at);
Buffer *original_replace(Original *original, Span part);

/* Writes the copy, with the file's encoding and line ends. If that is `legacy`, what was put in has
   XML's character references for all but ASCII. */
bool original_write(Original *original, Stream *stream);
