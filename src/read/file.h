/* Reading one file, in whatever format it is. */
#pragma once

#include "read/source.h"

/* Reads the file at `source->path` into `source->corpus`, which is empty. `stem` is optional. */
bool read_file(Source *source);

/* As read_file, for the bytes of a file, which it takes over. */
bool read_content(Source *source, Buffer *content);

enum { ENCODING_NAME_BYTES = 40 };

/* The legacy encoding that an XML declaration names, written to `name`, or NULL. */
const char *declared_encoding(Span bytes, char name[ENCODING_NAME_BYTES]);
