/* Which words and characters were mistaken for which, in the headline's alignments. */
#ifndef ORTHOFOLD_REPORT_CONFUSIONS_H
#define ORTHOFOLD_REPORT_CONFUSIONS_H

#include "report/csv.h"
#include "score/scoring.h"

typedef struct Confusions Confusions;

/* NULL on failure. */
Confusions *confusions_count(const Scoring *scoring, Error *error);
void confusions_free(Confusions *confusions);

/* The whole of confusions.csv. */
bool confusions_write(const Scoring *scoring, const Confusions *confusions, Csv *csv, Error *error);

#endif
