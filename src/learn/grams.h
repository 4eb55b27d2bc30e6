/* Counting sequences of pairs, and writing them as a pair model. */
#pragma once

#include "base/buffer.h"
#include "learn/inventory.h"

/* Appends what pair_model_read reads. `base` is the inventory's. False when memory runs out. */
bool grams_write(const Inventory *inventory, const PairModel *base, Buffer *out);
