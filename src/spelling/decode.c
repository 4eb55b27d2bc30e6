/* A beam search through each word's readings. */
#include "spelling/decode.h"

#include "spelling/readings.h"

/* The guesses kept after each letter, and how far behind the best they may be. */
enum { BEAM_SIZE = 16, BEAM_WIDTH = 8 * COST_UNIT };

/* The best first, and no two with one context. */
typedef struct {
    ReadingGuess items[BEAM_SIZE];
    size_t count;
    int32_t limit; /* a guess must cost less to enter */
} GuessBeam;

void word_decoder_free(WordDecoder *decoder) {
    free(decoder->guesses.items);
    free(decoder->taken.items);
}

static void offer(GuessBeam *beam, ReadingGuess guess) {
    size_t at = 0;
    while (at < beam->count && beam->items[at].context != guess.context) {
        at++;
    }
    if (at < beam->count && beam->items[at].cost <= guess.cost) {
        return;
    }
    beam->count += at == beam->count && at < BEAM_SIZE;
    for (at = size_min(at, BEAM_SIZE - 1); at && beam->items[at - 1].cost > guess.cost; at--) {
        beam->items[at] = beam->items[at - 1];
    }
    beam->items[at] = guess;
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

static void find_costs(const Gram *grams, const WeighedRule *rule, uint32_t context,
                       LetterCosts *found) {
    memset(found->grams, 0, rule->pair_count * sizeof *found->grams);
    for (int32_t backoff = 0;; context = grams[context].shorter) {
        uint32_t end = grams[context + 1].first_child;
        for (uint32_t at = gram_search(grams, context, rule->first_pair);
             at < end && grams[at].pair - rule->first_pair < rule->pair_count; at++) {
            uint32_t place = grams[at].pair - rule->first_pair;
            if (!found->grams[place]) {
                found->grams[place] = at;
                found->costs[place] = backoff + grams[at].cost;
            }
        }
        if (context == EMPTY_CONTEXT) {
            return;
        }
        backoff += grams[context].backoff;
    }
}

static void extend(const Weights *weights, const WeighedRule *rule, ReadingGuess from,
                   uint32_t number, GuessBeam *beam) {
    if (!rule->pair_count) {
        offer(beam, (ReadingGuess){from.cost, EMPTY_CONTEXT, number, 0});
        return;
    }
    const Gram *grams = weights->model->grams.items;
    LetterCosts found = {{0}, {0}};
    find_costs(grams, rule, from.context, &found);
    for (uint32_t i = 0; i < rule->choosable; i++) {
        const WeighedReading *reading = &weights->readings.items[rule->first_reading + i];
        uint32_t place = reading->pair - rule->first_pair;
        int32_t cost = from.cost + biased(found.costs[place], reading);
        if (cost < beam->limit) {
            offer(beam, (ReadingGuess){cost, grams[found.grams[place]].next, number, i});
        }
    }
}

/* Extends the guesses from `first` on by one letter. Costs are kept relative to the best. */
static bool take_choice(WordDecoder *decoder, const Weights *weights, const Choice *choice,
                        size_t first) {
    GuessBeam beam = {.limit = INT32_MAX};
    for (size_t i = first;
         i < decoder->guesses.count && decoder->guesses.items[i].cost < beam.limit; i++) {
        extend(weights, &weights->rules[choice->rule->number], decoder->guesses.items[i],
               (uint32_t)i, &beam);
    }
    for (size_t i = 0; i < beam.count && beam.items[i].cost <= beam.limit; i++) {
        ReadingGuess guess = beam.items[i];
        guess.cost -= beam.items[0].cost;
        if (!ARRAY_PUSH(decoder->guesses, guess)) {
            return false;
        }
    }
    return true;
}

static size_t choice_end(const Choice *choice) {
    return choice->start + choice->rule->readings[0].count;
}

static size_t best_ending(const WordDecoder *decoder, const Weights *weights, size_t first) {
    size_t best = first;
    int32_t least = INT32_MAX;
    for (size_t i = first; i < decoder->guesses.count; i++) {
        ReadingGuess guess = decoder->guesses.items[i];
        guess.cost += pair_model_step(weights->model, &guess.context, EDGE_PAIR);
        if (guess.cost < least) {
            least = guess.cost;
            best = i;
        }
    }
    return best;
}

/* Decides the choices from `from` up to `to`, which have nothing between them. */
static bool decode_stretch(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                           size_t from, size_t to) {
    const Choice *choices = run->choices.items;
    size_t start = choices[from].start;
    size_t end = choice_end(&choices[to - 1]);
    bool starts_word = !start || !character_in_word(&run->text.items[start - 1]);
    bool ends_word = end == run->text.count || !character_in_word(&run->text.items[end]);
    size_t first = 0;
    decoder->guesses.count = 0;
    if (!ARRAY_PUSH(decoder->guesses,
                    (ReadingGuess){.context = starts_word ? WORD_START : EMPTY_CONTEXT})) {
        return false;
    }
    for (size_t i = from; i < to; i++) {
        size_t next = decoder->guesses.count;
        if (!take_choice(decoder, weights, &choices[i], first)) {
            return false;
        }
        first = next;
    }
    size_t at = ends_word ? best_ending(decoder, weights, first) : first;
    for (size_t i = to; i-- > from; at = decoder->guesses.items[at].previous) {
        decoder->taken.items[i] = decoder->guesses.items[at].reading;
    }
    return true;
}

/* Without `taken`, each choice becomes its rule's code. */
static bool rewrite(const TableRun *run, const uint32_t *taken, Characters *out) {
    size_t at = 0;
    out->count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        Character code = character_made(&choice->from, RULE_CODE + (uint32_t)choice->rule->number);
        if (!characters_add(out, (CharacterSpan){run->text.items + at, choice->start - at}) ||
            !(taken ? reading_add(choice, taken[i], out) : ARRAY_PUSH(*out, code))) {
            return false;
        }
        at = choice_end(choice);
    }
    return characters_add(out, (CharacterSpan){run->text.items + at, run->text.count - at});
}

bool decode_readings(WordDecoder *decoder, const Weights *weights, const TableRun *run,
                     Characters *out) {
    const Choice *choices = run->choices.items;
    if (!ARRAY_RESERVE(decoder->taken, run->choices.count)) {
        return false;
    }
    for (size_t from = 0, to = 1; from < run->choices.count; from = to++) {
        while (to < run->choices.count && choices[to].start == choice_end(&choices[to - 1])) {
            to++;
        }
        if (!decode_stretch(decoder, weights, run, from, to)) {
            return false;
        }
    }
    return rewrite(run, decoder->taken.items, out);
}

bool encode_rules(const TableRun *run, Characters *out) {
    return rewrite(run, NULL, out);
}
