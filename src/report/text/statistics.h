/* The statistics of a summary, for people. */
#ifndef ORTHOFOLD_REPORT_STATISTICS_TEXT_H
#define ORTHOFOLD_REPORT_STATISTICS_TEXT_H

#include "base/json.h"
#include "report/text/document.h"

/* A "ci95" array in percent, as "12.34 to 13.56"; empty when it is null. */
Figure as_interval(const cJSON *interval);

/* A paragraph on what the intervals resample and whom they speak for, if there are any. */
void describe_intervals(const cJSON *summary, Document *document);

/* The sections on comparisons between systems and on the segments' own rates. `full` adds what is
   too long for a terminal, such as the bins. */
void describe_statistics(const cJSON *summary, bool full, Document *document);

#endif
