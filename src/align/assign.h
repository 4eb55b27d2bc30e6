/* Sharing the tokens of a hypothesis among the segments of speakers who may talk at once, so that
   the segments' edit distances have the least sum. */
#ifndef ORTHOFOLD_ALIGN_ASSIGN_H
#define ORTHOFOLD_ALIGN_ASSIGN_H

#include "align/assignment.h"

/* Sets, for each heard token, the place that it matches or replaces, or UNPAIRED, or the number of
   places plus the number of its aside. Time and memory grow with the sum of the reaches' sizes.
   False when memory runs out. */
bool assign_tokens(const AssignmentProblem *problem, uint32_t *places);

#endif
