/* One segment's alignment, laid out for a terminal. */
#pragma once

#include "score/scoring.h"

typedef struct {
    size_t width; /* of the window, in columns */
    bool colour;
} AlignmentStyle;

/* `result` has its explanation. A failed allocation is remembered in `out`. */
void describe_alignment(const Scoring *scoring, const System *system, size_t segment,
                        const SegmentResult *result, AlignmentStyle style, Buffer *out);
