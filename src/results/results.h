/* Writing a results folder: the reports of a scoring, and what an outsider needs to score it again.
 */
#pragma once

#include "reference/checksums.h"
#include "report/content.h"

#define SUMMARY_FILE "summary.json"
#define SEGMENTS_FILE "segments.csv"
#define README_FILE "README.txt"
#define REFERENCE_FOLDER "reference"

typedef struct {
    const char *folder;
    const cJSON *options; /* those that `verify` needs */
    const char *command;  /* for people */
} ResultsPlace;

/* Writes the folder's files as outputs that are not yet committed. */
bool results_write(Results *results, ResultsPlace place, Outputs *outputs, Error *error);

void results_free(Results *results);

/* The reports. */

typedef enum {
    REPORT_SUMMARY,  /* every figure */
    REPORT_RESTATED, /* a table made from the stored summary alone */
    REPORT_SEGMENTS, /* a table that needs the segments */
    REPORT_PAGE      /* for people, so its wording is no part of the results */
} ReportKind;

typedef struct {
    const char *name;
    ReportWriter *write;
    ReportKind kind;
    bool has_text; /* a folder without text lacks it */
} Report;

/* In the order in which they must be written. The last entry's name is NULL. */
extern const Report REPORTS[];

/* Writes SEGMENTS_FILE, which needs no summary, and gathers what the results need of the segments.
 */
ReportWriter write_segments;

/* For --export, once the annotations are gathered: writes a file for each recording. */
bool export_write(const Results *results, const char *folder, Outputs *outputs, Error *error);

/* What `score` may replace: its own earlier output, if nothing would be lost or under --replace. */

/* The outputs from number `first` on are the folder of --out. Refuses to lose a file of the user's,
   an edited one, or the results of a system that is not scored. Earlier files that the new results
   lack become obsolete. */
bool replace_results(Outputs *outputs, size_t first, const Scoring *scoring, Error *error);

/* The last output is the table of --csv. Refuses to lose an edited table, and adds a hidden file
   beside it with the hash by which the next run tells. */
bool replace_table(Outputs *outputs, const Settings *settings, Error *error);

/* Refuses a folder that has anything in it, but for what an interrupted run without text left. */
bool results_need_empty_folder(const char *folder, Error *error);

/* Keeping out of published results what belongs to the user's computer, or was not used. */

/* Shortens each path in a message or an option's value to its last part, in place. */
void remove_folders(char *text);

/* Before a scoring is summarised, takes folders out of the reference's columns and options, and
   under --no-text out of its ids. Both are false when memory runs out. */
bool scoring_hide_folders(Scoring *scoring);
/* Takes them out of the names of files, the warnings, and the ids of what was not scored. */
bool summary_hide_folders(Summary *summary);

/* Gives a shallow copy of the reference's corpus a list of its own, for the caller to free, with
   only the columns that the run used. False when memory runs out. */
bool keep_used_columns(const Scoring *scoring, Corpus *copy);
