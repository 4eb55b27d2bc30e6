/* Reading one file or one folder, in whatever format it is. */
#pragma once

#include "read/source.h"

/* Reads the file at `source->path` into `source->corpus`, which is empty. `stem` is optional. */
bool read_file(Source *source);

/* As read_file, for the bytes of a file, which it takes over. */
bool read_content(Source *source, Buffer *content);

/* Reads all transcripts below `source->path`, or a Kaldi data folder. */
bool read_folder(Source *source);

/* `names` are those of the folder's files, among which is "text" or "text.gz". */
bool read_kaldi_folder(Source *source, const Strings *names);

enum { ENCODING_NAME_BYTES = 40 };

/* The legacy encoding that an XML declaration names, written to `name`, or NULL. */
const char *declared_encoding(Span bytes, char name[ENCODING_NAME_BYTES]);
