/* Splitting a segment's character errors among the same four causes as its word errors. */
#pragma once

#include "attribute/attribution.h"

/* The search leaves out the hits that are further than this from every error. */
enum { HIT_MARGIN = 3 };

typedef ARRAY(uint32_t) CharForm;

/* Working memory that is reused. Zero is ready. */
typedef struct {
    CharForm folded, matching, spare;
    WrittenTokens written;
} CharAttributor;

/* The input's path aligns code points, among them spaces if `counts_spaces`. False when memory
   runs out. */
bool attribute_chars(CharAttributor *attributor, const AttributionInput *input, bool counts_spaces,
                     Shares *shares);

void char_attributor_free(CharAttributor *attributor);
