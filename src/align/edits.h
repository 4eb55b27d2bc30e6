/* The steps of an alignment, and their counts. */
#pragma once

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
