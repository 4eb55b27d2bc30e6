/* confusions.csv. */
#ifndef ORTHOFOLD_REPORT_CSV_CONFUSIONS_H
#define ORTHOFOLD_REPORT_CSV_CONFUSIONS_H

#include "report/csv/csv.h"
#include "score/confusions.h"
#include "score/scoring.h"

bool write_confusions_csv(const Scoring *scoring, const Confusions *confusions, Csv *csv,
                          Error *error);

#endif
