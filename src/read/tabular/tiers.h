/* Annotations on named tiers, as ELAN and Praat keep them, and choosing among the tiers. */
#pragma once

#include "base/dictionary.h"
#include "read/source.h"

typedef struct {
    Span name;
    size_t filled;       /* annotations with a word */
    size_t merged_words; /* words on rows of an export that were taken to continue an annotation */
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

typedef ARRAY(Annotation) AnnotationList;

/* Start from zero and set `source`. */
typedef struct {
    Source *source;
    Dictionary names;
    ARRAY(Tier) list; /* numbered as `names` */
    AnnotationList annotations;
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

/* Whether both tiers name their participants, and not the same. */
bool have_other_participants(const Tier *a, const Tier *b);

/* Follows a refusal. Offers each chosen tier that has words, or with `all` each that has words and
   holds no ids. */
bool offer_tiers(const Tiers *tiers, bool all);

/* The annotations by tier, recording and start; what has no time comes last. The caller frees the
   array, which is NULL when memory runs out. */
Annotation **tiers_sort(const Tiers *tiers);

/* Orders numbers, with NaN last. */
static inline int compare_numbers(double a, double b) {
    a = isnan(a) ? INFINITY : a;
    b = isnan(b) ? INFINITY : b;
    return (a > b) - (a < b);
}

void tiers_free(Tiers *tiers);

/* Replaces the annotations of each tier of words or morphemes by one for each utterance. An export
   names no parents, so with `infer_parents` the times show them. */
bool tiers_join_words(Tiers *tiers, bool infer_parents);

/* Call it after tiers_choose. Refuses two chosen tiers of the same speech, which would count
   twice. If the options ask for other speakers, marks their tiers of the chosen tiers' kind. */
bool tiers_compare(Tiers *tiers);

/* Chooses the tiers, and adds their annotations to the corpus in time order. */
bool tiers_to_segments(Tiers *tiers);
