/* One segment's hypothesis as a lattice of words, and what each step of attribution lets match.
   Functions that return a bool without asking a question are false when memory runs out. */
#pragma once

#include "align/lattice/lattice.h"
#include "profile/convert.h"
#include "spelling/pairs/plausible.h"
#include "spelling/readings.h"

_Static_assert(LOST_LETTER == UNKNOWN_LETTER && (int)SYMBOL_OPEN == (int)CHARACTER_OPEN &&
                   (int)SYMBOL_OR == (int)CHARACTER_OR,
               "a Walker takes the reference's letters and the hypothesis's symbols as they are");

enum {
    MAX_RUN_WORDS = 4,  /* on either side of a match that forgives spacing */
    MAX_RUN_TOKENS = 32 /* that the fold's spaces may have cut such a run into */
};

/* Each forgives what the one before does, and more. */
typedef enum { FORGIVE_UNMAPPED, FORGIVE_READING, FORGIVE_SPACING } Forgiveness;

/* How readily two words match. The causes use the first, and the ends of the range the next two. */
typedef enum {
    MATCH_USUAL,
    MATCH_LENIENT, /* also a plausible spelling of a word that the pairs spelled otherwise */
    MATCH_STRICT,  /* only a listed or a very likely spelling, even if another is a hit */
    MATCH_WIDEST,  /* all that those three match */
    MATCH_POSSIBLE /* and more, without asking the model */
} Strictness;

/* A token of a reference in which the fold lost characters. The folded text's tokens are such
   tokens, and so is each run of lost characters that became spaces. */
typedef struct {
    uint32_t first, end; /* among the symbols */
    uint32_t place;      /* the folded text's tokens before it */
    uint32_t word;       /* the input's words before it */
    bool gone;           /* the folded text has a space here, or nothing */
    bool joins_next;     /* without the loss, the two would be one token */
    /* Of all the tokens that are joined so: */
    bool all_lost, all_gone;
    bool has_letter; /* mapped or lost. A sign that stands alone is only itself */
} LossyToken;

typedef ARRAY(LossyToken) LossyTokens;

/* Whether the token's symbol may be any one letter, or none. */
static inline bool is_forgiven(const LossyToken *token, const Symbol *symbol) {
    return symbol->kind != SYMBOL_LETTER && token->has_letter;
}

/* A text's characters without the spaces. A reference's may include LOST_LETTER. */
typedef struct {
    ARRAY(uint32_t) letters;
    ARRAY(uint32_t) starts; /* of each token in `letters`, and their end */
} TokenLetters;

static inline uint32_t first_letter(const TokenLetters *text, size_t token) {
    return text->letters.items[text->starts.items[token]];
}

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
    return letter == LOST_LETTER ? UINT32_MAX : 1U << (letter % 32);
}

enum { MASK_CLASSES = 64, MASK_LENGTHS = 6 };

/* For each symbol, by its value modulo MASK_CLASSES, and each length from 1: the set of positions
   in the reference from which it may spell so many letters. The last length stands for all greater
   ones too. Only the code of a rule can spell other than one letter. */
typedef struct {
    ARRAY(uint64_t) bits;          /* empty until the segment needs them */
    size_t words;                  /* in each set */
    uint8_t lengths[MASK_CLASSES]; /* bit n is set if it spells n letters anywhere, from 0 */
} LetterMasks;

static inline uint64_t *letter_mask(const LetterMasks *masks, uint32_t value, size_t length) {
    return masks->bits.items + ((length - 1) * MASK_CLASSES + value % MASK_CLASSES) * masks->words;
}

/* The headline's tokens against the folded reference, or the readings against the matching form. */
typedef struct {
    Symbols symbols;
    ARRAY(LatticeToken) tokens;
    ARRAY(LayerStart) starts; /* for each node */
    /* As in Lattice, with the headline's edges too. They are empty until a step needs them. */
    ARRAY(LatticeEdge) edges;
    ARRAY(uint32_t) first_edge;
    TokenLetters reference;
    LetterMasks masks;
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
    LossyTokens lossy;
    ARRAY(uint32_t) word_ends; /* for each of them, where those that are joined to it end */
    ARRAY(uint32_t) unfolded;  /* for each token of the folded text and its end, which it is */
    /* For each reference token: where the longest run that starts with it ends, and its word. */
    ARRAY(uint32_t) run_ends;
    ARRAY(uint32_t) word_numbers;
    Forgiveness forgiveness;
    Strictness strictness;
    bool forgave_spacing; /* in this step, some match has needed to */
    Weighing weighing;    /* the owner sets it; its weights must stay the same */
    PlausibilityCache cache;
    ARRAY(uint64_t) sets;        /* for walkers */
    ARRAY(uint32_t) token_at;    /* for each letter that starts a token */
    ARRAY(uint8_t) match_starts; /* as lattice_table_start takes them */
} WordLattice;

