/* Counting sequences of pairs, and writing them as a pair model. */
#ifndef ORTHOFOLD_LEARN_GRAMS_H
#define ORTHOFOLD_LEARN_GRAMS_H

#include "base/buffer.h"
#include "learn/inventory.h"

/* Appends what pair_model_read reads. `base` is the inventory's. False when memory runs out. */
bool grams_write(const Inventory *inventory, const PairModel *base, Buffer *out);

#endif
