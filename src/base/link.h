/* How a file in a folder that is being written refers to another file. */
#ifndef ORTHOFOLD_BASE_LINK_H
#define ORTHOFOLD_BASE_LINK_H

#include "base/buffer.h"

/* Escapes every byte but ASCII letters, digits and -._~/ */
void add_url_escaped(Buffer *out, Span text);

/* Appends the path of the file `path` relative to `folder`, which need not exist yet. The file
   keeps its own name even if it is a symbolic link. */
bool add_relative_path(Buffer *out, const char *folder, const char *path, Error *error);
/* The same as a URL. */
bool add_relative_url(Buffer *out, const char *folder, const char *path, Error *error);

#endif
