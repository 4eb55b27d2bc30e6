/* A scoring's segments laid out in time: by recording, and there by speaker. */
#pragma once

#include "score/scoring.h"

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
