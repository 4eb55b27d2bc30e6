/* The CSV files that restate a summary. Each function writes one whole file. */
#pragma once

#include "report/csv/csv.h"
#include "score/summary.h"

bool write_systems_csv(const Summary *summary, Csv *csv, Error *error);
bool write_groups_csv(const Summary *summary, Csv *csv, Error *error);
/* A summary without text gives no columns example and example_id. */
bool write_unmapped_csv(const Summary *summary, Csv *csv, Error *error);
bool write_merges_csv(const Summary *summary, Csv *csv, Error *error);
