/* Names for the files of systems and recordings, which users' own names need not be fit for. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"

/* Appends "subfolder/name" and `ending`, made safe and different from the earlier ones in `taken`,
   also where a file system ignores case. False when memory runs out. */
bool choose_file_name(Dictionary *taken, const char *subfolder, Span name, const char *ending,
                      Buffer *path);
