/* Writing a learned profile's two tables for a linguist to read. Each function appends the rules,
   which follow the heading. */
#ifndef ORTHOFOLD_LEARN_DRAFT_TABLES_H
#define ORTHOFOLD_LEARN_DRAFT_TABLES_H

#include "base/buffer.h"
#include "learn/inventory.h"

void write_letter_rules(const Inventory *inventory, Buffer *out);
/* Keeps the letters that the references have. */
void write_fold_rules(const ParallelText *text, Buffer *out);

#endif
