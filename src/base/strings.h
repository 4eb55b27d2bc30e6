/* A list of strings that owns them. */
#pragma once

#include "base/array.h"
#include "base/span.h"

/* Zero is empty. */
typedef ARRAY(char *) Strings;

/* Both are false when memory runs out. The second takes over `text`, which may be the NULL of a
   failed allocation. */
bool strings_add(Strings *strings, Span text);
bool strings_adopt(Strings *strings, char *text);

bool strings_contain(const Strings *strings, Span text);
/* By bytes. */
void strings_sort(Strings *strings);
void strings_free(Strings *strings);
