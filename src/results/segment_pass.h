/* The one pass over the segments that serves every output which shows their text: each is converted
   and aligned once, for segments.csv, the confusions, the page and the exported annotations
   together. */
#pragma once

#include "report/annotation/annotations.h"
#include "report/csv/csv.h"
#include "report/html/segments.h"
#include "score/confusions.h"

/* Each may be NULL. */
typedef struct {
    Csv *rows;
    Confusions *confusions;
    PageSegments *page;
    Annotations *annotations;
} SegmentOutputs;

bool pass_over_segments(const Scoring *scoring, SegmentOutputs outputs, Error *error);
