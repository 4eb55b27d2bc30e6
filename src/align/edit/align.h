/* Edit distance between integer sequences at unit costs, split into edits as jiwer splits them. */
#pragma once

#include "align/edits.h"
#include "base/span.h"

/* One column of an alignment. A deletion's hypothesis and an insertion's reference are empty, as
   is the other side of an optional word that was skipped, which is a hit on either side. */
typedef struct {
    Edit edit;
    Span reference, hypothesis;
} AlignedPair;

typedef ARRAY(AlignedPair) Alignment;

/* Owns its working memory and reuses it. One thread uses it at a time. */
typedef struct Aligner Aligner;

/* NULL when memory runs out. */
Aligner *aligner_new(void);
/* As aligner_new, for an aligner that spreads a long pair over up to `threads` threads. */
Aligner *aligner_new_threaded(size_t threads);
void aligner_free(Aligner *aligner);

/* Tokens may have any values. Replaces the content of `path` unless that is NULL. False when
   memory runs out. */
bool align_sequences(Aligner *aligner, Sequence reference, Sequence hypothesis, Edits *edits,
                     Path *path);

/* As align_sequences, for tokens that are all below `alphabet`, which spares a pass over them.
   Working memory grows with `alphabet`. */
bool align_symbols(Aligner *aligner, Sequence reference, Sequence hypothesis, size_t alphabet,
                   Edits *edits, Path *path);
