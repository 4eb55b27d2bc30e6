/* The sentences that both the printed summary and report.html show. Each function appends one
   paragraph, or nothing when it does not apply. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

#define NOTE_MISSING "There is no hypothesis, so it is scored as empty."

typedef void SummaryNote(const Summary *summary, Buffer *out);

/* What the intervals resample, and whom they speak for. */
SummaryNote note_intervals;
/* How far to trust the causes. */
SummaryNote note_causes;
SummaryNote note_control;
/* Why CER leads, where it does. */
SummaryNote note_why_cer;
/* What the fold makes one, and how many hits rest on that. */
SummaryNote note_merges;
/* What the first stage is not, where both sides have one script. */
SummaryNote note_as_written;
/* How to read the comparisons, and those on common segments. */
SummaryNote note_comparisons, note_common;
/* How to read the segments' own rates. */
SummaryNote note_spread;

/* How much of a system's WER is the pipeline's, or why that is not known. */
void note_attribution(const SystemSummary *system, Buffer *out);

/* One sentence that defines a cause. */
void note_cause_meaning(Cause cause, Buffer *out);

void document_note(Document *document, SummaryNote *note, const Summary *summary);
