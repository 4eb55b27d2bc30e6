/* Matching the lattice's words against the reference's letters. The set of reference positions
   that the symbols so far can reach is kept as a bit vector, as in shift-and matching, so a word's
   readings are never listed. */
#include "attribute/word_match.h"

#include "attribute/weighed_match.h"

/* Nearly every run fits one machine word. With everything inlined into that case, the compiler
   drops the loops over words and keeps the sets in registers. */
#define INLINED static inline __attribute__((always_inline))

/* Bit i of a set stands for the position i letters into the run. */
typedef struct {
    const uint32_t *letters;
    size_t length; /* of the longest run that may match */
    size_t words;  /* in each set */
    uint64_t *now, *before_group, *after_group;
    bool lossy; /* some of the letters may be LOST_LETTER */
} Matcher;

/* A letter that the reference lost may be none. */
INLINED void skip_lost(Matcher matcher) {
    for (size_t at = 0; matcher.lossy && at < matcher.length; at++) {
        uint64_t skips =
            matcher.letters[at] == LOST_LETTER && (matcher.now[at / 64] >> at % 64 & 1);
        matcher.now[(at + 1) / 64] |= skips << (at + 1) % 64;
    }
}

/* Moves the positions that stand before `letter` past it, and drops the others. */
INLINED bool take_letter(Matcher matcher, uint32_t letter) {
    uint64_t carry = 0;
    uint64_t any = 0;
    for (size_t w = 0; w < matcher.words; w++) {
        uint64_t kept = 0;
        for (uint64_t bits = matcher.now[w]; bits; bits &= bits - 1) {
            size_t position = w * 64 + (size_t)__builtin_ctzll(bits);
            bool fits = position < matcher.length &&
                        (matcher.letters[position] == letter ||
                         (matcher.lossy && matcher.letters[position] == LOST_LETTER));
            kept |= fits ? bits & -bits : 0;
        }
        any |= matcher.now[w] = kept << 1 | carry;
        carry = kept >> 63;
    }
    skip_lost(matcher);
    return any != 0;
}

/* Any one letter, or none. Positions past the run's end are never looked at. */
INLINED void take_unmapped(Matcher matcher) {
    uint64_t carry = 0;
    for (size_t w = 0; w < matcher.words; w++) {
        uint64_t bits = matcher.now[w];
        matcher.now[w] = bits | bits << 1 | carry;
        carry = bits >> 63;
    }
    skip_lost(matcher);
}

/* Starts, changes or ends a reading. False when a group ends with no position left. */
INLINED bool take_bracket(Matcher matcher, uint8_t kind) {
    uint64_t any = 0;
    for (size_t w = 0; w < matcher.words; w++) {
        if (kind == SYMBOL_OPEN) {
            matcher.before_group[w] = matcher.now[w];
            matcher.after_group[w] = 0;
        } else {
            matcher.after_group[w] |= matcher.now[w];
            matcher.now[w] = kind == SYMBOL_OR ? matcher.before_group[w] : matcher.after_group[w];
        }
        any |= matcher.now[w];
    }
    return any != 0;
}

/* Takes the symbols from `at` up to `end`. In a token with no letter, an unmapped character is
   only itself. False when no position is left. */
INLINED bool take_symbols(Matcher matcher, const Symbol *at, const Symbol *end, bool has_letter) {
    bool in_group = false;
    for (; at < end; at++) {
        if (at->kind == SYMBOL_LETTER || (at->kind == SYMBOL_UNMAPPED && !has_letter)) {
            if (!take_letter(matcher, at->value) && !in_group) {
                return false;
            }
        } else if (at->kind >= SYMBOL_OPEN) {
            in_group = at->kind != SYMBOL_CLOSE;
            if (!take_bracket(matcher, at->kind)) {
                return false;
            }
        } else if (has_letter) {
            take_unmapped(matcher);
        }
    }
    return true;
}

/* Whether the set holds nothing but `position`, which it does hold. */
INLINED bool holds_only(Matcher matcher, size_t position) {
    uint64_t others = 0;
    for (size_t w = 0; w < matcher.words; w++) {
        others |= matcher.now[w] ^ (w == position / 64 ? 1ULL << (position % 64) : 0);
    }
    return !others;
}

/* The runs that start at one point. */
typedef struct {
    const Layer *layer;
    uint32_t first_token;              /* of the layer */
    uint32_t reference, reference_end; /* the reference tokens that they may take */
} Runs;

