/* Reading one file, in whatever format it is. */
#ifndef ORTHOFOLD_READ_FILE_H
#define ORTHOFOLD_READ_FILE_H

#include "read/source.h"

/* Reads the file at `source->path` into `source->corpus`, which is empty. `stem` is optional. */
bool read_file(Source *source);

/* As read_file, for the bytes of a file, which it takes over. */
bool read_content(Source *source, Buffer *content);

#endif
