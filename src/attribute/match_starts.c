/* Finding all the points of a window at which a match may start, without trying each. One walk
   goes backwards over the hypothesis, with the set of all the reference's positions from which the
   symbols so far may spell up to the end of a token. It may find too many points, never too few. */
#include "attribute/numbers.h"

static void set_bit(uint64_t *set, size_t position) {
    set[position / 64] |= 1ULL << position % 64;
}

/* `classes` has a bit for each class of symbols that may spell so many letters from the position.
 */
static void add_to_masks(LetterMasks *masks, uint64_t classes, size_t position, size_t length) {
    for (; classes; classes &= classes - 1) {
        uint32_t value = (uint32_t)__builtin_ctzll(classes);
        masks->lengths[value] |= (uint8_t)(1U << length);
        if (length) {
            set_bit(letter_mask(masks, value, length), position);
        }
    }
}

/* A lost letter may be any, so every rule may spell every length that reaches one. */
static void add_rules(LetterMasks *masks, const Weights *weights, Sequence letters, size_t from) {
    size_t at = from;
    for (uint32_t node = 0;
         at < letters.count && (node = trie_child(weights, node, letters.items[at]));) {
        at++;
        add_to_masks(masks, weights->trie.items[node].rules, from,
                     size_min(at - from, MASK_LENGTHS));
    }
    if (at < letters.count && letters.items[at] == LOST_LETTER) {
        for (size_t length = size_min(at - from + 1, MASK_LENGTHS); length <= MASK_LENGTHS;
             length++) {
            add_to_masks(masks, UINT64_MAX, from, length);
        }
    }
}

/* NULL unless the layer's symbols are the codes of rules. */
static const Weights *weights_of(const WordLattice *lattice, const Layer *layer) {
    return layer == &lattice->readings ? lattice->weighing.weights : NULL;
}

_Static_assert(RULE_CODE % MASK_CLASSES == 0, "a rule's class is the place of its rule_bit");

bool layer_find_masks(const WordLattice *lattice, Layer *layer) {
    const Weights *weights = weights_of(lattice, layer);
    const TokenLetters *reference = &layer->reference;
    Sequence letters = {reference->letters.items,
                        reference->starts.items[reference->starts.count - 1]};
    LetterMasks *masks = &layer->masks;
    masks->words = letters.count / 64 + 2;
    size_t size = masks->words * MASK_CLASSES * (weights ? MASK_LENGTHS : 1);
    if (!ARRAY_RESERVE(masks->bits, size)) {
        return false;
    }
    masks->bits.count = size;
    memset(masks->bits.items, 0, size * sizeof *masks->bits.items);
    memset(masks->lengths, 0, sizeof masks->lengths);
    add_to_masks(masks, weights ? weights->trie.items[0].rules : 0, 0, 0);
    for (size_t at = 0; at < letters.count; at++) {
        if (weights) {
            add_rules(masks, weights, letters, at);
        } else {
            add_to_masks(masks, 1ULL << letters.items[at] % MASK_CLASSES, at, 1);
        }
    }
    return true;
}

/* Its sets hold the window's part of the layer's masks, and are followed by a word of zeros. */
typedef struct {
    WordLattice *lattice;
    const Layer *layer;
    LatticeWindow window;
    size_t first_word;
    Walker walker;
    uint64_t *spare, *boundaries; /* the positions between tokens */
    /* The walk is also at every boundary. Those are kept apart while the symbols so far may spell
       nothing, because a match takes at least one token. */
    bool at_boundaries;
} BackwardWalk;

static void add_boundaries(BackwardWalk *walk) {
    for (size_t w = 0; walk->at_boundaries && w < walk->walker.words; w++) {
        walk->walker.now[w] |= walk->boundaries[w];
    }
}

static void walk_back_letter(BackwardWalk *walk, uint32_t value) {
    const LetterMasks *masks = &walk->layer->masks;
    unsigned lengths = masks->lengths[value % MASK_CLASSES];
    bool silent = lengths & 1;
    size_t words = walk->walker.words;
    uint64_t *after = walk->walker.now;
    uint64_t *before = walk->spare;
    if (silent) {
        memcpy(before, after, words * sizeof *before);
    } else {
        memset(before, 0, words * sizeof *before);
    }
    add_boundaries(walk);
    walk->at_boundaries &= silent;
    for (size_t length = 1; lengths >> length; length++) {
        const uint64_t *mask = letter_mask(masks, value, length) + walk->first_word;
        uint64_t any_end = length == MASK_LENGTHS ? UINT64_MAX : 0;
        for (size_t w = 0; w < words; w++) {
            before[w] |= mask[w] & (after[w] >> length | after[w + 1] << (64 - length) | any_end);
        }
    }
    walk->walker.now = before;
    walk->spare = after;
}

/* Walks from `end` back to `first`, and marks the tokens that are then reached at `node`. What the
   masks do not cover, such as an unmapped character, may spell anything. */
static void walk_back(BackwardWalk *walk, const Symbol *first, const Symbol *end, uint32_t node) {
    uint32_t least_code = weights_of(walk->lattice, walk->layer) ? RULE_CODE : 0;
    size_t words = walk->walker.words;
    walk->at_boundaries = true;
    while (end > first) {
        const Symbol *symbol = --end;
        if (symbol->kind == SYMBOL_LETTER && symbol->value >= least_code) {
            walk_back_letter(walk, symbol->value);
        } else if (symbol->kind >= SYMBOL_OPEN) {
            add_boundaries(walk);
            walk->at_boundaries = false;
            walk_bracket(walk->walker, (uint8_t)(SYMBOL_OPEN + SYMBOL_CLOSE - symbol->kind));
        } else if (symbol->kind <= SYMBOL_UNMAPPED_SPACE) {
            memset(walk->walker.now, UINT8_MAX, words * sizeof(uint64_t));
        }
    }
    size_t tokens = walk->window.end.token - walk->window.start.token;
    uint8_t *row = walk->lattice->match_starts.items + (node - walk->window.start.node) * tokens;
    for (size_t w = 0; w < words; w++) {
        for (uint64_t bits = walk->walker.now[w] & walk->boundaries[w]; bits; bits &= bits - 1) {
            size_t token = walk->lattice->token_at.items[64 * w + (size_t)__builtin_ctzll(bits)];
            row[token] |= token < tokens;
        }
    }
}

