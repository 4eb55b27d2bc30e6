/* Turning a pair model's counts into costs, which are the same on every processor. */
#pragma once

#include "spelling/pair_model.h"

/* What each count of one length of gram gives up to the pairs that were not seen there. */
typedef struct {
    double by_count[DISCOUNT_CLASSES];
} Discounts;

/* The cost of a probability, or of a ratio of two, which is above 0. */
int32_t cost_of(double probability);

/* Fills the costs of a model whose grams are linked. False when memory runs out. */
bool smooth_model(PairModel *model, const Discounts *by_length);
