/* The paragraph of a paper that says how its scores were computed. */
#pragma once

#include "report/text/notes.h"

SummaryNote note_methods;
/* What the fold does to each character of the reference. */
void describe_fold(const ProfileSummary *profile, Document *document);

/* "40 segments, 212 words and 1,103 characters". */
void add_reference_size(const ReferenceSummary *reference, Buffer *out);
/* ", 91.2 s", or nothing when no duration is known. */
void add_reference_duration(const ReferenceSummary *reference, Buffer *out);
