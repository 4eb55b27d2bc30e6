/* The files of a results folder that follow from a scoring and its summary. */
#pragma once

#include "report/annotation/annotations.h"
#include "report/html/segments.h"
#include "score/confusions.h"
#include "score/summary.h"

#define SUMMARY_FILE "summary.json"
#define SEGMENTS_FILE "segments.csv"
#define README_FILE "README.txt"
#define REFERENCE_FOLDER "reference"

/* Set the first group, and zero the rest. */
typedef struct {
    const Scoring *scoring;
    const Summary *summary;
    bool exact_csv;
    /* What the pass that writes SEGMENTS_FILE gathers: for confusions.csv, for report.html, and the
       rows themselves, so that they can be written again. */
    bool needs_confusions, needs_page, needs_rows;

    Confusions *confusions;
    PageSegments *page;
    Annotations *annotations; /* set by the owner, who frees them, for the pass to fill */
    Stream rows;
} Results;

void results_free(Results *results);

typedef enum {
    REPORT_SUMMARY,  /* every figure */
    REPORT_RESTATED, /* a table made from the stored summary alone */
    REPORT_SEGMENTS, /* a table that needs the segments */
    REPORT_PAGE      /* for people, so its wording is no part of the results */
} ReportKind;

typedef struct {
    const char *name;
    bool (*write)(Results *results, Stream *stream, Error *error);
    ReportKind kind;
    bool has_text; /* a folder without text lacks it */
} Report;

/* In the order in which they must be written. The last entry's name is NULL. */
extern const Report REPORTS[];

/* SEGMENTS_FILE, which needs no summary. */
bool write_segments(Results *results, Stream *stream, Error *error);
