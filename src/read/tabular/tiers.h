/* Annotations on named tiers, as ELAN and Praat keep them, and choosing among the tiers. */
#pragma once

#include "base/dictionary.h"
#include "read/source.h"

typedef struct {
    Span name;
    size_t filled; /* annotations with a word */
    size_t mended; /* words on rows of an export that were taken to continue an annotation */
    Span sample;
    bool chosen, holds_ids;
    bool other_speaker; /* it is of the chosen tiers' kind, and is not chosen */
    Span participant;   /* empty if the file gives none */
    /* ELAN's own files give these. In its export, the times may show the first two. */
    bool subdivides;
    uint32_t parent; /* NOT_FOUND for a root */
    Span type;
} Tier;

typedef struct Annotation {
    Entry entry;
    uint32_t tier;
    uint32_t order;
    /* In ELAN's own files, the same for all that refer to one aligned annotation. Otherwise 0. */
    uint32_t family;
    /* For tiers_join_words, once all are added: its parent or NULL, and its order under that. */
    uint32_t place;
    const struct Annotation *parent;
} Annotation;

/* Start from zero and set `source`. */
typedef struct {
    Source *source;
    Dictionary names;
    ARRAY(Tier) list; /* numbered as `names` */
    ARRAY(Annotation) annotations;
    bool are_cut; /* an export evidently cuts annotations into rows */
} Tiers;

/* Finds or adds a tier. The name must last as long as the corpus. */
bool tiers_find(Tiers *tiers, Span name, uint32_t *tier);

/* The tier's name stands for a speaker that is not given. */
bool tiers_annotate(Tiers *tiers, uint32_t tier, Entry entry);

/* Counts an annotation's text in `filled` and `sample`. */
void count_filled_text(Tier *tier, Span text);

/* Adds the tiers' names to the corpus's `reading`. */
bool describe_tiers(Source *source, const Dictionary *names);

/* Marks the tiers that --tier names, or else the only one with words. Otherwise lists them. */
bool tiers_choose(Tiers *tiers);

/* Marks the tiers that a name or a pattern means, as chosen or as holding ids. */
bool tiers_mark(Tiers *tiers, Span name, bool as_ids, bool *found);

/* Whether the annotation has a word and a length. */
bool is_timed_speech(const Entry *entry);

/* Refuses two chosen tiers that annotate the same speech. */
bool refuse_same_speech(const Tiers *tiers, const Tier *first, const Tier *second);

/* The tier at the top of a tier's chain of parents. */
uint32_t tiers_root(const Tiers *tiers, uint32_t tier);

void tiers_free(Tiers *tiers);
