/* report.html: the results as one page that needs nothing else. */
#pragma once

#include "report/html/segments.h"
#include "score/confusions.h"
#include "score/summary.h"

typedef struct {
    const Scoring *scoring;
    const Summary *summary;
    const Confusions *confusions;
    const PageSegments *segments;
} PageContent;

bool html_write(PageContent content, Stream *stream, Error *error);
