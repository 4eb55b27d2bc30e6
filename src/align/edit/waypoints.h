/* Points through which every cheapest path runs. The first cut of a pair finds some on the way, and
   each later cut then sweeps only the stretch between two of them. */
#pragma once

#include "align/edit/sweep.h"

enum { MAX_SNAPSHOTS = 16 };

/* Places between tokens, and the distance from the start of the pair to there. */
typedef struct {
    const uint32_t *reference, *hypothesis;
    size_t cost;
} Waypoint;

/* Those of one half of a pair. */
typedef struct Waypoints {
    Waypoint items[MAX_SNAPSHOTS];
    size_t count;
} Waypoints;

/* A copy of a band, whose columns count from `origin`. */
typedef struct {
    Band band;
    int64_t origin;
} Snapshot;

/* What a sweep leaves behind. Zero is empty. */
typedef struct {
    ARRAY(Slope) slopes;
    Snapshot snapshots[MAX_SNAPSHOTS];
    size_t count;
    Waypoints waypoints;
} Trail;

/* Plans the snapshots of a sweep that has its bound and is to go down to `row`. False when memory
   runs out. */
bool trail_plan(Trail *trail, const Sweep *sweep, int64_t row);

/* Sweeps as far as the last snapshot. */
void trail_lay(Trail *trail, Sweep *sweep);

/* Finds the waypoints of the paths from the sweep's start to `end`, which is in its last row.
   `distance` is that of the whole pair. The sweep cannot go on afterwards. */
void trail_follow_back(Trail *trail, const Sweep *sweep, BandCell end, size_t distance);

/* The stretch of a piece between the nearest waypoints before and after a place in its hypothesis.
   The piece knows its distance. */
Piece between_waypoints(const Piece *piece, const uint32_t *place);
