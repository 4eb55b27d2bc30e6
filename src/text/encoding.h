/* Turning a text file's bytes into the UTF-8 that the rest of the library relies on. */
#ifndef ORTHOFOLD_TEXT_ENCODING_H
#define ORTHOFOLD_TEXT_ENCODING_H

#include "base/buffer.h"

/* Rewrites `content` as valid UTF-8 with no byte-order mark, no NUL, and LF for every line end.
   UTF-16 is recognised; any other `encoding` must be named, and is NULL otherwise. `listener`,
   which may be NULL, hears when the file overrules the name. */
bool decode_text(Buffer *content, const char *encoding, const char *file, const Listener *listener,
                 Error *error);

/* The encoding that a byte-order mark or the zeros of UTF-16 show, or NULL. It overrules a named
   one. */
const char *evident_encoding(Span bytes);

/* For input that does not need the encoding that was `named`, if one was: warns if the name is
   unknown, or is not the `evident` one. That is NULL for input that is no text file. */
void warn_of_unused_encoding(const char *named, const char *evident, const char *file,
                             const Listener *listener);

/* Reads a file, or standard input for "-", into the empty `content` and decodes it. */
bool read_text_file(const char *path, const char *encoding, Buffer *content,
                    const Listener *listener, Error *error);

/* Whether there are characters past ASCII, and no fewer of them are UTF-8 than are not. */
bool is_mostly_utf8(Span bytes);

#endif
