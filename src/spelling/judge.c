/* Comparing a spelling with the likeliest one, word by word of the reference. */
#include "spelling/judge.h"

#include "spelling/seen.h"

enum {
    MOST_ANSWERS = 1 << 19,
    UNANSWERED = -1,
    /* What a letter of the reference costs at most, also where no reading spells it. */
    DEAREST_LETTER = 12 * COST_UNIT
};

void judge_free(Judge *judge) {
    dictionary_free(&judge->questions);
    free(judge->answers.items);
    *judge = (Judge){0};
}

SpellingStatus find_listing(const Weights *weights, const WeighedWords *words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words->letter_count; i++) {
        hash = spelling_hash(hash, words->letters[i]);
    }
    if (!weights->spellings || !seen_has_spelling(weights->spellings, hash)) {
        return SPELLING_UNKNOWN;
    }
    hash = spelling_hash(hash, ' ');
    for (size_t i = 0; i < words->code_count; i++) {
        if (words->codes[i] >= RULE_CODE) {
            Pattern match = weights->table->rules.items[words->codes[i] - RULE_CODE].match;
            for (size_t at = 0; at < match.count; at++) {
                hash = spelling_hash(hash, match.items[at].value);
            }
        } else if (words->codes[i] != ' ') {
            return SPELLING_UNKNOWN;
        }
    }
    return seen_has_spelling(weights->spellings, hash) ? SPELLING_LISTED : SPELLING_OTHER;
}

/* The place of a question's answer, or NOT_FOUND when memory runs out. */
static uint32_t ask(Judge *judge, const WeighedWords *words, int32_t margin) {
    uint32_t key[2 * LONGEST_WEIGHED + 3];
    size_t size = 0;
    key[size++] = (uint32_t)margin << 8 | (uint32_t)words->code_count;
    key[size++] = (uint32_t)words->breaks;
    key[size++] = (uint32_t)(words->breaks >> 32);
    for (size_t i = 0; i < words->code_count; i++) {
        key[size++] = words->codes[i];
    }
    memcpy(key + size, words->letters, words->letter_count * sizeof *key);
    size += words->letter_count;
    uint32_t number =
        dictionary_add(&judge->questions, (Span){(const char *)key, size * sizeof *key});
    return number != judge->answers.count || ARRAY_PUSH(judge->answers, UNANSWERED) ? number
                                                                                    : NOT_FOUND;
}

/* A spelling may cost what the likeliest spellings of the words that it has reached do, and the
   margin. */
static bool find_limits(Judge *judge, const Weights *weights, int32_t margin,
                        const WeighedWords *words, int32_t *limits) {
    int32_t limit = margin;
    for (size_t start = 0, end = 1; end <= words->letter_count; end++) {
        if (end < words->letter_count && !(words->breaks >> end & 1)) {
            continue;
        }
        WeighedWords word = {.letters = words->letters + start, .letter_count = end - start};
        uint32_t number = ask(judge, &word, 0);
        if (number == NOT_FOUND) {
            return false;
        }
        int32_t *least = &judge->answers.items[number];
        if (*least == UNANSWERED) {
            *least = likeliest_cost(weights, &word, (int32_t)(end - start + 1) * DEAREST_LETTER);
        }
        limit += *least;
        for (size_t place = start + (start > 0); place <= end; place++) {
            limits[place] = limit;
        }
        start = end;
    }
    return true;
}

bool judge_words(Judge *judge, const Weights *weights, int32_t margin, const WeighedWords *words,
                 bool *plausible) {
    if (judge->answers.count >= MOST_ANSWERS) {
        judge_free(judge);
    }
    uint32_t number = ask(judge, words, margin);
    if (number == NOT_FOUND) {
        return false;
    }
    if (judge->answers.items[number] == UNANSWERED) {
        int32_t limits[LONGEST_WEIGHED + 1] = {0};
        if (!find_limits(judge, weights, margin, words, limits)) {
            return false;
        }
        int32_t cost = spelling_cost(weights, words, limits);
        /* Several words may be likelier still when they are spelt as one. */
        judge->answers.items[number] =
            cost <= limits[words->letter_count] &&
            (!words->breaks || likeliest_cost(weights, words, cost - margin) == cost - margin);
    }
    *plausible = judge->answers.items[number];
    return true;
}
