/* Compressed input, and the limit on how far it may expand. */
#pragma once

#include "base/buffer.h"

/* Replaces gzip data by what it expands to. Other content stays as it is. */
bool expand_gzip(Buffer *content, const char *file, Error *error);

/* Refuses compressed data that has grown past the limit. */
bool check_expansion(size_t compressed, size_t expanded, const char *file, Error *error);
