/* A results folder: the reports of a scoring, and what an outsider needs to score it again. */
#ifndef ORTHOFOLD_REPORT_RESULTS_H
#define ORTHOFOLD_REPORT_RESULTS_H

#include "reference/checksums.h"
#include "report/confusions.h"

#define SUMMARY_FILE "summary.json"
#define SEGMENTS_FILE "segments.csv"
#define README_FILE "README.txt"
#define REFERENCE_FOLDER "reference"

typedef struct {
    const Scoring *scoring;
    const cJSON *summary; /* without its text already, unless `with_text` */
    bool with_text, exact_csv;
    Confusions *confusions; /* counted on first use; the owner frees it */
} Results;

/* A file that follows from the scoring and its summary alone. */
typedef struct {
    const char *name;
    bool (*write)(Results *results, Stream *stream, Error *error);
    bool has_text; /* a folder without text lacks it */
} Report;

/* The last entry's name is NULL. */
extern const Report REPORTS[];

const Report *report_find(const char *name);

typedef struct {
    const char *folder;
    const cJSON *options; /* those that `verify` needs */
    const char *command;  /* for people */
} ResultsPlace;

/* Writes the folder's files as outputs that are not yet committed. Refuses to replace anything but
   earlier results. Appends the files of earlier results that the new ones lack to `stale`. */
bool results_write(Results *results, ResultsPlace place, Outputs *outputs, Strings *stale,
                   Error *error);

/* Refuses a folder that has anything in it. */
bool results_need_empty_folder(const char *folder, Error *error);

/* Appends the part of README.txt that restates the summary. */
void add_readme_facts(const cJSON *summary, Buffer *out);

bool results_write_readme(const Results *results, ResultsPlace place, Stream *stream, Error *error);

#endif
