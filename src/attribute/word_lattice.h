/* One segment's hypothesis as a lattice of words, and what each step of attribution lets match. */
#pragma once

#include "align/lattice/lattice.h"
#include "attribute/lost_reference.h"
#include "profile/convert.h"
#include "spelling/judge.h"

enum {
    MAX_RUN_WORDS = 4,  /* on either side of a match that forgives spacing */
    MAX_RUN_TOKENS = 32 /* that the fold's spaces may have cut such a run into */
};

/* Each forgives what the one before does, and more. */
typedef enum { FORGIVE_UNMAPPED, FORGIVE_READING, FORGIVE_SPACING } Forgiveness;

/* How readily two words match. The causes use the first, and the ends of the range the others. */
typedef enum {
    MATCH_USUAL,
    MATCH_LENIENT, /* also a plausible spelling of a word that the pairs spelt otherwise */
    MATCH_STRICT   /* only a listed or a very likely spelling, even if another is a hit */
} Strictness;

/* A reference text's characters without the spaces, among them LOST_LETTER. */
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

/* `folded` and `matching` are as in ConvertedReference, and `lost` is from converter_lost_symbols.
 */
typedef struct {
    Span folded, matching;
    Symbols lost;
} ReferenceForms;

/* Reused from segment to segment. Zero is ready. */
typedef struct {
    Layer headline, readings;
    bool has_readings;
    uint32_t token_count, node_count; /* of the reference, and of the lattice */
    /* If the reference lost characters, its tokens are these and not those of the folded text. */
    WrittenTokens written;
    ARRAY(uint32_t) word_ends; /* for each of them, where those that are joined to it end */
    ARRAY(uint32_t) numbers;   /* for each token of the folded text and its end, among them */
    /* For each reference token, where the longest run that starts with it ends. */
    ARRAY(uint32_t) run_ends;
    ARRAY(uint32_t) word_numbers;
    ARRAY(LatticeEdge) edges;
    ARRAY(uint32_t) first_edge;
    Forgiveness forgiveness;
    Strictness strictness;
    bool forgave_spacing; /* in this step, some match has needed to */
    ARRAY(uint64_t) sets; /* for matching */
    /* For weighed_match.c. The owner sets `weighing`, whose weights must stay the same. */
    Weighing weighing;
    ARRAY(uint64_t) rule_sets; /* empty until the segment needs them */
    Judge judge;
} WordLattice;

static inline bool is_lossy(const WordLattice *lattice) {
    return lattice->written.count > 0;
}

/* From the number of a token of the folded text to that of the lattice's reference, and back. */
static inline uint32_t lattice_token(const WordLattice *lattice, size_t folded) {
    return is_lossy(lattice) ? lattice->numbers.items[folded] : (uint32_t)folded;
}

static inline uint32_t folded_token(const WordLattice *lattice, uint32_t token) {
    return !is_lossy(lattice)               ? token
           : token < lattice->written.count ? lattice->written.items[token].place
                                            : (uint32_t)lattice->numbers.count - 1;
}

/* Whether a match that starts at a reference token may have spaces in other places than it. A word
   that was lost whole would match too much. */
static inline bool forgives_spacing(const WordLattice *lattice, uint32_t token) {
    return lattice->forgiveness == FORGIVE_SPACING &&
           !(is_lossy(lattice) && lattice->written.items[token].all_lost);
}

/* Short of that, lost characters that became spaces count only with the whole of their word. */
static inline bool may_match(const WordLattice *lattice, uint32_t first, uint32_t end) {
    const WrittenToken *tokens = lattice->written.items;
    return !is_lossy(lattice) || forgives_spacing(lattice, first) ||
           (end == first + 1 && !tokens[first].gone) ||
           (!(first && tokens[first - 1].joins_next) && !tokens[end - 1].joins_next);
}

/* `readings` may be NULL. The symbols must last while the lattice is used. False when memory runs
   out, here and below. */
bool word_lattice_build(WordLattice *lattice, ReferenceForms reference, Symbols headline,
                        const Symbols *readings);

/* Fills `step` with the edges of one step, and no `matches`. It lasts until the next call. */
bool word_lattice_step(WordLattice *lattice, Forgiveness forgiveness, Lattice *step);

void word_lattice_free(WordLattice *lattice);
