/* Opening a results folder that was written earlier. */
#ifndef ORTHOFOLD_REPORT_STORED_RESULTS_H
#define ORTHOFOLD_REPORT_STORED_RESULTS_H

#include "results/write.h"
#include "results/stored_rows.h"

typedef struct {
    const char *folder;
    cJSON *manifest, *summary;
    Checksums checksums;
    bool with_text, exact_csv;
} StoredResults;

/* Fills the zeroed `stored`, and checks no hash yet. Free it also after a failure. */
bool stored_results_open(const char *folder, StoredResults *stored, Error *error);
void stored_results_free(StoredResults *stored);

/* Refuses the file unless it is listed and unchanged. */
bool stored_results_check(const StoredResults *stored, const char *name, Error *error);

/* Read a file as it is now, into the empty `content` or the zeroed `table`. */
bool stored_results_read(const StoredResults *stored, const char *name, Buffer *content,
                         Error *error);
bool stored_results_table(const StoredResults *stored, const char *name, StoredTable *table,
                          Error *error);

/* The item of an array whose `key` is `value`, or NULL. */
const cJSON *find_item(const cJSON *array, const char *key, Span value);

#endif