INLINED bool match_runs(WordLattice *lattice, Matcher matcher, Runs runs, LatticePoints *ends) {
    const Symbol *symbols = runs.layer->symbols.items;
    const uint32_t *starts = runs.layer->reference.starts.items;
    const LatticeToken *token = &runs.layer->tokens.items[runs.first_token];
    size_t most = size_min(MAX_RUN_TOKENS, runs.layer->tokens.count - runs.first_token);
    uint32_t at = token->wide_first;
    bool spacing = forgives_spacing(lattice, runs.reference);
    bool one_word = true;
    skip_lost(matcher);
    for (size_t taken = 1, words = 0; words < MAX_RUN_WORDS; taken++, token++) {
        if (!take_symbols(matcher, symbols + at, symbols + token->wide_end, token->has_letter)) {
            break;
        }
        /* Where both sides can only be at a boundary, a longer run is two shorter ones, unless the
           next token could read as nothing. */
        bool settled = false;
        for (uint32_t end = runs.reference + 1; !settled && end <= runs.reference_end; end++) {
            size_t position = starts[end] - starts[runs.reference];
            if (matcher.now[matcher.words == 1 ? 0 : position / 64] >> (position % 64) & 1 &&
                (!matcher.lossy || may_match(lattice, runs.reference, end))) {
                if (!ARRAY_PUSH(*ends, (LatticePoint){end, token->to})) {
                    return false;
                }
                lattice->forgave_spacing |= !one_word || end > runs.reference + 1;
                settled = holds_only(matcher, position);
            }
        }
        if (taken == most ||
            (!token->joins_next && (!spacing || (settled && token[1].has_letter)))) {
            break;
        }
        words += token->ends_word;
        one_word &= token->joins_next;
        at = token->joins_next ? token->end : token[1].wide_first;
    }
    return true;
}

static bool match_token(WordLattice *lattice, Runs runs, LatticePoints *ends) {
    const ReferenceLetters *reference = &runs.layer->reference;
    uint32_t start = reference->starts.items[runs.reference];
    size_t length = reference->starts.items[runs.reference_end] - start;
    const uint32_t *letters = reference->letters.items + start;
    if (length < 64 && !is_lossy(lattice)) {
        uint64_t sets[3] = {1, 0, 0};
        return match_runs(lattice, (Matcher){letters, length, 1, sets, sets + 1, sets + 2, false},
                          runs, ends);
    }
    size_t words = length / 64 + 1;
    if (!ARRAY_RESERVE(lattice->sets, 3 * words)) {
        return false;
    }
    uint64_t *sets = memset(lattice->sets.items, 0, words * sizeof *sets);
    sets[0] = 1;
    return match_runs(
        lattice,
        (Matcher){letters, length, words, sets, sets + words, sets + 2 * words, is_lossy(lattice)},
        runs, ends);
}

INLINED bool match_layer(WordLattice *lattice, const Layer *layer, LatticePoint from,
                         LatticePoints *ends) {
    LayerStart start = layer->starts.items[from.node];
    const ReferenceLetters *reference = &layer->reference;
    uint32_t letter = reference->letters.items[reference->starts.items[from.token]];
    if (!(start.first_letters & (letter == LOST_LETTER ? UINT32_MAX : letter_bit(letter)))) {
        return true;
    }
    uint32_t end = lattice->run_ends.items[from.token];
    if (lattice->forgiveness != FORGIVE_SPACING) {
        end = (uint32_t)size_min(end, is_lossy(lattice) ? lattice->word_ends.items[from.token]
                                                        : from.token + 1);
    }
    return match_token(lattice, (Runs){layer, start.token, from.token, end}, ends);
}

bool word_lattice_matches(void *context, LatticePoint from, LatticePoints *ends) {
    WordLattice *lattice = context;
    bool gone = is_lossy(lattice) && lattice->written.items[from.token].gone;
    return (!gone || ARRAY_PUSH(*ends, (LatticePoint){from.token + 1, from.node})) &&
           (lattice->strictness == MATCH_STRICT ||
            match_layer(lattice, &lattice->headline, from, ends)) &&
           (!lattice->has_readings || lattice->forgiveness < FORGIVE_READING ||
            (lattice->weighing.weights ? weighed_matches(lattice, from, ends)
                                       : match_layer(lattice, &lattice->readings, from, ends)));
}
