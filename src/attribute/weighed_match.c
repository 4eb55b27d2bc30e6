/* Which of the lattice's words are plausible spellings of which of the reference's, under a profile
   that weighs readings. The model is slow, so it is asked only where the letters' masks allow a
   spelling. As in a Walker, bit i of a set is the position i letters into the run. */
#include "attribute/word_lattice.h"

enum {
    /* So wide that a listed spelling fails only if the letter table no longer has its readings. */
    LISTED_MARGIN = 30 * COST_UNIT,
    /* The pairs may have missed one of a word's spellings, but only a likely one. */
    UNLISTED_MARGIN = 2 * COST_UNIT,
    STRICT_MARGIN = 3 * COST_UNIT,
    /* Words for different numbers may differ only in a vowel. */
    NUMBER_MARGIN = 4 * COST_UNIT,
    NO_MARGIN = -1
};

/* The reference's runs from one token, and the hypothesis's codes that have been taken so far. */
typedef struct {
    const uint32_t *starts; /* of those tokens */
    uint32_t tokens;
    int32_t margin;
    uint64_t reached;
    uint32_t word_count; /* the words among the codes */
    uint32_t codes[LONGEST_WEIGHED];
    WeighedWords words;
} WeighedRun;

/* The positions that a code may lead to, and perhaps more. */
static uint64_t reach_with(const LetterMasks *masks, const WeighedRun *run, uint32_t code) {
    uint64_t now = run->reached;
    if (code < RULE_CODE) {
        uint64_t after = now << 1;
        for (int length = 0; code == UNMAPPED_CODE && length <= LONGEST_UNMAPPED; length++) {
            after |= now << length;
        }
        return after;
    }
    unsigned lengths = masks->lengths[code % MASK_CLASSES];
    unsigned shift = run->starts[0] % 64;
    uint64_t after = lengths & 1 ? now : 0;
    for (size_t length = 1; lengths >> length; length++) {
        const uint64_t *mask = letter_mask(masks, code, length) + run->starts[0] / 64;
        uint64_t from = now & (mask[0] >> shift | mask[1] << 1 << (63 - shift));
        after |= (length < MASK_LENGTHS ? from : from | -from) << length;
    }
    return after;
}

/* False when no position is left. In a word with no letter, an unmapped one is only itself. */
static bool take_token(const WordLattice *lattice, WeighedRun *run, const Symbol *symbols,
                       const LatticeToken *token) {
    uint64_t within = UINT64_MAX >> (63 - (run->starts[run->tokens] - run->starts[0]));
    if (run->words.code_count + token->end - token->first >= LONGEST_WEIGHED) {
        return false;
    }
    if (run->word_count++) {
        run->codes[run->words.code_count++] = ' ';
    }
    for (size_t at = token->first; run->reached && at < token->end; at++) {
        bool unknown = symbols[at].kind == SYMBOL_UNMAPPED && token->has_letter;
        uint32_t code = unknown ? UNMAPPED_CODE : symbols[at].value;
        run->codes[run->words.code_count++] = code;
        run->reached = symbols[at].kind > SYMBOL_UNMAPPED
                           ? 0
                           : reach_with(&lattice->readings.masks, run, code) & within;
    }
    return run->reached != 0;
}

/* Several words against several would let a spelling that the list refuses pass beside its
   neighbour. */
static int32_t margin_for(const WordLattice *lattice, const WeighedRun *run) {
    const Weights *weights = lattice->weighing.weights;
    SpellingStatus listing = find_listing(weights, &run->words);
    if (listing == SPELLING_LISTED) {
        return LISTED_MARGIN;
    }
    if (weights->spellings && run->word_count > 1 && run->words.breaks) {
        return NO_MARGIN;
    }
    int32_t most = run->margin;
    if (lattice->strictness == MATCH_STRICT) {
        most = listing == SPELLING_OTHER ? NO_MARGIN : STRICT_MARGIN;
    } else if (lattice->strictness == MATCH_USUAL && listing == SPELLING_OTHER) {
        most = UNLISTED_MARGIN;
    }
    return run->margin < most ? run->margin : most;
}

static bool weigh_run(WordLattice *lattice, const WeighedRun *run, bool *plausible) {
    if (lattice->strictness == MATCH_POSSIBLE) {
        *plausible =
            run->word_count == 1 || !run->words.breaks || margin_for(lattice, run) != NO_MARGIN;
        return true;
    }
    int32_t margin = margin_for(lattice, run);
    return margin == NO_MARGIN || check_plausible(&lattice->cache, lattice->weighing.weights,
                                                  margin, &run->words, plausible);
}

/* Weighs the codes so far against each run that they may spell. Once one matches, a longer one
   would be two matches, so the run is cut there. */
