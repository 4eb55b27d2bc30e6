/* Finding segments by id. Ids are in NFC, and what trim_name takes off them does not count. */
#pragma once

#include "base/dictionary.h"
#include "corpus/corpus.h"

/* An empty index with room for the segments, which must not move. False when memory
   runs out. */
bool id_index_start(IdIndex *index, const Segment *segments, size_t count, bool ignore_case);

/* Adds rows from `from` up to `to`, and stops at one whose id is there already. Returns that
   row, which is not added, or `to`. */
size_t id_index_add(IdIndex *index, size_t from, size_t to);

/* The row with that id, or NOT_FOUND. */
uint32_t id_index_find(const IdIndex *index, Span id);

/* As id_index_find for the id of each of `count` segments, but quicker. */
void id_index_find_all(const IdIndex *index, const Segment *segments, size_t count, uint32_t *rows);

void id_index_free(IdIndex *index);
