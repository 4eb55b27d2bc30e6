/* A summary, for people. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

typedef enum {
    SUMMARY_BRIEF, /* one screen */
    SUMMARY_FULL,
    SUMMARY_PAPER /* every table, after a paragraph on the method, and no advice about options */
} SummaryKind;

void describe_summary(const Summary *summary, SummaryKind kind, Document *document);