static bool weigh_runs(WordLattice *lattice, WeighedRun *run, LatticePoint from, uint32_t node,
                       LatticePoints *ends) {
    const uint32_t *words = lattice->word_numbers.items + from.token;
    uint32_t matched = 0;
    run->words.breaks = 0;
    for (uint32_t taken = 1; taken <= run->tokens; taken++) {
        bool plausible = false;
        run->words.letter_count = run->starts[taken] - run->starts[0];
        if ((run->reached >> run->words.letter_count & 1) &&
            may_match(lattice, from.token, from.token + taken) &&
            !weigh_run(lattice, run, &plausible)) {
            return false;
        }
        if (plausible && !ARRAY_PUSH(*ends, (LatticePoint){from.token + taken, node})) {
            return false;
        }
        lattice->forgave_spacing |= plausible && words[taken - 1] != words[0];
        matched = plausible && lattice->strictness < MATCH_WIDEST ? taken : matched;
        bool joined = is_lossy(lattice) && lattice->lossy.items[from.token + taken - 1].joins_next;
        run->words.breaks |= (uint64_t)!joined << run->words.letter_count;
    }
    run->tokens = matched ? matched : run->tokens;
    return true;
}

/* Short of forgiving spacing, a run is the tokens that the fold cut one word into. */
static uint32_t count_run_tokens(const WordLattice *lattice, uint32_t first) {
    const uint32_t *starts = lattice->readings.reference.starts.items;
    const uint32_t *words = lattice->word_numbers.items;
    uint32_t end = first;
    while (end < lattice->run_ends.items[first] &&
           starts[end + 1] - starts[first] <= LONGEST_WEIGHED &&
           (lattice->forgiveness == FORGIVE_SPACING || words[end] == words[first])) {
        end++;
    }
    return end - first;
}

static bool start_run(WordLattice *lattice, uint32_t token, WeighedRun *run) {
    Layer *layer = &lattice->readings;
    run->starts = layer->reference.starts.items + token;
    run->tokens = count_run_tokens(lattice, token);
    run->margin = lattice->weighing.margin;
    run->reached = 1;
    run->word_count = 0;
    run->words =
        (WeighedWords){run->codes, 0, layer->reference.letters.items + run->starts[0], 0, 0};
    return layer->masks.bits.count || layer_find_masks(lattice, layer);
}

bool weighed_matches(WordLattice *lattice, LatticePoint from, LatticePoints *ends) {
    const Layer *layer = &lattice->readings;
    LayerStart start = layer->starts.items[from.node];
    if (!start.first_letters) {
        return true;
    }
    WeighedRun run;
    if (!start_run(lattice, from.token, &run)) {
        return false;
    }
    size_t most = size_min(forgives_spacing(lattice, from.token) ? MAX_RUN_WORDS : 1,
                           layer->tokens.count - start.token);
    for (size_t i = 0; i < most && take_token(lattice, &run, layer->symbols.items,
                                              &layer->tokens.items[start.token + i]);
         i++) {
        size_t before = ends->count;
        if (!weigh_runs(lattice, &run, from, layer->tokens.items[start.token + i].to, ends)) {
            return false;
        }
        lattice->forgave_spacing |= i && ends->count > before;
    }
    return true;
}

/* Appends the points that a match of the form's next few words reaches. Their nodes are places
   among its symbols. */
static bool extend_form(WordLattice *lattice, Symbols form, LatticePoint from,
                        LatticePoints *points) {
    WeighedRun run;
    bool ok = start_run(lattice, from.token, &run);
    run.margin = run.margin < NUMBER_MARGIN ? run.margin : NUMBER_MARGIN;
    for (uint32_t words = 0, at = from.node; ok && words < MAX_RUN_WORDS && at < form.count;
         words++) {
        LatticeToken word = {.first = at, .end = at, .has_letter = true};
        while (word.end < form.count && form.items[word.end].kind <= SYMBOL_UNMAPPED) {
            word.end++;
        }
        at = word.end + 1;
        if (!take_token(lattice, &run, form.items, &word)) {
            break;
        }
        ok = weigh_runs(lattice, &run, from, at, points);
    }
    return ok;
}

static bool is_repeated(const LatticePoints *points, size_t first, size_t at) {
    while (points->items[first].token != points->items[at].token ||
           points->items[first].node != points->items[at].node) {
        first++;
    }
    return first < at;
}

/* The end of `ends` serves as the queue of a breadth-first search. */
bool weighed_number_matches(WordLattice *lattice, Symbols form, uint32_t first, uint32_t node,
                            LatticePoints *ends) {
    size_t start = ends->count;
    bool ok = ARRAY_PUSH(*ends, (LatticePoint){first, 0});
    for (size_t i = start; ok && i < ends->count; i++) {
        LatticePoint point = ends->items[i];
        ok = point.token == lattice->token_count || is_repeated(ends, start, i) ||
             extend_form(lattice, form, point, ends);
    }
    size_t kept = start;
    for (size_t i = start + 1; i < ends->count; i++) {
        if (ends->items[i].node >= form.count) {
            ends->items[kept++] = (LatticePoint){ends->items[i].token, node};
        }
    }
    ends->count = kept;
    return ok;
}
