/* A cell that holds a list of texts. */
#pragma once

#include "read/source.h"

/* Points a cell that is a JSON list of strings at those strings in a row. Another list, which
   would be scored as words or dropped as a tag, raises a doubt. */
bool unwrap_text_list(Source *source, size_t line, Span *cell);
