/* Looking at many segments on several threads. */
#ifndef ORTHOFOLD_REPORT_VIEWING_H
#define ORTHOFOLD_REPORT_VIEWING_H

#include "score/view.h"

/* A ParallelTask that is also given its worker's viewer. */
typedef bool ViewingTask(void *context, Viewer *viewer, size_t worker, size_t from, size_t to,
                         Error *error);

/* How many of `count` items a task is given at a time. */
size_t viewing_step(size_t count);

bool view_in_parallel(const Scoring *scoring, size_t count, const char *label, ViewingTask *task,
                      void *context, Error *error);

/* "hit", "substitution", "deletion" and "insertion", by Edit. */
extern const char *const EDIT_NAMES[];

/* A segment's headline word errors, summed over the systems. */
uint64_t segment_word_errors(const Scoring *scoring, size_t segment);

#endif
