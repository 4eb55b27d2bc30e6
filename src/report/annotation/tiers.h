/* The tiers that --export adds to a file for ELAN or Praat. */
#pragma once

#include "report/annotation/original.h"
#include "report/annotation/timeline.h"
#include "report/content.h"

/* Annotations keep each segment's transliteration, and its errors in words. Each is NULL, or
   false, when memory runs out. The scoring must outlive them. */
Annotations *annotations_new(const Scoring *scoring);
/* `result` has its explanation. */
bool annotations_add(Annotations *annotations, size_t worker, size_t system, size_t segment,
                     const SegmentResult *result);
void annotations_free(Annotations *annotations);

/* Where a name such as "hyp" is taken, ours is "hyp2", and then "hyp3". The first function gives
   the number of a name that has that stem, which is 1 if it shows none, and 0 for any other name.
   The second appends the name that follows the one numbered `last`. */
#define LARGEST_IN_NAME (UINT64_MAX / 2)
uint64_t number_in_name(Span name, const char *stem);
void add_next_name(const char *stem, uint64_t last, Buffer *out);

enum { TIER_REFERENCE, TIER_ID, TIER_HYPOTHESIS, TIER_TRANSLITERATION, TIER_ERRORS, TIER_KINDS };

/* For each kind of our tiers, the highest number that the user's files have taken. */
typedef struct {
    uint64_t last[TIER_KINDS];
} TierNumbers;

void note_tier_name(TierNumbers *numbers, Span name);

/* What one file is made from. */
typedef struct {
    const Scoring *scoring;
    const Annotations *annotations;
    TimedRun recording;
    TierNumbers numbers;
    Span folder; /* that it goes into */
    Span media;  /* a URL, or a path from that folder that starts with "./"; may be empty */
} ExportedRecording;

/* Every lane has the same tiers, numbered from 0: the reference, its ids, and three for each
   system. */
size_t tier_count(const Scoring *scoring);
/* Appends a name such as "hyp@A". */
void add_tier_name(const ExportedRecording *exported, size_t tier, const TimedSegment *in_lane,
                   Buffer *out);
/* The data is NULL where the tier has no annotation. */
Span tier_text(const ExportedRecording *exported, size_t tier, size_t segment);

/* Each gives note_tier_name the names of the original's tiers. */
bool note_eaf_tiers(Original *original, TierNumbers *numbers);
bool note_textgrid_tiers(Original *original, TierNumbers *numbers);

/* Our tiers take the original's form. An original that has no text becomes a new file: in EAF 3.0,
   or in the long form of a TextGrid. */
bool add_eaf_tiers(const ExportedRecording *exported, Original *original);
bool add_textgrid_tiers(const ExportedRecording *exported, Original *original);
