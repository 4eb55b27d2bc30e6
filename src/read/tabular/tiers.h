/* Annotations on named tiers, as ELAN and Praat keep them, and choosing among the tiers. */
#ifndef ORTHOFOLD_READ_TABULAR_TIERS_H
#define ORTHOFOLD_READ_TABULAR_TIERS_H

#include "base/dictionary.h"
#include "read/source.h"

typedef struct {
    Span name;
    size_t filled; /* annotations with a word */
    Span sample;
    bool chosen;
} Tier;

typedef struct {
    Entry entry;
    uint32_t tier;
    uint32_t order;
} Annotation;

/* Start from zero and set `source`. */
typedef struct {
    Source *source;
    Dictionary names;
    ARRAY(Tier) list; /* numbered as `names` */
    ARRAY(Annotation) annotations;
} Tiers;

/* Finds or adds a tier. The name must last as long as the corpus. */
bool tiers_find(Tiers *tiers, Span name, uint32_t *tier);

/* The tier's name stands for a speaker that is not given. */
bool tiers_annotate(Tiers *tiers, uint32_t tier, Entry entry);

/* Marks the tiers that --tier names, or else the only one with words. Otherwise lists them. */
bool tiers_choose(Tiers *tiers);

/* Chooses, and adds the chosen tiers' annotations to the corpus in time order. */
bool tiers_to_segments(Tiers *tiers);

void tiers_free(Tiers *tiers);

#endif
