/* Weighing is slow, so it is kept for words that some readings may spell.
   As in word_match.c, bit i of a set is the position i letters into the run. */
#include "attribute/weighed_match.h"

enum {
    FILTERED_LENGTHS = 6,
    /* So wide that a listed spelling fails only if the letter table no longer has its readings. */
    LISTED_MARGIN = 30 * COST_UNIT,
    /* The pairs may have missed one of a word's spellings, but only a likely one. */
    UNLISTED_MARGIN = 2 * COST_UNIT,
    STRICT_MARGIN = 3 * COST_UNIT,
    NO_MARGIN = -1
};

/* The reference's runs from one token, and the hypothesis's codes that have been taken so far. */
typedef struct {
    const uint32_t *starts; /* of those tokens */
    uint32_t tokens;
    const uint64_t *rules; /* the lattice's `rule_sets`, from the run's first letter */
    uint64_t reached;
    uint32_t heard; /* the words among the codes */
    uint32_t codes[LONGEST_WEIGHED];
    WeighedWords words;
} WeighedRun;

/* For each letter of the reference, the rules that may spell one letter from there, two, and so on.
   The last set stands for all greater lengths too. */
static bool find_rule_sets(WordLattice *lattice) {
    const ReferenceLetters *reference = &lattice->readings.reference;
    const Weights *weights = lattice->weighing.weights;
    size_t count = reference->starts.items[reference->starts.count - 1];
    if (!ARRAY_RESERVE(lattice->rule_sets, (count + 1) * FILTERED_LENGTHS)) {
        return false;
    }
    lattice->rule_sets.count = (count + 1) * FILTERED_LENGTHS;
    uint64_t *sets = memset(lattice->rule_sets.items, 0, lattice->rule_sets.count * sizeof *sets);
    for (size_t from = 0; from < count; from++, sets += FILTERED_LENGTHS) {
        uint32_t spelt = 0;
        size_t at = from;
        for (; at < count && (spelt = spelt_with(weights, spelt, reference->letters.items[at]));
             at++) {
            sets[size_min(at - from, FILTERED_LENGTHS - 1)] |= weights->spelts.items[spelt].rules;
        }
        for (size_t i = size_min(at - from, FILTERED_LENGTHS - 1);
             at < count && reference->letters.items[at] == LOST_LETTER && i < FILTERED_LENGTHS;
             i++) {
            sets[i] = UINT64_MAX;
        }
    }
    return true;
}

/* The positions that a code may lead to. It errs on the side of more. */
static uint64_t reach_with(const Weights *weights, const WeighedRun *run, uint32_t code) {
    uint64_t now = run->reached;
    if (code < RULE_CODE) {
        uint64_t after = now << 1;
        for (int length = 0; code == UNMAPPED_CODE && length <= LONGEST_UNMAPPED; length++) {
            after |= now << length;
        }
        return after;
    }
    uint32_t shift = (code - RULE_CODE) % 64;
    uint64_t after = weights->spelts.items[0].rules >> shift & 1 ? now : 0;
    for (; now; now &= now - 1) {
        size_t position = (size_t)__builtin_ctzll(now);
        const uint64_t *sets = run->rules + position * FILTERED_LENGTHS;
        uint64_t lengths = -(sets[FILTERED_LENGTHS - 1] >> shift & 1) << FILTERED_LENGTHS;
        for (size_t i = 0; i + 1 < FILTERED_LENGTHS; i++) {
            lengths |= (sets[i] >> shift & 1) << (i + 1);
        }
        after |= lengths << position;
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
    if (run->heard++) {
        run->codes[run->words.code_count++] = ' ';
    }
    for (size_t at = token->first; run->reached && at < token->end; at++) {
        bool unknown = symbols[at].kind == SYMBOL_UNMAPPED && token->has_letter;
        uint32_t code = unknown ? UNMAPPED_CODE : symbols[at].value;
        run->codes[run->words.code_count++] = code;
        run->reached = symbols[at].kind > SYMBOL_UNMAPPED
                           ? 0
                           : reach_with(lattice->weighing.weights, run, code) & within;
    }
    return run->reached != 0;
}

/* Several words against several would let a spelling that the list refuses pass beside its
   neighbour. */
static int32_t margin_for(const WordLattice *lattice, const WeighedRun *run) {
    const Weights *weights = lattice->weighing.weights;
    int32_t margin = lattice->weighing.margin;
    SpellingStatus listing = find_listing(weights, &run->words);
    if (listing == SPELLING_LISTED) {
        return LISTED_MARGIN;
    }
    if (weights->spellings && run->heard > 1 && run->words.breaks) {
        return NO_MARGIN;
    }
    if (lattice->strictness == MATCH_STRICT) {
        return listing == SPELLING_OTHER ? NO_MARGIN
               : margin < STRICT_MARGIN  ? margin
                                         : STRICT_MARGIN;
    }
    return listing == SPELLING_OTHER && lattice->strictness == MATCH_USUAL &&
                   margin > UNLISTED_MARGIN
               ? UNLISTED_MARGIN
               : margin;
}

static bool weigh_run(WordLattice *lattice, const WeighedRun *run, bool *plausible) {
    int32_t margin = margin_for(lattice, run);
    return margin == NO_MARGIN ||
           judge_words(&lattice->judge, lattice->weighing.weights, margin, &run->words, plausible);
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
        matched = plausible ? taken : matched;
        bool joined =
            is_lossy(lattice) && lattice->written.items[from.token + taken - 1].joins_next;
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
    const Layer *layer = &lattice->readings;
    if (!lattice->rule_sets.count && !find_rule_sets(lattice)) {
        return false;
    }
    run->starts = layer->reference.starts.items + token;
    run->tokens = count_run_tokens(lattice, token);
    run->rules = lattice->rule_sets.items + (size_t)run->starts[0] * FILTERED_LENGTHS;
    run->reached = 1;
    run->heard = 0;
    run->words =
        (WeighedWords){run->codes, 0, layer->reference.letters.items + run->starts[0], 0, 0};
    return true;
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

/* Appends the points that a match of the phrase's next few words reaches. Their nodes are places
   among its symbols. */
static bool extend_phrase(WordLattice *lattice, Symbols phrase, LatticePoint from,
                          LatticePoints *points) {
    WeighedRun run;
    bool ok = start_run(lattice, from.token, &run);
    for (uint32_t words = 0, at = from.node; ok && words < MAX_RUN_WORDS && at < phrase.count;
         words++) {
        LatticeToken word = {.first = at, .end = at, .has_letter = true};
        while (word.end < phrase.count && phrase.items[word.end].kind <= SYMBOL_UNMAPPED) {
            word.end++;
        }
        at = word.end + 1;
        if (!take_token(lattice, &run, phrase.items, &word)) {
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
bool weighed_phrase_matches(WordLattice *lattice, Symbols phrase, uint32_t first, uint32_t node,
                            LatticePoints *ends) {
    size_t start = ends->count;
    bool ok = ARRAY_PUSH(*ends, (LatticePoint){first, 0});
    for (size_t i = start; ok && i < ends->count; i++) {
        LatticePoint point = ends->items[i];
        ok = point.token == lattice->token_count || is_repeated(ends, start, i) ||
             extend_phrase(lattice, phrase, point, ends);
    }
    size_t kept = start;
    for (size_t i = start + 1; i < ends->count; i++) {
        if (ends->items[i].node >= phrase.count) {
            ends->items[kept++] = (LatticePoint){ends->items[i].token, node};
        }
    }
    ends->count = kept;
    return ok;
}
