/* The readings of a text, held as a flat lattice like the pattern `k(|i)rd(u|w)`, whose size
   follows the text's length and not the number of readings. */
#pragma once

#include "table/table.h"

/* Each is false when memory runs out. */

/* Appends one of a choice's readings. */
bool reading_add(const Choice *choice, size_t reading, Characters *out);

/* Replaces `out` with a table's result in which each choice is a group of all its readings, in
   the rule's order. A choice inside an earlier table's group keeps its first reading. */
bool readings_spread(const TableRun *run, Characters *out);

/* Working memory for readings_find. Zero is ready. */
typedef struct {
    ARRAY(uint8_t) taken; /* the result: for each group, the reading that spells the word */
    ARRAY(uint8_t) best;
    ARRAY(size_t) starts;
} ReadingPath;

/* Whether some path through the lattice spells `word`; earlier readings are preferred. Any space
   matches any other. It takes the product of the two lengths, so it is for short texts. */
bool readings_find(CharacterSpan lattice, CharacterSpan word, ReadingPath *path, bool *found);
void reading_path_free(ReadingPath *path);
