/* README.txt of a results folder. */
#ifndef ORTHOFOLD_REPORT_TEXT_README_H
#define ORTHOFOLD_REPORT_TEXT_README_H

#include "score/summary.h"

/* `command` is the one that gave the results. */
void add_readme(const Summary *summary, const char *command, Buffer *out);

#endif
