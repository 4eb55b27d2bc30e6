/* Laying a recording out for the search. */
#pragma once

#include "join/gain.h"
#include "join/wording.h"

/* Fills a problem that is zero. False when memory runs out. */
bool problem_lay_out(JoinProblem *problem, const Placement *placement, const Wording *wording);
void problem_free(JoinProblem *problem);
