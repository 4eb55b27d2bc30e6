/* Opening a results folder that was written earlier. */
#pragma once

#include "reference/checksums.h"
#include "results/reports.h"
#include "results/stored_rows.h"

typedef struct {
    const char *folder;
    cJSON *manifest, *summary;
    Checksums checksums;
    bool with_text, exact_csv, last_stage;
} StoredResults;

/* Fills the zeroed `stored`, and checks no hash yet. Free it also after a failure. */
bool stored_results_open(const char *folder, StoredResults *stored, Error *error);
void stored_results_free(StoredResults *stored);

/* Refuses the file unless it is listed and unchanged. */
bool stored_results_check(const StoredResults *stored, const char *name, Error *error);

/* Read a file as it is now, into the empty `content` or the zeroed `rows`. */
bool stored_results_read(const StoredResults *stored, const char *name, Buffer *content,
                         Error *error);
bool stored_results_rows(const StoredResults *stored, const char *name, StoredRows *rows,
                         Error *error);
