/* One thread's tools for converting, measuring and attributing the segments of a scoring. */
#ifndef ORTHOFOLD_SCORE_WORKSPACE_H
#define ORTHOFOLD_SCORE_WORKSPACE_H

#include "score/scoring.h"

/* Zero is closed. */
typedef struct {
    const Scoring *scoring;
    Converter *converter;
    Measurer *measurer;
    Attributor attributor;
    Buffer untagged;
    Path path;
    Symbols readings;
    /* Of the last hypothesis that was converted. */
    Span text; /* without its tags, if they are dropped */
    uint64_t tags;
    ConvertedHypothesis converted;
} Workspace;

/* `threads` is how many one long segment may use. Close it also after a failure. */
bool workspace_open(Workspace *workspace, const Scoring *scoring, size_t threads, Error *error);
void workspace_close(Workspace *workspace);

/* Sets `text` and `tags`. */
bool workspace_take(Workspace *workspace, Span text, Error *error);

/* Converts a hypothesis, with its spelling if the scoring attributes. A missing one is empty. */
bool workspace_convert(Workspace *workspace, Span text, Error *error);

/* What attribution needs of the converted hypothesis, whose alignment is in `path`. */
bool workspace_attribution_input(Workspace *workspace, size_t segment, bool with_readings,
                                 AttributionInput *input, Error *error);

/* Puts the segment's id and place before an error that names no file. Always false. */
bool fail_in_segment(const Scoring *scoring, const System *system, size_t segment, Error *error);

#endif
