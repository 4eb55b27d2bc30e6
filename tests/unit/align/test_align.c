/* The aligner against the oracle, with each kernel and several thread counts. */
#include "unit/align/oracle.h"
#include "unit/support.h"

static Aligner *aligners[3];

static int make_aligners(__attribute__((unused)) void **state) {
    unsetenv("ORTHOFOLD_KERNEL");
    aligners[0] = aligner_new();
    aligners[1] = aligner_new_threaded(7);
    setenv("ORTHOFOLD_KERNEL", "portable", 1);
    aligners[2] = aligner_new_threaded(2);
    return !(aligners[0] && aligners[1] && aligners[2]);
}

static int free_aligners(__attribute__((unused)) void **state) {
    for (size_t i = 0; i < 3; i++) {
        aligner_free(aligners[i]);
    }
    return 0;
}

static void check_against(Sequence reference, Sequence hypothesis, Path expected) {
    Path path = {0};
    for (size_t i = 0; i < 3; i++) {
        Edits edits;
        require(align_sequences(aligners[i], reference, hypothesis, &edits, &path));
        assert_valid_path(reference, hypothesis, path);
        assert_same_path(path, expected);
        assert_same_edits(edits, path_edits(expected));
        require(align_sequences(aligners[i], reference, hypothesis, &edits, NULL));
        assert_same_edits(edits, path_edits(expected));
    }
    free(path.items);
}

/* Checks both orders, and frees the lists. */
static void check_both_ways(TokenList a, TokenList b) {
    Sequence sides[2] = {sequence_of(a), sequence_of(b)};
    for (size_t i = 0; i < 2; i++) {
        Path expected = oracle_path(sides[i], sides[1 - i]);
        check_against(sides[i], sides[1 - i], expected);
        free(expected.items);
    }
    free(a.items);
    free(b.items);
}

static TokenList letters(const char *text) {
    TokenList list = {0};
    require(ARRAY_RESERVE(list, strlen(text)));
    while (*text) {
        list.items[list.count++] = (uint8_t)*text++;
    }
    return list;
}

/* The paths are those of rapidfuzz 3, which jiwer 4 calls. */
TEST(ties_split_as_in_jiwer) {
    static const char *const cases[][3] = {{"", "", ""},
                                           {"ab", "", "DD"},
                                           {"", "ab", "II"},
                                           {"ab", "ba", "IHD"},
                                           {"ab", "c", "SD"},
                                           {"c", "ab", "IS"},
                                           {"aa", "a", "HD"},
                                           {"abcde", "xyzab", "SSSSS"},
                                           {"kitten", "sitting", "SHHHSHI"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TokenList reference = letters(cases[i][0]);
        TokenList hypothesis = letters(cases[i][1]);
        Path expected = {0};
        for (const char *edit = cases[i][2]; *edit; edit++) {
            require(ARRAY_PUSH(expected, (uint8_t)strcspn("HSDI", (char[]){*edit, 0})));
        }
        check_against(sequence_of(reference), sequence_of(hypothesis), expected);
        free(expected.items);
        check_both_ways(reference, hypothesis);
    }
}

TEST(short_pairs) {
    static const uint32_t rates[] = {20, 150, 500, 1000};
    uint64_t seed = 1;
    for (size_t round = 0; round < 1200; round++) {
        uint32_t alphabet = 2 + random_below(&seed, round % 2 ? 3 : 40);
        TokenList a = random_tokens(&seed, random_below(&seed, round % 3 ? 20 : 400), alphabet);
        check_both_ways(a, with_errors(&seed, a, alphabet, rates[random_below(&seed, 4)]));
    }
}

TEST(lengths_at_the_edges_of_blocks) {
    static const size_t lengths[] = {1, 63, 64, 65, 127, 128, 129, 192, 193, 256, 257};
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        for (size_t j = 0; j <= i; j++) {
            TokenList a = random_tokens(&seed, lengths[i], 3);
            a.items[0] = a.items[a.count - 1] = 9; /* so that nothing is trimmed */
            check_both_ways(a, random_tokens(&seed, lengths[j], 3));
        }
    }
}

