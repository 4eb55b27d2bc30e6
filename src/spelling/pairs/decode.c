/* A beam search through each word's readings. */
#include "spelling/pairs/decode.h"

#include "spelling/readings.h"

/* The entries kept after each letter, and how far behind the best they may be. */
enum { BEAM_SIZE = 16, BEAM_WIDTH = 8 * COST_UNIT };

/* A word starts at an edge or a join, and ends at either. */
enum { BOUNDARY_CASES = FIRST_LETTER_PAIR * FIRST_LETTER_PAIR };

/* The best first, and no two with one context. */
typedef struct {
    BeamEntry items[BEAM_SIZE];
    size_t count;
    int32_t limit; /* an entry must cost less to enter */
} ReadingBeam;

void word_decoder_free(WordDecoder *decoder) {
    free(decoder->entries.items);
    free(decoder->taken.items);
    free(decoder->words.items);
}

static void offer(ReadingBeam *beam, BeamEntry entry) {
    size_t at = 0;
    while (at < beam->count && beam->items[at].context != entry.context) {
        at++;
    }
    if (at < beam->count && beam->items[at].cost <= entry.cost) {
        return;
    }
    beam->count += at == beam->count && at < BEAM_SIZE;
    for (at = size_min(at, BEAM_SIZE - 1); at && beam->items[at - 1].cost > entry.cost; at--) {
        beam->items[at] = beam->items[at - 1];
    }
    beam->items[at] = entry;
    beam->limit = beam->items[0].cost + BEAM_WIDTH;
    if (beam->count == BEAM_SIZE && beam->items[BEAM_SIZE - 1].cost < beam->limit) {
        beam->limit = beam->items[BEAM_SIZE - 1].cost;
    }
}

/* What pair_model_step gives for each pair of one letter, found in one walk. */
typedef struct {
    uint32_t grams[MOST_LETTER_PAIRS];
    int32_t costs[MOST_LETTER_PAIRS];
} LetterCosts;

static void find_costs(const PairModel *model, const WeighedRule *rule, uint32_t context,
                       LetterCosts *found) {
    const Ngram *grams = model->grams.items;
    uint32_t before = context == EMPTY_CONTEXT ? NOT_FOUND : grams[context].pair;
    memset(found->grams, 0, rule->pair_count * sizeof *found->grams);
    for (int32_t backoff = 0;; context = grams[context].shorter) {
        uint32_t end = grams[context + 1].first_child;
        for (uint32_t at = ngram_search(grams, context, rule->first_pair);
             at < end && grams[at].pair - rule->first_pair < rule->pair_count; at++) {
            uint32_t place = grams[at].pair - rule->first_pair;
            if (!found->grams[place]) {
                found->grams[place] = at;
                found->costs[place] = backoff + grams[at].cost +
                                      (context == EMPTY_CONTEXT && before != NOT_FOUND
                                           ? bigram_cost(model, before, grams[at].pair)
                                           : 0);
            }
        }
        if (context == EMPTY_CONTEXT) {
            return;
        }
        backoff += grams[context].backoff;
    }
}

/* Offers the beam the entry `from`, which has that `number`, with each of the rule's readings. */
static void extend(const Weights *weights, const WeighedRule *rule, BeamEntry from, uint32_t number,
                   LetterCosts *found, ReadingBeam *beam) {
    if (!rule->pair_count) {
        offer(beam, (BeamEntry){from.cost, EMPTY_CONTEXT, number, 0});
        return;
    }
    const Ngram *grams = weights->model->grams.items;
    find_costs(weights->model, rule, from.context, found);
    for (uint32_t i = 0; i < rule->choosable; i++) {
        const WeighedReading *reading = &weights->readings.items[rule->first_reading + i];
        uint32_t place = reading->pair - rule->first_pair;
        int32_t cost = from.cost + biased(found->costs[place], reading);
        if (cost < beam->limit) {
            offer(beam, (BeamEntry){cost, grams[found->grams[place]].next, number, i});
        }
    }
}

/* Extends the entries from `first` on by one letter. Costs are kept relative to the best, whose
   own is added to `*total`. */
static bool take_choice(WordDecoder *decoder, const Weights *weights, const Choice *choice,
                        size_t first, int64_t *total) {
    ReadingBeam beam = {.limit = INT32_MAX};
    LetterCosts found = {{0}, {0}};
    for (size_t i = first;
         i < decoder->entries.count && decoder->entries.items[i].cost < beam.limit; i++) {
        extend(weights, &weights->rules[choice->rule->number], decoder->entries.items[i],
               (uint32_t)i, &found, &beam);
    }
    *total += beam.items[0].cost;
    for (size_t i = 0; i < beam.count && beam.items[i].cost <= beam.limit; i++) {
        BeamEntry entry = beam.items[i];
        entry.cost -= beam.items[0].cost;
        if (!ARRAY_PUSH(decoder->entries, entry)) {
            return false;
        }
    }
    return true;
}

static size_t choice_end(const Choice *choice) {
    return choice->start + choice->rule->readings[0].count;
}

/* The best of the entries from `first` on, when `pair` follows. Adds its cost to `*total`. */
static size_t best_ending(const WordDecoder *decoder, const Weights *weights, size_t first,
                          uint32_t pair, int64_t *total) {
    size_t best = first;
    int32_t least = INT32_MAX;
    for (size_t i = first; i < decoder->entries.count; i++) {
        BeamEntry entry = decoder->entries.items[i];
        entry.cost += pair_model_step(weights->model, &entry.context, pair);
        if (entry.cost < least) {
            least = entry.cost;
            best = i;
        }
    }
    *total += least;
    return best;
}

