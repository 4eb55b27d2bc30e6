/* The CSV tables of a scoring. Each function writes one whole file. */
#ifndef ORTHOFOLD_REPORT_RESULT_TABLES_H
#define ORTHOFOLD_REPORT_RESULT_TABLES_H

#include "report/csv/csv.h"
#include "score/scoring.h"

/* The columns of counts that every table has, in this order. */
#define COUNT_COLUMNS                                                                              \
    "words,word_hits,word_sub,word_del,word_ins,wer,chars,char_hits,char_sub,char_del,char_ins,"   \
    "cer"
#define CAUSE_COLUMNS "errors_unmapped,errors_reading,errors_spacing,errors_recognition"

/* Without `with_text` the columns ref and hyp are left out. */
bool write_segments_table(const Scoring *scoring, bool with_text, Csv *csv, Error *error);

bool write_systems_table(const cJSON *summary, Csv *csv, Error *error);
bool write_groups_table(const cJSON *summary, Csv *csv, Error *error);
/* Without `with_text` the columns example and example_id are left out. */
bool write_unmapped_table(const cJSON *summary, bool with_text, Csv *csv, Error *error);
bool write_merges_table(const cJSON *summary, Csv *csv, Error *error);

#endif
