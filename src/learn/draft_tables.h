/* Writing a learned profile's two tables for a linguist to read. Each function appends the rules,
   which follow the heading. */
#pragma once

#include "base/buffer.h"
#include "learn/inventory.h"
#include "table/table.h"

void write_letter_table(const Inventory *inventory, const ParallelText *text, Buffer *out);
/* The part of a new fold that must hold while the pairs are aligned too. */
void write_hyphen_rules(const ParallelText *text, Buffer *out);
/* Keeps the letters that the references have: all, or those that the user's table lacks. */
void write_fold_table(const ParallelText *text, const Table *corrected, Buffer *out);
