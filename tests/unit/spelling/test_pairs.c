/* The decoder and the weighted match, against trying every reading and every spelling. */
#include "learn/pairs/learner.h"
#include "spelling/pairs/plausible.h"
#include "unit/support.h"

#include <math.h>

enum { LETTERS = 3, WAYS = 2, LONGEST = 4, TRAINING_WORDS = 600, TRIALS = 200 };

/* The letters are p, q and r. */
static const char *const READINGS[LETTERS][WAYS] = {{"b", "ba"}, {"k", "ki"}, {"k", "u"}};

typedef struct {
    PairLearner learner;
    Profile *profile;
    const Weights *weights;
} PairFixture;

static void random_word(uint64_t *seed, char *word) {
    size_t length = 1 + random_below(seed, LONGEST);
    for (size_t i = 0; i < length; i++) {
        word[i] = (char)('p' + random_below(seed, LETTERS));
    }
    word[length] = '\0';
}

static void random_reading(uint64_t *seed, const char *word, Buffer *out) {
    for (; *word; word++) {
        buffer_add_text(out,
                        READINGS[*word - 'p'][random_below(seed, word[1] == 'p' ? 2 : 5) == 0]);
    }
}

static int learn(void **state) {
    PairFixture *fixture = *state = calloc(1, sizeof *fixture);
    Error error;
    uint64_t seed = 1;
    require(fixture && pair_learner_start(&fixture->learner, "t", NULL, &error));
    for (size_t i = 0; i < TRAINING_WORDS; i++) {
        char word[LONGEST + 1];
        Buffer reading = {0};
        random_word(&seed, word);
        random_reading(&seed, word, &reading);
        require(pair_learner_add(&fixture->learner, span_of("id"), buffer_span(&reading),
                                 span_of(word), &error));
        buffer_free(&reading);
    }
    require(pair_learner_prepare(&fixture->learner, &error));
    require(pair_learner_run(&fixture->learner, NULL, &error));
    fixture->profile = draft_learned(&fixture->learner.draft, SPLIT_HELD_OUT, &error);
    require(fixture->profile);
    fixture->weights = profile_info(fixture->profile)->weighing.weights;
    return 0;
}

static int forget(void **state) {
    PairFixture *fixture = *state;
    profile_free(fixture->profile);
    pair_learner_free(&fixture->learner);
    free(fixture);
    return 0;
}

/* The least cost of the rest of a word, over all pairs. A NULL side may be anything. */
static int32_t least_cost(const PairModel *model, uint32_t context, const char *word,
                          const char *reading) {
    int32_t least = INT32_MAX;
    if ((!word || !*word) && (!reading || !*reading)) {
        return pair_model_step(model, &context, EDGE_PAIR);
    }
    for (uint32_t number = FIRST_LETTER_PAIR; number < model->pairs.count; number++) {
        const LetterPair *pair = &model->pairs.items[number];
        bool fits = word ? pair->letter == (uint32_t)*word : pair->length > 0;
        for (size_t i = 0; fits && reading && i < pair->length; i++) {
            fits = pair->reading[i] == (uint32_t)reading[i];
        }
        uint32_t next = context;
        int32_t cost = pair_model_step(model, &next, number);
        int32_t rest = fits ? least_cost(model, next, word ? word + 1 : NULL,
                                         reading ? reading + pair->length : NULL)
                            : INT32_MAX;
        least = rest != INT32_MAX && cost + rest < least ? cost + rest : least;
    }
    return least;
}

static void test_chances_sum_to_one_in_every_context(void **state) {
    const PairModel *model = ((PairFixture *)*state)->weights->model;
    for (uint32_t gram = 1; gram + 1 < model->grams.count; gram++) {
        double sum = 0;
        for (uint32_t pair = 0; pair < model->pairs.count; pair++) {
            uint32_t context = model->grams.items[gram].next;
            sum += exp(-(double)pair_model_step(model, &context, pair) / COST_UNIT);
        }
        assert_true(model->grams.items[gram].next == EMPTY_CONTEXT || fabs(sum - 1) < 0.03);
    }
}

static void test_the_decoder_finds_the_likeliest_reading(void **state) {
    const PairFixture *fixture = *state;
    Error error;
    Converter *converter = converter_new(fixture->profile, &error);
    uint64_t seed = 2;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        char word[LONGEST + 1];
        ConvertedHypothesis converted;
        random_word(&seed, word);
        require(converter &&
                convert_hypothesis(converter, span_of(word), false, &converted, &error));
        char *reading = span_copy(converted.stages[1]);
        require(reading);
        assert_int_equal(least_cost(fixture->weights->model, WORD_START, word, reading),
                         least_cost(fixture->weights->model, WORD_START, word, NULL));
        free(reading);
    }
    converter_free(converter);
}

static bool is_judged_plausible(const PairFixture *fixture, PlausibilityCache *cache,
                                const char *word, Span reading, int32_t margin) {
    uint32_t codes[LONGEST];
    uint32_t letters[2 * LONGEST];
    for (size_t i = 0; word[i]; i++) {
        const Weights *weights = fixture->weights;
        uint32_t rule = 0;
        while (!weights->rules[rule].pair_count ||
               weights->model->pairs.items[weights->rules[rule].first_pair].letter !=
                   (uint32_t)word[i]) {
            rule++;
        }
        codes[i] = RULE_CODE + rule;
    }
    for (size_t i = 0; i < reading.size; i++) {
        letters[i] = (uint8_t)reading.data[i];
    }
    WeighedWords words = {codes, strlen(word), letters, reading.size, 0};
    bool plausible = false;
    require(check_plausible(cache, fixture->weights, margin, &words, &plausible));
    return plausible;
}

static void test_a_spelling_is_plausible_within_the_margin_of_the_likeliest(void **state) {
    const PairFixture *fixture = *state;
    const PairModel *model = fixture->weights->model;
    PlausibilityCache cache = {0};
    uint64_t seed = 3;
    size_t beaten = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        char word[LONGEST + 1];
        Buffer text = {0};
        random_word(&seed, word);
        random_reading(&seed, word, &text);
        const char *reading = buffer_text(&text);
        int32_t cost = least_cost(model, WORD_START, word, reading);
        int32_t excess = cost - least_cost(model, WORD_START, NULL, reading);
        require(cost != INT32_MAX);
        assert_true(
            is_judged_plausible(fixture, &cache, word, span_of(reading), excess > 0 ? excess : 0));
        assert_false(excess > 0 &&
                     is_judged_plausible(fixture, &cache, word, span_of(reading), excess - 1));
        beaten += excess > 0;
        buffer_free(&text);
    }
    assert_true(beaten > TRIALS / 10);
    plausibility_cache_free(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_chances_sum_to_one_in_every_context),
        cmocka_unit_test(test_the_decoder_finds_the_likeliest_reading),
        cmocka_unit_test(test_a_spelling_is_plausible_within_the_margin_of_the_likeliest)};
    return cmocka_run_group_tests(tests, learn, forget);
}
