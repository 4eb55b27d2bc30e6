/* Choosing with a model, learning one, and finding a spelling among readings. */
#include "learn/context.h"
#include "spelling/readings.h"
#include "spelling/seen.h"
#include "unit/profile/profiles.h"
#include "unit/support.h"

#define MODEL_START TABLE_HEADING "group A a e\ngroup T k t\nkind V A\ncontexts _ l_ _k g_*l\n"

/* Its table cannot tell x from y, and learning writes both as o. */
static Profile *open_with_model(const char *model, Error *error) {
    ProfileFile files[] = {
        {"profile.json",
         span_of(PROFILE_START "\"reference\": [], \"model\": \"m\", \"learning\": [{\"table\": "
                               "\"back\"}], \"stages\": [{\"name\": \"s\", \"steps\": "
                               "[{\"table\": \"a\"}]}]}")},
        {"a.table", span_of(TABLE_HEADING "o -> y | x || z\nkeep {any}")},
        {"back.table", span_of(TABLE_HEADING "x -> o\ny -> o\nz -> o\nkeep {any}")},
        {"m.model", span_of(model)}};
    return profile_open_files(files, COUNT_OF(files), "", NULL, error);
}

static void assert_chooses(const char *model, const char *text, const char *expected) {
    Error error;
    Profile *profile = open_with_model(model, &error);
    assert_converts(profile, text, expected);
    profile_free(profile);
}

TEST(the_rules_first_reading_wins_without_weights_and_in_a_tie) {
    assert_chooses(MODEL_START "end", "ko", "ky");
    assert_chooses(MODEL_START "trust 50\nchoice x y\nk_ -50\nt_ -51\nend", "ko to", "ky tx");
}

TEST(weights_add_up_over_letters_groups_and_kinds) {
    const char *model = MODEL_START "trust 10\nchoice x y\nk_ -6\n_V -6\nT_*t -20\n._ -11\nend";
    assert_chooses(model, "ko toa koa koe tokt tokk o -o", "ky tya kxa kxe txkt tykk x -x");
}

TEST(bad_models_are_refused) {
    static const char *const cases[][2] = {{MODEL_START "choice x y\nk_ 1\n", "cut short"},
                                           {MODEL_START "k_ 1\nend", "must follow"},
                                           {MODEL_START "choice y x\nend", "order"},
                                           {MODEL_START "choice x y\nq_ 1\nend", "U+0071"},
                                           {MODEL_START "choice x y\nk_ 1.5\nend", "whole number"},
                                           {MODEL_START "choice x y\nkkkkk_ 1\nend", "up to 4"},
                                           {MODEL_START "group B a\nend", "not in use"},
                                           {MODEL_START "seen 12\nend", "hexadecimal digits"},
                                           {MODEL_START "a -> b\nend", "does not belong"},
                                           {"format 7\nend", "newer orthofold"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(open_with_model(cases[i][0], &error));
        assert_string_equal(strstr(error.message, cases[i][1]) ? cases[i][1] : error.message,
                            cases[i][1]);
    }
}

TEST(learning_finds_a_rule_and_remembers_runs_of_words) {
    Error error;
    Buffer file = {0};
    Learned learned;
    Profile *seed = open_with_model(MODEL_START "trust 100\nend", &error);
    ContextLearner *learner = seed ? context_learner_new(seed, &error) : NULL;
    require(learner && context_learner_add(learner, span_of("kxa txe kxe txa kyk tyt"), &error) &&
            context_learner_add(learner, span_of("kyt tyk kz"), &error) &&
            context_learner_finish(learner, span_of("m"), &file, &learned, &error));
    assert_int_equal(learned.used, 9);
    assert_int_equal(learned.right_before, 4);
    assert_int_equal(learned.right_after, 8);
    Profile *profile = open_with_model(buffer_text(&file), &error);
    assert_converts(profile, "aoa eok", "axa eyk");
    const char *const words[] = {"KYK", "tyt,", "kýt", "tyk", "kxa"};
    WordRun run = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_true(word_run_take(&run, span_of(words[i])));
        assert_true(filters_have(&profile_seen_text(profile)->runs, run.words[0]));
        assert_int_equal(
            filters_have(&profile_seen_text(profile)->runs, word_run_hash(&run, RUN_WORDS)),
            i == 3);
    }
    assert_null(strstr(buffer_text(&file), "kxa"));
    profile_free(profile);
    context_learner_free(learner);
    profile_free(seed);
    buffer_free(&file);
}

static Characters lattice_of(const char *pattern) {
    Characters text = {0};
    require(characters_decode(&text, span_of(pattern)));
    for (size_t i = 0; i < text.count; i++) {
        const char *bracket = strchr("(|)", (int)text.items[i].value);
        text.items[i].kind = bracket ? (uint8_t)(CHARACTER_CLOSE + 1 - strlen(bracket)) : 0;
    }
    return text;
}

TEST(a_spelling_is_found_by_its_earliest_readings) {
    static const char *const cases[][3] = {{"k(|i)rd(u|w)", "kirdu", "10"},
                                           {"(a|ab)(bc|c|)", "abc", "00"},
                                           {"(a|ab)(c|)", "ab", "11"},
                                           {"k(|i)", "kii", NULL},
                                           {"(a|b)c", "a", NULL}};
    ReadingPath path = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Characters lattice = lattice_of(cases[i][0]);
        Characters word = lattice_of(cases[i][1]);
        bool found = false;
        require(readings_find(characters_span(&lattice), characters_span(&word), &path, &found));
        assert_int_equal(found, cases[i][2] != NULL);
        for (size_t group = 0; cases[i][2] && cases[i][2][group]; group++) {
            assert_int_equal(path.taken.items[group], cases[i][2][group] - '0');
        }
        free(lattice.items);
        free(word.items);
    }
    reading_path_free(&path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_first_reading_wins_without_weights_and_in_a_tie),
        cmocka_unit_test(weights_add_up_over_letters_groups_and_kinds),
        cmocka_unit_test(bad_models_are_refused),
        cmocka_unit_test(learning_finds_a_rule_and_remembers_runs_of_words),
        cmocka_unit_test(a_spelling_is_found_by_its_earliest_readings),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
