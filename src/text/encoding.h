/* Turning a text file's bytes into the UTF-8 that the rest of the library relies on. */
#pragma once

#include "base/buffer.h"

#define UTF8_MARK "\xEF\xBB\xBF"

/* Rewrites `content` as valid UTF-8 with no byte-order mark, no NUL, and LF for every line end.
   The encoding is that of the mark, or else `encoding`, or UTF-8 if that is NULL. `listener`,
   which may be NULL, hears when the mark overrules the name. */
bool decode_text(Buffer *content, const char *encoding, const char *file, const Listener *listener,
                 Error *error);

/* The encoding that decode_text reads `bytes` in, or NULL for UTF-8. */
const char *actual_encoding(Span bytes, const char *named);

/* Rewrites `content` in the `wanted` encoding, with its byte-order mark and line ends. */
bool transcode(Buffer *content, const char *encoding, const char *wanted, const char *file,
               Error *error);

/* Follows decode_text's refusal of `bytes`. Offers each usual encoding that decodes them as a value
   of `option`, with a sample of the text that it gives. */
void offer_encodings(Span bytes, const char *option, Error *error);

/* For input that does not need the encoding that was `named`, if one was: warns if the name is
   unknown, or is not the `marked` one. That is NULL for input that is no text file. */
void warn_of_unused_encoding(const char *named, const char *marked, const char *file,
                             const Listener *listener);

/* Reads a file, or standard input for "-", into the empty `content` and decodes it. */
bool read_text_file(const char *path, const char *encoding, Buffer *content,
                    const Listener *listener, Error *error);
