/* Results in words and tables, for people. A function adds nothing where it does not apply. */
#pragma once

#include "report/text/document.h"
#include "score/audits.h"
#include "score/summary.h"

/* What the commands print. */

typedef enum {
    SUMMARY_BRIEF, /* one screen */
    SUMMARY_FULL,
    SUMMARY_PAPER /* every table, after a paragraph on the method, and no advice about options */
} SummaryKind;

void describe_summary(const Summary *summary, SummaryKind kind, Document *document);

void describe_audits(const Audits *audits, const char *profile_id, Document *document);
/* `changes` is the result of `compare`. The hashes are the earlier and the later profile's. */
void describe_changes(const cJSON *changes, const char *const hashes[2], Document *document);

typedef struct {
    size_t width; /* of the window, in columns */
    bool colour;
} AlignmentStyle;

/* Lays out one segment for a terminal. `result` has its explanation. A failed allocation is
   remembered in `out`. */
void describe_alignment(const Scoring *scoring, const System *system, size_t segment,
                        const SegmentResult *result, AlignmentStyle style, Buffer *out);

/* Appends the rules of a fallback table for one side. Returns how many characters it names. */
size_t add_suggested_rules(const Audits *audits, bool for_reference, Buffer *out);

/* README.txt of a results folder. `command` is the one that gave the results. */
void add_readme(const Summary *summary, const char *command, Buffer *out);

/* The sections of a summary, most of which report.html shows too. */

typedef void SummarySection(const Summary *summary, Document *document);

SummarySection describe_methods, describe_stages, describe_edit_shares, describe_word_causes,
    describe_char_causes, describe_control, describe_merges, describe_denominator,
    describe_references, describe_segment_rates;
/* The rates in the systems' own script and their paired differences; and only the differences. */
SummarySection describe_own_script, describe_measured_differences;
/* The pooled rates by length or duration. */
void describe_bins(const Summary *summary, AxisKind kind, Document *document);
/* `full` ranks even two systems. */
void describe_comparisons(const Summary *summary, bool full, Document *document);

/* Unless it is `full`, a long list is cut, and several systems share one table. */
void describe_groups(const Summary *summary, bool full, Document *document);

/* The sentences that several sections or reports share. */

#define NOTE_MISSING "There is no hypothesis, so it is scored as empty."
extern const char *const CAUSE_MEANINGS[CAUSE_COUNT];

/* Appends one paragraph. */
typedef void SummaryNote(const Summary *summary, Buffer *out);

SummaryNote note_intervals;  /* what they resample, and whom they speak for */
SummaryNote note_causes;     /* how far to trust them */
SummaryNote note_held_out;   /* how far to trust a learned profile */
SummaryNote note_why_cer;    /* why CER leads */
SummaryNote note_merges;     /* what the fold makes one, and how many hits rest on that */
SummaryNote note_own_script; /* whether the systems' order is open, and how to narrow the range */
SummaryNote add_own_script_method; /* for the methods paragraph; it starts with a space */
void document_note(Document *document, SummaryNote *note, const Summary *summary);

/* How much of a system's WER is the pipeline's, or why that is not known. */
void note_attribution(const SystemSummary *system, Buffer *out);
/* How many of its segments are flagged, and its WER without them. */
void note_system_flags(const SystemSummary *system, Buffer *out);
/* The range or the measured figure, as sentences that end in a space. */
void add_own_script(const OwnScript *own, Buffer *out);
void add_held_out(const HeldOut *figures, Buffer *out);

/* "40 segments, 212 words and 1,103 characters". */
void add_reference_size(const ReferenceSummary *reference, Buffer *out);
/* ", 91.2 s", or nothing when no duration is known. */
void add_reference_duration(const ReferenceSummary *reference, Buffer *out);
