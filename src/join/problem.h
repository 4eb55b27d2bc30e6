/* Laying a recording out for the search. */
#ifndef ORTHOFOLD_JOIN_PROBLEM_H
#define ORTHOFOLD_JOIN_PROBLEM_H

#include "join/gain.h"
#include "join/wording.h"

/* Fills a problem that is zero. False when memory runs out. */
bool problem_lay_out(JoinProblem *problem, const Placement *placement, const Wording *wording);
void problem_free(JoinProblem *problem);

#endif
