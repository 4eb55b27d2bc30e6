/* One segment's hypothesis as a lattice of words, and what each step of attribution lets match. */
#ifndef ORTHOFOLD_ATTRIBUTE_WORD_LATTICE_H
#define ORTHOFOLD_ATTRIBUTE_WORD_LATTICE_H

#include "align/lattice.h"
#include "profile/convert.h"
#include "spelling/judge.h"

enum {
    MAX_RUN_WORDS = 4,  /* on either side of a match that forgives spacing */
    MAX_RUN_TOKENS = 32 /* that the fold's spaces may have cut such a run into */
};

/* Each forgives what the one before does, and more. */
typedef enum { FORGIVE_UNMAPPED, FORGIVE_READING, FORGIVE_SPACING } Forgiveness;

/* A reference text's characters without the spaces. */
typedef struct {
    ARRAY(uint32_t) letters;
    ARRAY(uint32_t) starts; /* of each token in `letters`, and their end */
} ReferenceLetters;

/* A run of symbols between two spaces of any kind. */
typedef struct {
    uint32_t first, end;
    /* The same with the unmapped characters at the word's edge, which became spaces. */
    uint32_t wide_first, wide_end;
    uint64_t from_key, to_key; /* places in the input, the same in both layers */
    uint32_t from, to;         /* nodes */
    bool has_letter;           /* its word has a mapped one */
    bool joins_next;           /* only unmapped characters part it from the next token */
    bool ends_word;            /* the input has white space before the next token */
} LatticeToken;

/* The token that starts at a node. */
typedef struct {
    uint32_t token;
    uint32_t first_letters; /* the letter_bit of each that it may start with; 0 for no token */
} LayerStart;

static inline uint32_t letter_bit(uint32_t letter) {
    return 1U << (letter % 32);
}

/* The headline's tokens against the folded reference, or the readings against the matching form. */
typedef struct {
    Symbols symbols;
    ARRAY(LatticeToken) tokens;
    ARRAY(LayerStart) starts; /* for each node */
    ReferenceLetters reference;
} Layer;

/* Reused from segment to segment. Zero is ready. */
typedef struct {
    Layer headline, readings;
    bool has_readings;
    uint32_t token_count, node_count; /* of the reference, and of the lattice */
    /* For each reference token, where the longest run that starts with it ends. */
    ARRAY(uint32_t) run_ends;
    ARRAY(uint32_t) word_numbers;
    ARRAY(LatticeEdge) edges;
    ARRAY(uint32_t) first_edge;
    Forgiveness forgiveness;
    bool forgave_spacing; /* in this step, some match has needed to */
    ARRAY(uint64_t) sets; /* for matching */
    /* For weighed_match.c. The owner sets `weighing`, whose weights must stay the same. */
    Weighing weighing;
    ARRAY(uint64_t) rule_sets; /* empty until the segment needs them */
    Judge judge;
} WordLattice;

/* `readings` may be NULL. The symbols must last while the lattice is used. `folded` and `matching`
   are as in ConvertedReference. False when memory runs out, here and below. */
bool word_lattice_build(WordLattice *lattice, Span folded, Span matching, Symbols headline,
                        const Symbols *readings);

/* Fills `step` with the edges of one step, and no `matches`. It lasts until the next call. */
bool word_lattice_step(WordLattice *lattice, Forgiveness forgiveness, Lattice *step);

void word_lattice_free(WordLattice *lattice);

#endif