static bool is_in_word(const TableRun *run, size_t at) {
    return at < run->text.count && character_in_word(&run->text.items[at]);
}

/* Fills `taken` for a word that follows the pair `start`, and `costs` for each pair that may end
   it. Next to a letter that no rule chooses for, there is no such pair. */
static bool decode_from(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                        const DecodedWord *word, uint32_t start, int64_t *costs) {
    const Choice *choices = run->choices.items;
    bool starts_word = !is_in_word(run, choices[word->from].start - 1);
    bool ends_word = !is_in_word(run, choice_end(&choices[word->to - 1]));
    size_t first = 0;
    int64_t total = 0;
    decoder->entries.count = 0;
    if (!ARRAY_PUSH(decoder->entries,
                    (BeamEntry){.context = starts_word ? 1 + start : EMPTY_CONTEXT})) {
        return false;
    }
    for (size_t i = word->from; i < word->to; i++) {
        size_t next = decoder->entries.count;
        if (!take_choice(decoder, weights, &choices[i], first, &total)) {
            return false;
        }
        first = next;
    }
    for (uint32_t end = EDGE_PAIR; end <= JOIN_PAIR; end++) {
        costs[end] = total;
        size_t at = ends_word ? best_ending(decoder, weights, first, end, &costs[end]) : first;
        for (size_t i = word->to; i-- > word->from; at = decoder->entries.items[at].previous) {
            decoder->taken.items[i * BOUNDARY_CASES + (size_t)start * FIRST_LETTER_PAIR + end] =
                decoder->entries.items[at].reading;
        }
    }
    return true;
}

static int64_t lesser(const int64_t *costs) {
    return costs[EDGE_PAIR] < costs[JOIN_PAIR] ? costs[EDGE_PAIR] : costs[JOIN_PAIR];
}

static bool decode_word(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                        DecodedWord *word) {
    int64_t apart[FIRST_LETTER_PAIR] = {0};
    int64_t joined[FIRST_LETTER_PAIR] = {0};
    if (!decode_from(decoder, weights, run, word, EDGE_PAIR, apart) ||
        (weights->joins_words && !decode_from(decoder, weights, run, word, JOIN_PAIR, joined))) {
        return false;
    }
    word->costs = weights->joins_words ? (JoinCosts){(int32_t)(lesser(joined) - lesser(apart)),
                                                     (int32_t)(apart[JOIN_PAIR] - apart[EDGE_PAIR])}
                                       : (JoinCosts){NEVER_JOINED, NEVER_JOINED};
    return true;
}

/* Decides which neighbours are written as one word. Only the input's own white space can go. */
static void find_joins(WordDecoder *decoder, const TableRun *run) {
    const Choice *choices = run->choices.items;
    decoder->outer = (JoinCosts){NEVER_JOINED, NEVER_JOINED};
    for (size_t i = 0; i < decoder->words.count; i++) {
        DecodedWord *word = &decoder->words.items[i];
        size_t end = choice_end(&choices[word->to - 1]);
        bool last = i + 1 == decoder->words.count;
        word->joins_next = !last && choices[word->to].start == end + 1 &&
                           run->text.items[end].kind == CHARACTER_SPACE &&
                           words_join(word->costs, word[1].costs);
        if (!i && !choices[0].start) {
            decoder->outer.before = word->costs.before;
        }
        if (last && end == run->text.count) {
            decoder->outer.after = word->costs.after;
        }
    }
}

/* Appends the run's text from `*at` up to a choice, and moves `*at` past the choice. */
static bool copy_until(const TableRun *run, const Choice *choice, size_t *at, Characters *out) {
    size_t from = *at;
    size_t end = choice ? choice->start : run->text.count;
    *at = choice ? choice_end(choice) : end;
    return characters_add(out, (CharacterSpan){run->text.items + from, end - from});
}

static bool write_readings(const WordDecoder *decoder, const TableRun *run, Characters *out) {
    size_t at = 0;
    out->count = 0;
    for (size_t number = 0; number < decoder->words.count; number++) {
        const DecodedWord *word = &decoder->words.items[number];
        bool joins_last = number && word[-1].joins_next;
        size_t boundaries = (size_t)joins_last * FIRST_LETTER_PAIR + word->joins_next;
        for (size_t i = word->from; i < word->to; i++) {
            const Choice *choice = &run->choices.items[i];
            if (!copy_until(run, choice, &at, out) ||
                !reading_add(choice, decoder->taken.items[i * BOUNDARY_CASES + boundaries], out)) {
                return false;
            }
        }
        at += word->joins_next;
    }
    return copy_until(run, NULL, &at, out);
}

bool decode_readings(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                     Characters *out) {
    const Choice *choices = run->choices.items;
    if (!ARRAY_RESERVE(decoder->taken, run->choices.count * BOUNDARY_CASES)) {
        return false;
    }
    decoder->words.count = 0;
    for (size_t from = 0, to = 1; from < run->choices.count; from = to++) {
        while (to < run->choices.count && choices[to].start == choice_end(&choices[to - 1])) {
            to++;
        }
        DecodedWord word = {.from = from, .to = to};
        if (!decode_word(decoder, weights, run, &word) || !ARRAY_PUSH(decoder->words, word)) {
            return false;
        }
    }
    find_joins(decoder, run);
    return write_readings(decoder, run, out);
}

bool encode_rules(const TableRun *run, Characters *out) {
    size_t at = 0;
    out->count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        Character code = character_made(&choice->from, RULE_CODE + (uint32_t)choice->rule->number);
        if (!copy_until(run, choice, &at, out) || !ARRAY_PUSH(*out, code)) {
            return false;
        }
    }
    return copy_until(run, NULL, &at, out);
}
