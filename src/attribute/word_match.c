/* Matching runs of the lattice's words against runs of the reference's, letter by letter. */
#include "attribute/word_lattice.h"

/* Whether the set holds nothing but `position`, which it does hold. */
WALK_INLINED bool holds_only(Walker walker, size_t position) {
    uint64_t others = 0;
    for (size_t w = 0; w < walker.words; w++) {
        others |= walker.now[w] ^ (w == position / 64 ? 1ULL << (position % 64) : 0);
    }
    return !others;
}

/* The runs that start at one point. */
typedef struct {
    const Layer *layer;
    uint32_t first_token;              /* of the layer */
    uint32_t reference, reference_end; /* the reference tokens that they may take */
} Runs;

WALK_INLINED bool match_runs(WordLattice *lattice, Walker walker, Runs runs, LatticePoints *ends) {
    const Symbol *symbols = runs.layer->symbols.items;
    const uint32_t *starts = runs.layer->reference.starts.items;
    const LatticeToken *token = &runs.layer->tokens.items[runs.first_token];
    size_t most = size_min(MAX_RUN_TOKENS, runs.layer->tokens.count - runs.first_token);
    uint32_t at = token->wide_first;
    bool spacing = forgives_spacing(lattice, runs.reference);
    bool one_word = true;
    for (size_t taken = 1, words = 0; words < MAX_RUN_WORDS; taken++, token++) {
        if (!walk_symbols(walker, symbols + at, symbols + token->wide_end, token->has_letter)) {
            break;
        }
        /* Where both sides can only be at a boundary, a longer run is two shorter ones, unless the
           next token could read as nothing. */
        bool settled = false;
        for (uint32_t end = runs.reference + 1; !settled && end <= runs.reference_end; end++) {
            size_t position = starts[end] - starts[runs.reference];
            if (walker_holds(walker, position) &&
                (walker.unknown == UNKNOWN_ABSENT || may_match(lattice, runs.reference, end))) {
                if (!ARRAY_PUSH(*ends, (LatticePoint){end, token->to})) {
                    return false;
                }
                lattice->forgave_spacing |= !one_word || end > runs.reference + 1;
                settled = holds_only(walker, position);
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
    const TokenLetters *reference = &runs.layer->reference;
    uint32_t start = reference->starts.items[runs.reference];
    Sequence letters = {reference->letters.items + start,
                        reference->starts.items[runs.reference_end] - start};
    if (letters.count < 64 && !is_lossy(lattice)) {
        uint64_t sets[3];
        return match_runs(lattice, walker_start(letters, UNKNOWN_ABSENT, sets, COUNT_OF(sets)),
                          runs, ends);
    }
    size_t room = walker_room(letters.count);
    return ARRAY_RESERVE(lattice->sets, room) &&
           match_runs(lattice,
                      walker_start(letters,
                                   is_lossy(lattice) ? UNKNOWN_IS_ONE_OR_NONE : UNKNOWN_ABSENT,
                                   lattice->sets.items, room),
                      runs, ends);
}

WALK_INLINED bool match_layer(WordLattice *lattice, const Layer *layer, LatticePoint from,
                              LatticePoints *ends) {
    LayerStart start = layer->starts.items[from.node];
    if (!(start.first_letters & letter_bit(first_letter(&layer->reference, from.token)))) {
        return true;
    }
    uint32_t end = lattice->run_ends.items[from.token];
    if (lattice->forgiveness != FORGIVE_SPACING) {
        end = (uint32_t)size_min(end, is_lossy(lattice) ? lattice->word_ends.items[from.token]
                                                        : from.token + 1);
    }
    return match_token(lattice, (Runs){layer, start.token, from.token, end}, ends);
}

bool word_matches(WordLattice *lattice, LatticePoint from, LatticePoints *ends) {
    bool gone = is_lossy(lattice) && lattice->lossy.items[from.token].gone;
    if ((gone && !ARRAY_PUSH(*ends, (LatticePoint){from.token + 1, from.node})) ||
        (lattice->strictness != MATCH_STRICT &&
         !match_layer(lattice, &lattice->headline, from, ends))) {
        return false;
    }
    if (!uses_readings(lattice)) {
        return true;
    }
    return lattice->weighing.weights ? weighed_matches(lattice, from, ends)
                                     : match_layer(lattice, &lattice->readings, from, ends);
}
