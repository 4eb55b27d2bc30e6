/* A summary, for people. */
#ifndef ORTHOFOLD_REPORT_TEXT_SUMMARY_H
#define ORTHOFOLD_REPORT_TEXT_SUMMARY_H

#include "report/text/document.h"
#include "score/summary.h"

/* `full` adds what is too long for a terminal. */
void describe_summary(const Summary *summary, bool full, Document *document);

/* "40 segments, 212 words and 1,103 characters". */
void add_reference_size(const ReferenceSummary *reference, Buffer *out);

/* Why segments were left out, by LeftOut, to follow "excluded": "by --where". */
extern const char *const LEFT_OUT_REASONS[LEFT_OUT_IGNORED + 1];

#endif
