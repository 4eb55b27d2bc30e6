/* What an of_result holds: a row of segments.csv and an alignment, as terminated strings. */
#pragma once

#include "orthofold.h"
#include "report/fields.h"

typedef struct {
    const char *parts[OF_STEP_CAUSE + 1];
} ResultStep;

/* Zero is empty. */
struct of_result {
    SegmentRow row;
    ResultStep *steps;
    size_t step_count;
    Arena arena;
};

/* Replaces its content with copies. `segment` has its causes, or is NULL. */
bool result_fill(of_result *result, const SegmentRow *row, const SegmentResult *segment,
                 Error *error);
void result_free(of_result *result);
