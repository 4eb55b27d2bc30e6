/* Turning a text file's bytes into the UTF-8 that the rest of the library relies on. */
#ifndef ORTHOFOLD_TEXT_ENCODING_H
#define ORTHOFOLD_TEXT_ENCODING_H

#include "base/buffer.h"

/* Rewrites `content` as valid UTF-8 with no byte-order mark, no NUL, and LF for every line end.
   UTF-16 is recognised; any other `encoding` must be named, and is NULL otherwise. */
bool decode_text(Buffer *content, const char *encoding, const char *file, Error *error);

/* What decoding learns of the text in passing, which saves its reader a pass. */
typedef struct {
    size_t newlines;
    bool has_quote;
} TextSurvey;

/* As decode_text, and fills `survey`. */
bool decode_and_survey(Buffer *content, const char *encoding, const char *file, TextSurvey *survey,
                       Error *error);

/* The encoding that a byte-order mark or the zeros of UTF-16 show, or NULL. It overrules a named
   one. */
const char *evident_encoding(Span bytes);

/* Reads a file, or standard input for "-", into the empty `content` and decodes it. */
bool read_text_file(const char *path, const char *encoding, Buffer *content, Error *error);

#endif
