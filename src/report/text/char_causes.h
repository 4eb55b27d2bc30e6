/* What is said of the causes of character errors. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

/* A sentence to follow that on a system's word errors, with a space before it; or nothing. */
void note_char_causes(const SystemSummary *system, Buffer *out);

/* The table, and why a system that has causes for its words is not in it. */
void describe_char_causes(const Summary *summary, Document *document);
