/* Pairing the tokens of a hypothesis with those of a reference at the greatest gain. */
#pragma once

#include "join/guide.h"

/* Sets a pair for each token of the hypothesis, in an order in which both sides may have been said.
   False when memory runs out. */
bool search_pairs(const JoinProblem *problem, const Guide *guide, TokenPair *pairs);
