/* Tying a table's readings to a model's pairs, also where a user has edited the readings. */
#include "spelling/pairs/weights.h"

/* An added reading borrows a learned one's statistics, and loses to it by this much. */
enum { BORROWING_COST = COST_UNIT / 2 };
/* Of the readings that spell some letters, those count as common that are among the first few and
   not many times rarer than the first. */
enum { MOST_COMMON = 5, COMMON_RANGE = 50 };

void weights_free(Weights *weights) {
    for (size_t i = 0; i < weights->trie.count; i++) {
        free(weights->trie.items[i].readings.items);
    }
    free(weights->trie.items);
    key_index_free(&weights->edges);
    free(weights->readings.items);
    free(weights->rules);
}

static size_t common_suffix(const LetterPair *pair, Pattern reading) {
    size_t count = 0;
    while (count < size_min(pair->length, reading.count) &&
           pair->reading[pair->length - 1 - count] ==
               reading.items[reading.count - 1 - count].value) {
        count++;
    }
    return count;
}

/* The place among a letter's pairs of the one with this reading, or else of the most similar. Of
   two that are as similar, one that the table no longer lists is taken to have been replaced. */
static size_t closest_pair(const LetterPair *pairs, size_t count, const bool *listed,
                           Pattern reading, bool *same) {
    size_t best = 0;
    size_t best_similarity = 0;
    *same = false;
    for (size_t i = 0; i < count; i++) {
        size_t common = common_suffix(&pairs[i], reading);
        bool as_long = pairs[i].length == reading.count;
        if (as_long && common == reading.count) {
            *same = true;
            return i;
        }
        size_t similarity = 2 * (common + as_long) + !listed[i];
        if (similarity > best_similarity) {
            best = i;
            best_similarity = similarity;
        }
    }
    return best;
}

/* The n-th learned reading of the rule gets the weight of the n-th commonest of them. A first
   reading that was added or moved there is the only one that is written. */
static void tie_readings(const Weights *weights, const Rule *rule, WeighedRule *own) {
    const LetterPair *pairs = weights->model->pairs.items + own->first_pair;
    WeighedReading *readings = weights->readings.items + own->first_reading;
    bool listed[MOST_LETTER_PAIRS] = {false};
    bool same = false;
    for (size_t i = 0; i < rule->reading_count; i++) {
        size_t place = closest_pair(pairs, own->pair_count, listed, rule->readings[i], &same);
        listed[place] |= same;
    }
    size_t rank = 0;
    for (size_t i = 0; i < rule->reading_count; i++) {
        size_t place = closest_pair(pairs, own->pair_count, listed, rule->readings[i], &same);
        while (rank < own->pair_count && !listed[rank]) {
            rank++;
        }
        bool replaces = !same && !listed[place];
        if (i == 0 && (same ? place != rank : !replaces || place > rank)) {
            own->choosable = 1;
        }
        readings[i].pair = own->first_pair + (uint32_t)place;
        readings[i].bias = same || replaces ? 0 : BORROWING_COST;
        if (same && rank < own->pair_count) {
            readings[i].bias = cost_of((double)pairs[rank++].count / pairs[place].count);
        }
    }
}

bool weights_bind(Weights *weights, const PairModel *model, const Table *table) {
    *weights = (Weights){.model = model,
                         .table = table,
                         .rules = array_new(table->rules.count, sizeof(WeighedRule))};
    if (!weights->rules || !ARRAY_PUSH(weights->trie, (SpellingNode){0})) {
        return false;
    }
    for (uint32_t number = 0; number < table->rules.count; number++) {
        const Rule *rule = &table->rules.items[number];
        WeighedRule *own = &weights->rules[number];
        if (rule->action != ACTION_REWRITE || rule->pass + 1 < table->pass_count) {
            continue;
        }
        own->first_reading = (uint32_t)weights->readings.count;
        if (rule->match.count == 1 && rule->match.items[0].kind == ITEM_CHARACTER) {
            LetterEntry entry = find_letter(&model->pairs, rule->match.items[0].value);
            own->first_pair = entry.first;
            own->pair_count = entry.end - entry.first;
        }
        own->choosable = own->pair_count ? (uint32_t)rule->candidate_count : 1;
        for (size_t i = 0; i < rule->reading_count; i++) {
            if (!ARRAY_PUSH(weights->readings, (WeighedReading){number, NOT_FOUND, 0})) {
                return false;
            }
        }
        if (own->pair_count) {
            tie_readings(weights, rule, own);
        }
    }
    return true;
}

static uint64_t uses_of(const Weights *weights, uint32_t reading) {
    uint32_t pair = weights->readings.items[reading].pair;
    return pair == NOT_FOUND ? 1 : weights->model->pairs.items[pair].count;
}

static bool add_reading(const Weights *weights, SpellingNode *node, uint32_t reading) {
    size_t at = 0;
    for (; at < node->readings.count; at++) {
        if (node->readings.items[at] == reading) {
            return true;
        }
    }
    if (!ARRAY_PUSH(node->readings, reading)) {
        return false;
    }
    uint32_t *readings = node->readings.items;
    for (; at && uses_of(weights, readings[at - 1]) < uses_of(weights, reading); at--) {
        readings[at] = readings[at - 1];
    }
    readings[at] = reading;
    node->rules |= rule_bit(weights->readings.items[reading].rule);
    node->common = size_min(node->readings.count, MOST_COMMON);
    while (uses_of(weights, readings[node->common - 1]) * COMMON_RANGE <
           uses_of(weights, readings[0])) {
        node->common--;
    }
    /* A sign that passes through spells nothing, and is no part of a word's likeliest spelling. The
       tables of models without spellings have no such rules. */
    while (weights->spellings && node == weights->trie.items && node->common &&
           weights->readings.items[readings[node->common - 1]].pair == NOT_FOUND) {
        node->common--;
    }
    return true;
}

bool weights_add_spelling(Weights *weights, uint32_t reading, CharacterSpan letters) {
    uint32_t at = 0;
    for (size_t i = 0; i < letters.count; i++) {
        if (!character_in_word(&letters.items[i])) {
            continue;
        }
        uint32_t parent = at;
        if (!(at = key_add(&weights->edges, key_of_two(at, letters.items[i].value)) + 1)) {
            return false;
        }
        if (at == weights->trie.count) {
            SpellingNode added = {.next_sibling = weights->trie.items[parent].first_child};
            if (!ARRAY_PUSH(weights->trie, added)) {
                return false;
            }
            weights->trie.items[parent].first_child = at;
        }
    }
    return add_reading(weights, &weights->trie.items[at], reading);
}
