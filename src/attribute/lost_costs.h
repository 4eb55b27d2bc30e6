/* What each unmapped character of either side costs: the word errors that stay when every other one
   is forgiven. */
#pragma once

#include "attribute/attribution.h"

typedef struct {
    uint32_t codepoint, errors;
    bool in_reference;
} LostCost;

/* Where a piece of a segment ends. */
typedef struct {
    uint32_t token;        /* of the folded reference */
    size_t written, heard; /* among the symbols of the two sides */
} PieceEnd;

/* Reused from segment to segment. Zero is ready. */
typedef struct {
    ARRAY(LostCost) costs; /* of the last segment; a character may have several, which add up */
    Attributor attributor;
    ARRAY(PieceEnd) ends;
    ARRAY(Symbol) symbols; /* of both sides */
} LostCoster;

/* False when memory runs out. */
bool find_lost_costs(LostCoster *coster, const AttributionInput *input);

void lost_coster_free(LostCoster *coster);
