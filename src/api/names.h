/* Naming systems after their files. */
#pragma once

#include "base/error.h"
#include "base/strings.h"

/* Appends a distinct name for each path to the empty `names`: the file's name less its extension,
   grown by its folders while it clashes. False when memory runs out. */
bool name_after_files(const char *const *paths, size_t count, Strings *names);
