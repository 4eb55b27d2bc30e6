/* The statistics of a summary, for people. */
#ifndef ORTHOFOLD_REPORT_TEXT_STATISTICS_H
#define ORTHOFOLD_REPORT_TEXT_STATISTICS_H

#include "report/text/document.h"
#include "score/summary.h"

/* The sections on comparisons between systems and on the segments' own rates. `full` adds what is
   too long for a terminal, such as the bins. */
void describe_statistics(const Summary *summary, bool full, Document *document);

#endif
