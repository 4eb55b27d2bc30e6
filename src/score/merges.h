/* The distinct reference words that the fold makes one, and the hits that rest on that. */
#ifndef ORTHOFOLD_SCORE_MERGES_H
#define ORTHOFOLD_SCORE_MERGES_H

#include "score/scoring.h"

/* The reference must have its spellings. NULL when memory runs out. */
Merges *merges_find(const Reference *reference);
void merges_free(Merges *merges);

typedef struct {
    Span folded;
    TextPair spellings; /* each side's tokens before the fold */
    const Path *path;
} SpeltAlignment;

/* Adds the hits whose two words were spelt differently to `*folded_hits`, and those of them whose
   folded word stands for several words of the reference to `*merged_hits`. */
void merges_count_hits(const Merges *merges, SpeltAlignment alignment, uint64_t *folded_hits,
                       uint64_t *merged_hits);

/* Adds {"groups", "words", "list"} under the key "merges", or null when `merges` is NULL. */
void merges_to_json(const Merges *merges, JsonBuilder *builder, cJSON *parent);

#endif
