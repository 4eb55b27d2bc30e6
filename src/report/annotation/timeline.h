/* A scoring's segments laid out in time: by recording, and there by speaker. */
#ifndef ORTHOFOLD_REPORT_ANNOTATION_TIMELINE_H
#define ORTHOFOLD_REPORT_ANNOTATION_TIMELINE_H

#include "report/annotation/annotations.h"

typedef struct {
    Span recording, speaker;
    double start, end; /* in seconds; `end` is the later */
    uint32_t segment;
    uint32_t lane; /* from 0. A speaker's segments that overlap are in different lanes */
} TimedSegment;

/* Sorted by recording, speaker, lane and time. */
typedef struct {
    const TimedSegment *items;
    size_t count;
} TimedRun;

/* Fills `*items`, which the caller frees, with every segment. A segment that has only a duration is
   a recording of its own. `whole_milliseconds` rounds the times. */
bool timeline_make(const Scoring *scoring, bool whole_milliseconds, TimedSegment **items,
                   Error *error);

/* Gives its refusals and warnings before anything is written, so that the results keep them. */
bool timeline_check(const Scoring *scoring, Error *error);

/* Each takes the first of its kind off `*rest`, and is false when none is left. */
bool next_recording(TimedRun *rest, TimedRun *recording);
bool next_lane(TimedRun *rest, TimedRun *lane);

/* What one file is made from. */
typedef struct {
    const Scoring *scoring;
    const Annotations *annotations;
    TimedRun recording;
    Span media; /* a URL, or a path from the file's folder that starts with "./"; may be empty */
} ExportedRecording;

/* Every lane has the same tiers, numbered from 0: the reference, its ids, and three for each
 * system. */
size_t tier_count(const Scoring *scoring);
/* Appends a name such as "hyp@A". */
void add_tier_name(const Scoring *scoring, size_t tier, const TimedSegment *in_lane, Buffer *out);
/* The data is NULL where the tier has no annotation. */
Span tier_text(const ExportedRecording *exported, size_t tier, size_t segment);

#endif
