/* confusions.csv. */
#pragma once

#include "report/csv/csv.h"
#include "score/confusions.h"
#include "score/scoring.h"

bool write_confusions_csv(const Scoring *scoring, const Confusions *confusions, Csv *csv,
                          Error *error);
