/* Matching the lattice's words against the reference's letters. The set of reference positions
   that the symbols so far can reach is kept as a bit vector, as in shift-and matching, so a word's
   readings are never listed. */
#include "score/word_lattice.h"

/* Bit i of a set stands for the position i letters into the run. */
typedef struct {
    const uint32_t *letters;
    size_t length; /* of the longest run that may match */
    size_t words;  /* in each set */
    uint64_t *now, *before_group, *after_group;
} Matcher;

/* Moves the positions that stand before `letter` past it, and drops the others. */
static inline bool take_letter(const Matcher *matcher, size_t words, uint32_t letter) {
    uint64_t carry = 0;
    uint64_t any = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t kept = 0;
        for (uint64_t bits = matcher->now[w]; bits; bits &= bits - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(bits);
            size_t position = w * 64 + bit;
            kept |= (uint64_t)(position < matcher->length && matcher->letters[position] == letter)
                    << bit;
        }
        any |= matcher->now[w] = kept << 1 | carry;
        carry = kept >> 63;
    }
    return any != 0;
}

/* Any one letter, or none. Positions past the run's end are never looked at. */
static inline void take_unmapped(const Matcher *matcher, size_t words) {
    uint64_t carry = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t bits = matcher->now[w];
        matcher->now[w] = bits | bits << 1 | carry;
        carry = bits >> 63;
    }
}

/* Starts, changes or ends a reading. False when a group ends with no position left. */
static inline bool take_bracket(const Matcher *matcher, size_t words, uint8_t kind) {
    uint64_t any = 0;
    for (size_t w = 0; w < words; w++) {
        if (kind == SYMBOL_OPEN) {
            matcher->before_group[w] = matcher->now[w];
            matcher->after_group[w] = 0;
        } else {
            matcher->after_group[w] |= matcher->now[w];
            matcher->now[w] =
                kind == SYMBOL_OR ? matcher->before_group[w] : matcher->after_group[w];
        }
        any |= matcher->now[w];
    }
    return any != 0;
}

/* Takes the symbols from `at` up to `end`. In a token with no letter, an unmapped character is
   only itself. False when no position is left. */
static inline bool take_symbols(const Matcher *matcher, size_t words, const Symbol *at,
                                const Symbol *end, bool has_letter) {
    bool in_group = false;
    for (; at < end; at++) {
        if (at->kind == SYMBOL_LETTER || (at->kind == SYMBOL_UNMAPPED && !has_letter)) {
            if (!take_letter(matcher, words, at->value) && !in_group) {
                return false;
            }
        } else if (at->kind >= SYMBOL_OPEN) {
            in_group = at->kind != SYMBOL_CLOSE;
            if (!take_bracket(matcher, words, at->kind)) {
                return false;
            }
        } else if (has_letter) {
            take_unmapped(matcher, words);
        }
    }
    return true;
}

static bool take(const Matcher *matcher, const Symbol *at, const Symbol *end, bool has_letter) {
    /* Nearly every run fits one word, for which the compiler drops the loops. */
    return matcher->words == 1 ? take_symbols(matcher, 1, at, end, has_letter)
                               : take_symbols(matcher, matcher->words, at, end, has_letter);
}

static bool start_matcher(WordLattice *lattice, const uint32_t *letters, size_t length,
                          Matcher *matcher) {
    size_t words = length / 64 + 1;
    if (!ARRAY_RESERVE(lattice->sets, 3 * words)) {
        return false;
    }
    uint64_t *sets = lattice->sets.items;
    *matcher = (Matcher){letters, length, words, sets, sets + words, sets + 2 * words};
    sets[0] = 1;
    for (size_t w = 1; w < words; w++) {
        sets[w] = 0;
    }
    return true;
}

static bool match_layer(WordLattice *lattice, const Layer *layer, LatticePoint from,
                        LatticePoints *ends) {
    uint32_t first = layer->token_at.items[from.node];
    if (first == NO_TOKEN) {
        return true;
    }
    const Symbol *symbols = layer->symbols.items;
    const LatticeToken *token = &layer->tokens.items[first];
    const uint32_t *starts = layer->reference.starts.items;
    const uint32_t *letters = layer->reference.letters.items + starts[from.token];
    if (symbols[token->wide_first].kind == SYMBOL_LETTER &&
        symbols[token->wide_first].value != letters[0]) {
        return true;
    }
    bool spacing = lattice->forgiveness == FORGIVE_SPACING;
    uint32_t run_end = spacing ? lattice->run_ends.items[from.token] : from.token + 1;
    Matcher matcher;
    if (!start_matcher(lattice, letters, starts[run_end] - starts[from.token], &matcher)) {
        return false;
    }
    size_t most = size_min(MAX_RUN_TOKENS, layer->tokens.count - first);
    uint32_t at = token->wide_first;
    for (size_t taken = 0, words = 0; taken < most && words < MAX_RUN_WORDS; taken++, token++) {
        if (!take(&matcher, symbols + at, symbols + token->wide_end, token->has_letter)) {
            break;
        }
        for (uint32_t end = from.token + 1; end <= run_end; end++) {
            size_t position = starts[end] - starts[from.token];
            if ((matcher.now[position / 64] >> (position % 64) & 1) &&
                !ARRAY_PUSH(*ends, (LatticePoint){end, token->to})) {
                return false;
            }
        }
        if (taken + 1 == most || (!token->joins_next && !spacing)) {
            break;
        }
        words += token->ends_word;
        at = token->joins_next ? token->end : token[1].wide_first;
    }
    return true;
}

bool word_lattice_matches(void *context, LatticePoint from, LatticePoints *ends) {
    WordLattice *lattice = context;
    return match_layer(lattice, &lattice->headline, from, ends) &&
           (!lattice->has_readings || lattice->forgiveness < FORGIVE_READING ||
            match_layer(lattice, &lattice->readings, from, ends));
}
