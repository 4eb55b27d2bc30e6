/* The statistics of a summary, for people. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

/* `full` ranks even two systems. */
void describe_comparisons(const Summary *summary, bool full, Document *document);
/* The segments' own rates, and the pooled rates by length and duration. */
void describe_spread(const Summary *summary, Document *document);
