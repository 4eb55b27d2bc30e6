/* The least number of character errors in a region, under one step of attribution. A region is some
   errors of the plain alignment with the hits around them. */
#pragma once

#include "attribute/word_lattice.h"

enum { MAX_REGION = 400 }; /* characters of the reference */
/* How many characters that are gone count in a row, and so the most that a region holds. */
enum { MOST_GONE = MAX_REGION / 2, REGION_ROOM = MAX_REGION + MOST_GONE };

/* With LOST_LETTER, what a reference has in the place of lost characters. Each may also be nothing.
   The folded text lacks those that are gone, and has a space for the one that cut a word. */
#define GONE_LETTER (LOST_LETTER - 1)
#define GONE_SPACE (LOST_LETTER - 2)
#define LOST_SPACE (LOST_LETTER - 3)

typedef struct {
    const uint32_t *folded, *matching; /* `length` characters each, the same at their spaces */
    size_t length;
    Symbols headline, readings; /* of the whole segment; `readings` may have none */
    size_t first, end;          /* the headline's symbols in the region, which cut no gap */
    bool has_readings, counts_spaces;
    bool lossy; /* the reference may have those four */
} ErrorRegion;

/* What a search met, and so which earlier steps may have another cost. */
typedef struct {
    bool unmapped, reading, spacing;
} Forgiven;

/* Adds to `forgiven`. */
uint32_t char_cost(const ErrorRegion *region, Forgiveness forgiveness, Forgiven *forgiven);
