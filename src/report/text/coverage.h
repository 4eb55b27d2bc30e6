/* What was read, left out and lost, for people. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

/* Why segments were left out, by LeftOut, to follow "excluded": "by --where". */
extern const char *const LEFT_OUT_REASONS[LEFT_OUT_COUNT];

/* A line for the reference and for each system. */
void describe_coverage(const Summary *summary, Document *document);
/* Unless it is `full`, only the commonest few of each side. */
void describe_unmapped(const Summary *summary, bool full, Document *document);
