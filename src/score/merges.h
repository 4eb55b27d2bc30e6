/* The distinct reference words that the fold makes one, and the hits that rest on that. */
#pragma once

#include "reference/reference.h"
#include "score/measure.h"

typedef struct Merges Merges;

/* One of the spellings that fold to the same word. */
typedef struct {
    Span folded, spelling;
    uint64_t count;
    uint64_t group_count; /* of all the spellings of `folded` */
} MergedSpelling;

typedef struct {
    size_t groups, words;
    /* `words` of them, group by group and the commonest first. NULL when text is withheld. */
    const MergedSpelling *items;
} MergeList;

/* Whether item `index` is the first of its group. */
static inline bool merge_starts_group(const MergeList *list, size_t index) {
    return !index || !span_equal(list->items[index - 1].folded, list->items[index].folded);
}

/* The reference must have its spellings. NULL when memory runs out. */
Merges *merges_find(const Reference *reference);
void merges_free(Merges *merges);

typedef struct {
    Span folded;
    TextPair spellings; /* each side's tokens before the fold */
    const Path *path;
} SpelledPair;

/* Adds the hits whose two words were spelled differently to `*folded_hits`, and those of them whose
   folded word stands for several words of the reference to `*merged_hits`. */
void merges_count_hits(const Merges *merges, SpelledPair pair, uint64_t *folded_hits,
                       uint64_t *merged_hits);

/* It lasts as long as `merges`. */
MergeList merges_list(const Merges *merges);
