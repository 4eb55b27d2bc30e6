/* A scoring's segments laid out in time: by recording, and there by speaker. */
#pragma once

#include "report/annotation/annotations.h"

typedef struct {
    Span recording, speaker;
    double start, end; /* in seconds; once they are fitted, `end` is the later */
    uint32_t segment;
    uint32_t lane; /* from 0. A speaker's segments that overlap are in different lanes */
} TimedSegment;

/* Sorted by recording, speaker, lane and time. */
typedef struct {
    TimedSegment *items;
    size_t count;
} TimedRun;

/* Fills `*items`, which the caller frees, with every segment, all in one lane. A segment that has
   only a duration is a recording of its own. */
bool timeline_make(const Scoring *scoring, TimedSegment **items, Error *error);

/* How a file keeps time. All is in seconds. */
typedef struct {
    double origin;           /* where in the recording the file's time 0 is */
    double steps_per_second; /* 0 leaves times as they are */
    double first, last;      /* the times that the file covers */
} TimeScale;

/* Takes away only the noise of binary sums. */
#define NANOSECONDS ((TimeScale){0, 1e9, 0, INFINITY})

/* Turns the segments' times into the file's, gives each a length, and sorts them into lanes. */
bool timeline_fit(TimedRun run, TimeScale scale, Error *error);

/* Gives its refusals and warnings before anything is written, so that the results keep them. */
bool timeline_check(const Scoring *scoring, Error *error);

/* Each takes the first of its kind off `*rest`, and is false when none is left. */
bool next_recording(TimedRun *rest, TimedRun *recording);
bool next_lane(TimedRun *rest, TimedRun *lane);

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
 * system. */
size_t tier_count(const Scoring *scoring);
/* Appends a name such as "hyp@A". */
void add_tier_name(const ExportedRecording *exported, size_t tier, const TimedSegment *in_lane,
                   Buffer *out);
/* The data is NULL where the tier has no annotation. */
Span tier_text(const ExportedRecording *exported, size_t tier, size_t segment);
