/* What the files of a results folder are made from. */
#pragma once

#include "base/stream.h"
#include "score/confusions.h"
#include "score/scoring.h"
#include "score/summary.h"

typedef struct PageSegments PageSegments;
typedef struct Annotations Annotations;

/* Set what the wanted files need of the first two groups, and zero the rest. */
typedef struct {
    const Scoring *scoring;
    const Summary *summary;
    bool exact_csv, with_text;
    const cJSON *json; /* the summary's; the tables that restate it need nothing else */

    /* What the pass that writes segments.csv also gathers: for confusions.csv, for report.html and
       --export, and the rows themselves, so that they can be written again. */
    bool needs_confusions, needs_page, needs_rows;

    Confusions *confusions;
    PageSegments *page;
    Annotations *annotations;
    Stream rows;
} Results;

/* Writes one whole file. The caller flushes the stream. */
typedef bool ReportWriter(Results *results, Stream *stream, Error *error);
