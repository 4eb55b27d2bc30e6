/* One segment's alignment, laid out for a terminal. */
#ifndef ORTHOFOLD_REPORT_ALIGNMENT_TEXT_H
#define ORTHOFOLD_REPORT_ALIGNMENT_TEXT_H

#include "score/view.h"

typedef struct {
    size_t width; /* of the window, in columns */
    bool colour;
} AlignmentStyle;

/* `view` has its words and causes. A failed allocation is remembered in `out`. */
void describe_alignment(const Scoring *scoring, const System *system, size_t segment,
                        const SegmentView *view, AlignmentStyle style, Buffer *out);

#endif