static inline bool is_lossy(const WordLattice *lattice) {
    return lattice->lossy.count > 0;
}

/* From the number of a token of the folded text to that of the lattice's reference, and back. */
static inline uint32_t lattice_token(const WordLattice *lattice, size_t folded) {
    return is_lossy(lattice) ? lattice->unfolded.items[folded] : (uint32_t)folded;
}

static inline uint32_t folded_token(const WordLattice *lattice, uint32_t token) {
    if (!is_lossy(lattice)) {
        return token;
    }
    return token < lattice->lossy.count ? lattice->lossy.items[token].place
                                        : (uint32_t)lattice->unfolded.count - 1;
}

static inline bool uses_readings(const WordLattice *lattice) {
    return lattice->has_readings && lattice->forgiveness >= FORGIVE_READING;
}

/* Whether a match that starts at a reference token may have spaces in other places than it. A word
   that was lost whole would match too much. */
static inline bool forgives_spacing(const WordLattice *lattice, uint32_t token) {
    return lattice->forgiveness == FORGIVE_SPACING &&
           !(is_lossy(lattice) && lattice->lossy.items[token].all_lost);
}

/* Short of that, lost characters that became spaces count only with the whole of their word. */
static inline bool may_match(const WordLattice *lattice, uint32_t first, uint32_t end) {
    const LossyToken *tokens = lattice->lossy.items;
    return !is_lossy(lattice) || forgives_spacing(lattice, first) ||
           (end == first + 1 && !tokens[first].gone) ||
           (!(first && tokens[first - 1].joins_next) && !tokens[end - 1].joins_next);
}

/* Takes `count` tokens off a folded or matching form, or all that it has. */
Span take_tokens(Span *rest, size_t count);
/* `symbols` are from converter_lost_symbols. */
bool read_lossy_tokens(Symbols symbols, LossyTokens *tokens);

/* `readings` may be NULL. The symbols must last while the lattice is used. */
bool word_lattice_build(WordLattice *lattice, ReferenceForms reference, Symbols headline,
                        const Symbols *readings);
/* Starts a step, and gives `step` its edges but no `matches`. */
bool word_lattice_step(WordLattice *lattice, Forgiveness forgiveness, Lattice *step);
void word_lattice_free(WordLattice *lattice);

/* Fills the layer's masks, unless it has them. */
bool layer_find_masks(const WordLattice *lattice, Layer *layer);

/* Each appends the points that one match reaches: the first in either layer, and the second in the
   readings of a profile that weighs them. */
bool word_matches(WordLattice *lattice, LatticePoint from, LatticePoints *ends);
bool weighed_matches(WordLattice *lattice, LatticePoint from, LatticePoints *ends);
/* Appends, at `node`, the end of each run of reference tokens from `first` that is a plausible
   spelling of all the words of a number's spoken form. */
bool weighed_number_matches(WordLattice *lattice, Symbols form, uint32_t first, uint32_t node,
                            LatticePoints *ends);

/* Takes symbols. With `forgiving`, an unmapped character is any letter or none; otherwise it is
   only itself. False when no position is left. */
WALK_INLINED bool walk_symbols(Walker walker, const Symbol *at, const Symbol *end, bool forgiving) {
    for (bool in_group = false; at < end; at++) {
        if (at->kind == SYMBOL_LETTER || (at->kind == SYMBOL_UNMAPPED && !forgiving)) {
            if (!walk_letter(walker, at->value) && !in_group) {
                return false;
            }
        } else if (at->kind >= SYMBOL_OPEN) {
            in_group = at->kind != SYMBOL_CLOSE;
            if (!walk_bracket(walker, at->kind)) {
                return false;
            }
        } else if (forgiving) {
            walk_wildcard(walker);
        }
    }
    return true;
}
