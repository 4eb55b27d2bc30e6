/* Splitting a segment's errors between the pipeline and the recogniser, by aligning it again with
   more and more forgiven. Functions that return a bool without asking a question are false when
   memory runs out. */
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

/* A segment's headline errors by cause. */
typedef struct {
    uint32_t errors[CAUSE_COUNT];
} Shares;

enum {
    /* A segment with more reference words, or twice as many hypothesis words, is cut into windows,
       which can only forgive less. */
    EXACT_WORDS = 2000,
    /* Only the characters within so many hits of an error are aligned again, so time is linear. */
    HIT_MARGIN = 3
};

typedef struct {
    Span folded, matching; /* the reference */
    Symbols headline;
    const Symbols *readings; /* NULL when there are none */
    const Path *path;        /* the headline's alignment */
    Weighing weighing;
    SegmentNumbers *numbers; /* NULL when there are none, or no `readings` */
    Symbols lost;            /* the reference, from converter_lost_symbols */
} AttributionInput;

/* Either side of `pair` may be several words. A forgiven pair is a substitution, or a deletion or
   insertion if one side is empty. Hits have CAUSE_NONE, as has everything without attribution. */
typedef struct {
    AlignedPair pair;
    Cause cause;
} ExplainedPair;

/* Its sides spell the folded reference and the headline's hypothesis, and point into them. As many
   pairs have CAUSE_RECOGNITION as the segment has such errors. */
typedef ARRAY(ExplainedPair) Explanation;

typedef ARRAY(uint32_t) Codepoints;

/* Copies of an input without the spaces that are no characters. */
typedef struct {
    Buffer folded, matching;
    ARRAY(Symbol) kept[3];
    Symbols readings;
} GapCloser;

/* Working memory that is reused. Zero is ready. */
typedef struct {
    /* The segment that was started. */
    WordLattice lattice;
    const SegmentNumbers *numbers;
    ARRAY(LatticeWindow) windows; /* more than one when it was cut */
    Lattice step;                 /* the one that was last begun */
    LatticeAligner aligner;
    LatticeTable table;
    const LatticeWindow *tabled; /* the window that the table serves, or NULL */
    LatticePath moves, explained;
    LatticePoints stops;
    ARRAY(uint8_t) marks;
    /* For characters: the reference's two forms, and copies of the input. */
    Codepoints folded, matching, spare;
    LossyTokens lossy;
    GapCloser closer;
    Explanation explanation;
    Buffer substituted_folded, substituted_matching;
} Attributor;

void attributor_free(Attributor *attributor);

/* Whether a segment with this alignment is too long to be attributed exactly. */
bool attribution_cuts(Edits edits);

/* Without readings, numbers or unmapped characters, the only cause but recognition is spacing.
   These two are quick, and false only if it explains none of the errors between the texts. The
   path aligns code points, among them spaces. */
bool spacing_may_explain_words(Span reference, Span hypothesis, uint32_t errors);
bool spacing_may_explain_chars(Span reference, Span hypothesis, const Path *path);

/* Builds the segment's lattice and windows. */
bool attributor_start(Attributor *attributor, const AttributionInput *input);
/* Starts the segment and fills `shares` for its words, and `causes` with a Cause for each step of
   the path unless it is NULL. */
bool attribute(Attributor *attributor, const AttributionInput *input, Shares *shares,
               uint8_t *causes);
/* The errors that a lenient and a strict match leave in the segment that was started, under a
   profile that weighs readings. `*lenient` has the recogniser's errors on entry. */
bool attributor_range(Attributor *attributor, uint32_t *lenient, uint32_t *strict);

typedef struct {
    bool counts_spaces;
    bool characters_are_words; /* as in ProfileInfo */
} CharCounting;

/* As `attribute`, for an input whose path aligns code points. */
bool attribute_characters(Attributor *attributor, const AttributionInput *input,
                          CharCounting counting, Shares *shares);

/* A number in digits and its spoken form have no letters in common, so characters cannot match
   them. The first function points the reference of the segment that was started at a copy, in which
   each number that matches as words is as the hypothesis has it. `words` is the plain alignment.
   The second counts the character errors that the copy ends as those of a reading. */
bool substitute_numbers(Attributor *attributor, const Alignment *words, AttributionInput *input);
void forgive_numbers(Shares *shares, Shares substituted);

/* The plain alignment, with `cause` for each of its errors. */
bool explain_plainly(const Alignment *words, Cause cause, Explanation *explanation);
/* The alignment that explains a segment: what attribution forgives stands together with its cause.
   It leaves `words`, whose edits are the input's path, only where forgiving saves an error. */
bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation);

/* The rest is for the files of this folder. */

typedef struct {
    uint32_t codepoint, errors;
    bool in_reference;
} LostCost;

/* Working memory for find_lost_costs. Zero is ready. */
typedef struct {
    ARRAY(LostCost) costs; /* of the last segment; a character may have several, which add up */
    Attributor whole, part;
    ARRAY(Symbol) symbols;
} LostCoster;

/* What each unmapped character of either side costs: the word errors that stay when every other one
   is forgiven. False when memory runs out. */
bool find_lost_costs(LostCoster *coster, const AttributionInput *input);

/* As `explain`, for the segment that was started. It is quicker, and may also leave the plain
   alignment where that saves nothing. */
bool explain_freely(Attributor *attributor, const Alignment *words, Explanation *explanation);
/* Sets `step`. */
bool attributor_step(Attributor *attributor, Forgiveness forgiveness);
/* Begins a step and aligns one of the windows, as lattice_align does. */
bool attributor_align(Attributor *attributor, const LatticeWindow *window, Forgiveness forgiveness,
                      uint32_t *cost, LatticePath *path);

/* Adds the shares of some errors, given how many are left after each of the three steps. */
static inline void shares_add(Shares *shares, uint32_t errors, uint32_t mapped, uint32_t read,
                              uint32_t spaced) {
    shares->errors[CAUSE_UNMAPPED] += errors - mapped;
    shares->errors[CAUSE_READING] += mapped - read;
    shares->errors[CAUSE_SPACING] += read - spaced;
    shares->errors[CAUSE_RECOGNITION] += spaced;
}

/* The point at which so many tokens of the folded reference and of the headline are used up. */
static inline LatticePoint counted_point(const WordLattice *lattice, size_t tokens, size_t words) {
    return (LatticePoint){lattice_token(lattice, tokens),
                          words ? lattice->headline.tokens.items[words - 1].to : 0};
}