TEST(tokens_may_have_any_value) {
    uint64_t seed = 3;
    TokenList sides[2] = {random_tokens(&seed, 150, 5), random_tokens(&seed, 140, 6)};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            sides[side].items[i] = UINT32_MAX - (sides[side].items[i] << 28);
        }
    }
    check_both_ways(sides[0], sides[1]);
}

TEST(long_pairs_are_cut_where_jiwer_cuts) {
    static const uint32_t cases[][3] = {/* length, alphabet, errors in a thousand */
                                        {2100, 2, 150},
                                        {2300, 3000, 3},
                                        {2500, 30, 200},
                                        {4600, 4, 1000}};
    uint64_t seed = 4;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TokenList a = random_tokens(&seed, cases[i][0], cases[i][1]);
        TokenList b = with_errors(&seed, a, cases[i][1], cases[i][2]);
        a.items[0] = a.items[a.count - 1] = cases[i][1];
        check_both_ways(a, b);
    }
}

/* With two tokens many rows have several cheapest cells, and with a period of three nearly all. */
TEST(later_cuts_use_waypoints) {
    uint64_t seed = 7;
    for (size_t periodic = 0; periodic < 2; periodic++) {
        TokenList a = random_tokens(&seed, 9000, 2);
        for (size_t i = 0; periodic && i < a.count; i++) {
            a.items[i] = (uint32_t)(i % 3);
        }
        check_both_ways(a, with_errors(&seed, a, 3, 300));
    }
}

TEST(sizes_on_either_side_of_the_cutting_rule) {
    static const size_t cases[][2] = {{2048, 2048}, {2047, 2048}, {65, 64600},
                                      {64, 65600},  {10, 420000}, {9, 470000}};
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TokenList a = random_tokens(&seed, cases[i][0], 3);
        a.items[0] = a.items[a.count - 1] = 9;
        check_both_ways(a, random_tokens(&seed, cases[i][1], 3));
    }
}

TEST(a_long_gap_does_not_lose_the_path) {
    uint64_t seed = 6;
    TokenList a = random_tokens(&seed, 3600, 20);
    TokenList b = with_errors(&seed, a, 20, 100);
    memmove(b.items + 300, b.items + 1200, (b.count - 1200) * sizeof *b.items);
    check_both_ways(a, b);
}

/* Too long for the oracle. Every token is distinct and the edits are far apart, so only one path
   is cheapest. */
TEST(a_very_long_pair_on_several_threads) {
    TokenList reference = {0};
    TokenList hypothesis = {0};
    Path expected = {0};
    for (uint32_t token = 0; token < 60000; token++) {
        Edit edit = token % 7 ? EDIT_HIT : 1 + token / 7 % 3;
        uint32_t heard = edit == EDIT_SUBSTITUTION ? token + 60000 : token;
        require(ARRAY_PUSH(expected, (uint8_t)edit));
        require(edit == EDIT_INSERTION || ARRAY_PUSH(reference, token));
        require(edit == EDIT_DELETION || ARRAY_PUSH(hypothesis, heard));
    }
    check_against(sequence_of(reference), sequence_of(hypothesis), expected);
    free(reference.items);
    free(hypothesis.items);
    free(expected.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_split_as_in_jiwer),
        cmocka_unit_test(short_pairs),
        cmocka_unit_test(lengths_at_the_edges_of_blocks),
        cmocka_unit_test(tokens_may_have_any_value),
        cmocka_unit_test(long_pairs_are_cut_where_jiwer_cuts),
        cmocka_unit_test(later_cuts_use_waypoints),
        cmocka_unit_test(sizes_on_either_side_of_the_cutting_rule),
        cmocka_unit_test(a_long_gap_does_not_lose_the_path),
        cmocka_unit_test(a_very_long_pair_on_several_threads),
    };
    return cmocka_run_group_tests(tests, make_aligners, free_aligners);
}