/* Leaves `walk` ready for more symbols of the layer. */
static bool mark_layer(BackwardWalk *walk, Layer *layer) {
    WordLattice *lattice = walk->lattice;
    LatticeWindow window = walk->window;
    const uint32_t *starts = layer->reference.starts.items + window.start.token;
    size_t tokens = window.end.token - window.start.token;
    size_t first_word = starts[0] / 64;
    size_t words = starts[tokens] / 64 + 1 - first_word;
    size_t step = words + 1;
    if ((!layer->masks.bits.count && !layer_find_masks(lattice, layer)) ||
        !ARRAY_RESERVE(lattice->sets, 5 * step) || !ARRAY_RESERVE(lattice->token_at, 64 * words)) {
        return false;
    }
    uint64_t *sets = memset(lattice->sets.items, 0, 5 * step * sizeof *sets);
    walk->layer = layer;
    walk->first_word = first_word;
    walk->walker = (Walker){
        .words = words, .now = sets, .before_group = sets + step, .after_group = sets + 2 * step};
    walk->spare = sets + 3 * step;
    walk->boundaries = sets + 4 * step;
    for (uint32_t token = 0; token <= tokens; token++) {
        set_bit(walk->boundaries, starts[token] - 64 * first_word);
        lattice->token_at.items[starts[token] - 64 * first_word] = token;
    }
    for (uint32_t node = window.end.node; node-- > window.start.node;) {
        LayerStart start = layer->starts.items[node];
        if (start.first_letters) {
            const LatticeToken *token = &layer->tokens.items[start.token];
            const Symbol *symbols = layer->symbols.items;
            walk_back(walk, symbols + token->wide_first,
                      symbols + (token->joins_next ? token[1].first : token->wide_end), node);
        }
    }
    return true;
}

/* `walk` has just marked the readings, if there are numbers with forms. */
static void mark_hypothesis_number(BackwardWalk *walk, const SegmentNumbers *numbers,
                                   const WrittenNumber *number) {
    WordLattice *lattice = walk->lattice;
    LatticePoint start = walk->window.start;
    size_t tokens = walk->window.end.token - start.token;
    uint8_t *row = lattice->match_starts.items + (number->from - start.node) * tokens;
    for (size_t i = 0; !lattice->weighing.weights && i < tokens; i++) {
        uint32_t letter = first_letter(&lattice->readings.reference, start.token + i);
        row[i] |= (number->first_letters & letter_bit(letter)) != 0;
    }
    for (size_t i = number->forms.first; lattice->weighing.weights && i < number->forms.end; i++) {
        Symbols form = number_form(numbers, i);
        memset(walk->walker.now, 0, walk->walker.words * sizeof(uint64_t));
        walk_back(walk, form.items, form.items + form.count, number->from);
    }
}

static void mark_numbers(BackwardWalk *walk, const SegmentNumbers *numbers) {
    LatticePoint start = walk->window.start;
    LatticePoint end = walk->window.end;
    const WrittenNumbers *side = &numbers->in_hypothesis;
    for (size_t i = side->first_from.items[start.node]; i < side->first_from.items[end.node]; i++) {
        mark_hypothesis_number(walk, numbers, &side->list.items[i]);
    }
    side = &numbers->in_reference;
    for (size_t i = side->first_from.items[start.token]; i < side->first_from.items[end.token];
         i++) {
        const WrittenNumber *number = &side->list.items[i];
        uint8_t *column = walk->lattice->match_starts.items + (number->from - start.token);
        for (size_t row = 0; row < end.node - start.node; row++) {
            uint32_t letters = walk->lattice->headline.starts.items[start.node + row].first_letters;
            column[row * (end.token - start.token)] |= (number->first_letters & letters) != 0;
        }
    }
}

/* Whether a run from the token may have a lost letter, for which the walk does not allow. */
static bool reaches_lost(const WordLattice *lattice, uint32_t token) {
    const TokenLetters *reference = &lattice->headline.reference;
    uint32_t at = reference->starts.items[token];
    uint32_t end = reference->starts.items[lattice->run_ends.items[token]];
    while (at < end && reference->letters.items[at] != LOST_LETTER) {
        at++;
    }
    return at < end;
}

bool find_match_starts(WordLattice *lattice, const SegmentNumbers *numbers, LatticeWindow window) {
    size_t tokens = window.end.token - window.start.token;
    size_t nodes = window.end.node - window.start.node + 1;
    if (!ARRAY_RESERVE(lattice->match_starts, tokens * nodes)) {
        return false;
    }
    uint8_t *marks = lattice->match_starts.items;
    for (uint32_t i = 0; i < tokens; i++) {
        marks[i] = is_lossy(lattice) && reaches_lost(lattice, window.start.token + i);
    }
    for (size_t node = 1; node < nodes; node++) {
        memcpy(marks + node * tokens, marks, tokens);
    }
    BackwardWalk walk = {.lattice = lattice, .window = window};
    bool ok = mark_layer(&walk, &lattice->headline) &&
              (!lattice->has_readings || mark_layer(&walk, &lattice->readings));
    if (ok && numbers) {
        mark_numbers(&walk, numbers);
    }
    return ok;
}
