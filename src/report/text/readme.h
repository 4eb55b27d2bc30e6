/* README.txt of a results folder. */
#pragma once

#include "score/summary.h"

/* `command` is the one that gave the results. */
void add_readme(const Summary *summary, const char *command, Buffer *out);
