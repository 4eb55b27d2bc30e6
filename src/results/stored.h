/* Opening, verifying and comparing results folders that were written earlier. */
#pragma once

#include "read/tabular/cells.h"
#include "report/fields.h"
#include "report/text/document.h"
#include "results/results.h"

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

/* Refuses a summary that lacks a name or a count, so that none is ever taken for 0. */
bool stored_results_check_summary(const StoredResults *stored, Error *error);
/* Reads a file as it is now into the empty `content`. */
bool stored_results_read(const StoredResults *stored, const char *name, Buffer *content,
                         Error *error);

typedef ARRAY(Span) StoredRow;

/* A CSV table that is read back row by row. Start from zero. */
typedef struct {
    Buffer content;
    const char *name; /* for messages */
    bool exact;       /* no ' was put before formulas */
    Cutter cutter;
    StoredRow header, row; /* their cells last as long as the table */
    size_t line;           /* of `row` */
} StoredRows;

/* Each reads the header: of the folder's segments.csv, or of the bytes that are in `content`. */
bool stored_segments_open(const StoredResults *stored, StoredRows *rows, Error *error);
bool stored_rows_start(StoredRows *rows, Error *error);

static inline bool stored_rows_has_row(const StoredRows *rows) {
    return cutter_has_row(&rows->cutter);
}

/* Refuses a row whose cells are not as many as the header's. */
bool stored_rows_next(StoredRows *rows, Error *error);

/* The current row's cell in a column; its data is NULL when there is no such column. */
Span stored_cell(const StoredRows *rows, Span column);
Span stored_text(const StoredRows *rows, size_t field);
/* NaN unless the cell is a number. */
double stored_number(const StoredRows *rows, size_t field);
void stored_rows_free(StoredRows *rows);

/* Adds what changed from one folder to the other to `result`, and describes it in `document`.
   Checks the hashes of what it reads. */
bool compare_folders(const char *const folders[2], JsonBuilder *json, cJSON *result,
                     Document *document, Error *error);

/* The figures of a folder that came from rules of 1.x, which the program no longer has. Zero is
   none. */
typedef struct {
    bool statistics;  /* they came from any number of units, drawn in the order of the rows */
    double resamples; /* that they had */
    bool causes;      /* a character that the reference lost counted as recognition */
} EarlierRules;

/* Checks every file by its hash, and every figure and CSV table by making it again. `settings` are
   those that the manifest records, and `version` is the program's. The error lists what differs. */
bool verify_results(const StoredResults *stored, const Settings *settings, const char *version,
                    const Listener *listener, Error *error);

/* Which of the folder's figures are only checked against its other figures. */
EarlierRules earlier_rules(const StoredResults *stored);

/* What differs between a folder and what it should hold. Zero is empty. */
typedef struct {
    bool other_version;   /* wrote the folder, so it may lack the fields and columns added since */
    EarlierRules earlier; /* the figures that are not compared with fresh ones */
    Buffer lines;         /* the first few */
    size_t count;
} Differences;

void note_difference(Differences *differences, const char *format, ...) PRINTF_LIKE(2, 3);

/* Equal but for the last digits, or both NaN. */
bool same_number(double a, double b);

/* Completes another version's summary with the fresh fields that it lacks. */
void compare_summaries(cJSON *stored, const cJSON *fresh, Differences *differences);

/* Compares each of the folder's CSV tables of that kind with one made from `fresh`. */
bool compare_tables(const StoredResults *stored, ReportKind kind, Results *fresh,
                    Differences *differences, Error *error);

/* Checks that the counts in segments.csv sum to those of the summary, and its rates follow. */
bool check_sums(const StoredResults *stored, Differences *differences, Error *error);

/* zip.c */

/* Unpacks the folder in a ZIP file beside that file, where its transcripts are no less private. The
   caller removes and frees `*folder` unless it stays NULL, also after a failure. */
bool zip_unpack(const char *path, char **folder, Error *error);
void zip_remove_unpacked(char *path);
