/* One scored segment in full. Scoring keeps only counts, so texts and alignments are made again
   for the outputs that show them. */
#ifndef ORTHOFOLD_SCORE_VIEW_H
#define ORTHOFOLD_SCORE_VIEW_H

#include "score/scoring.h"

/* What to fill beyond the texts. */
enum { VIEW_WORDS = 1, VIEW_CAUSES = 2 | VIEW_WORDS, VIEW_CHARS = 4 };

/* Lasts until the viewer's next call. */
typedef struct {
    Span reference; /* folded */
    bool missing;
    ConvertedHypothesis hypothesis;
    Alignment words, chars; /* of the headline */
    /* A Cause for each item of `words`: CAUSE_NONE for hits and when there is no attribution. The
       errors of each cause number what the segment's shares say. */
    const uint8_t *causes;
} SegmentView;

/* One thread uses it at a time. */
typedef struct Viewer Viewer;

/* NULL on failure. */
Viewer *viewer_new(const Scoring *scoring, Error *error);
void viewer_free(Viewer *viewer);

/* NULL on failure. */
const SegmentView *view_segment(Viewer *viewer, const System *system, size_t segment,
                                unsigned parts, Error *error);

#endif
