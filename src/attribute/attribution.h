/* Splitting a segment's word errors between the pipeline and the recogniser, by aligning it again
   with more and more forgiven. */
#pragma once

#include "align/edit/align.h"
#include "attribute/numbers.h"

typedef enum {
    CAUSE_UNMAPPED,
    CAUSE_READING,
    CAUSE_SPACING,
    CAUSE_RECOGNITION,
    CAUSE_COUNT,
    CAUSE_NONE = CAUSE_COUNT
} Cause;

/* "unmapped", "reading", "spacing" and "recognition". */
extern const char *const CAUSE_NAMES[CAUSE_COUNT];

/* A segment's headline word errors by cause. */
typedef struct {
    uint32_t errors[CAUSE_COUNT];
} Shares;

/* A segment with more reference words, or twice as many hypothesis words, is cut into pieces. */
enum { EXACT_WORDS = 2000 };

typedef struct {
    Span folded, matching; /* the reference */
    Symbols headline;
    const Symbols *readings; /* NULL when there are none */
    const Path *path;        /* the headline's alignment */
    Weighing weighing;
    SegmentNumbers *numbers; /* NULL when there are none, or no `readings` */
    Symbols lost;            /* the reference, from converter_lost_symbols */
} AttributionInput;

/* Working memory that is reused. Zero is ready. */
typedef struct {
    WordLattice lattice;
    const SegmentNumbers *numbers; /* the input's */
    LatticeAligner aligner;
    ARRAY(LatticeWindow) windows; /* more than one when the last segment was cut */
    LatticePath moves, explained;
    LatticePoints stops;
    ARRAY(uint8_t) token_marks;
    ARRAY(uint8_t) node_marks;
} Attributor;

/* Whether a segment with this alignment is too long to be attributed exactly. */
bool attribution_cuts(Edits edits);

/* Fills `shares`, and `causes` with a Cause for each step of the path unless it is NULL. False when
   memory runs out, here and below. */
bool attribute(Attributor *attributor, const AttributionInput *input, Shares *shares,
               uint8_t *causes);

/* Builds the segment's lattice and windows, and then one step over them. */
bool attributor_start(Attributor *attributor, const AttributionInput *input);
bool attributor_step(Attributor *attributor, Forgiveness forgiveness, Lattice *step);
/* The errors that such a match leaves in the segment that was started. A strict one needs weights,
   and forgives no spacing. */
bool attributor_count(Attributor *attributor, Strictness strictness, uint32_t *errors);

void attributor_free(Attributor *attributor);
