/* Edit distance between integer sequences at unit costs, split into edits as jiwer splits them. */
#ifndef ORTHOFOLD_ALIGN_ALIGN_H
#define ORTHOFOLD_ALIGN_ALIGN_H

#include "base/array.h"

#include <stdint.h>

/* A hit or substitution takes one token from each side, a deletion one from the reference, and an
   insertion one from the hypothesis. */
typedef enum { EDIT_HIT, EDIT_SUBSTITUTION, EDIT_DELETION, EDIT_INSERTION } Edit;

/* Edit values, from the start of both sequences to their end. */
typedef ARRAY(uint8_t) Path;

typedef struct {
    uint32_t hits, substitutions, deletions, insertions;
} Edits;

static inline uint32_t edits_errors(Edits edits) {
    return edits.substitutions + edits.deletions + edits.insertions;
}

static inline uint32_t edits_reference_size(Edits edits) {
    return edits.hits + edits.substitutions + edits.deletions;
}

typedef struct {
    const uint32_t *items;
    size_t count;
} Sequence;

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct Aligner Aligner;

/* NULL when memory runs out. */
Aligner *aligner_new(void);
void aligner_free(Aligner *aligner);

/* Tokens may have any values. Replaces the content of `path` unless that is NULL. False when
   memory runs out. */
bool align_sequences(Aligner *aligner, Sequence reference, Sequence hypothesis, Edits *edits,
                     Path *path);

/* As align_sequences, for tokens that are all below `alphabet`, which spares a pass over them.
   Working memory grows with `alphabet`. */
bool align_symbols(Aligner *aligner, Sequence reference, Sequence hypothesis, size_t alphabet,
                   Edits *edits, Path *path);

/* As aligner_new, for an aligner that spreads a long pair over up to `threads` threads. */
Aligner *aligner_new_threaded(size_t threads);

#endif
