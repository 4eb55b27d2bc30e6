/* What an exported file says of each segment beyond the texts that were given. */
#pragma once

#include "score/scoring.h"

typedef struct {
    Span transliteration; /* the hypothesis before the last stage folds it */
    Span errors;          /* such as "le ser → leser (spacing); mal → ∅ (recognition)" */
} SegmentNotes;

typedef struct Annotations Annotations;

/* Each is NULL, or false, when memory runs out. The scoring must outlive them. */
Annotations *annotations_new(const Scoring *scoring);
/* `result` has its explanation. */
bool annotations_add(Annotations *annotations, size_t worker, size_t system, size_t segment,
                     const SegmentResult *result);
void annotations_free(Annotations *annotations);

SegmentNotes annotation_of(const Annotations *annotations, size_t system, size_t segment);
