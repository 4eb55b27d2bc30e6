/* MAPSSWE's stretches and its Z, worked by hand. */
#include "align/edit/align.h"
#include "score/mapsswe.h"
#include "unit/support.h"

#include <math.h>

static Span path_of(const char *letters, char *edits) {
    static const char CODES[] = {[EDIT_HIT] = '.',
                                 [EDIT_SUBSTITUTION] = 'S',
                                 [EDIT_DELETION] = 'D',
                                 [EDIT_INSERTION] = 'I',
                                 '\0'};
    for (size_t i = 0; letters[i]; i++) {
        edits[i] = (char)(strchr(CODES, letters[i]) - CODES);
    }
    return (Span){edits, strlen(letters)};
}

static bool add(Mapsswe *test, const char *a, const char *b) {
    char edits[2][32];
    return mapsswe_add(test, path_of(a, edits[0]), path_of(b, edits[1]));
}

static uint64_t stretches(const char *a, const char *b) {
    Mapsswe test = {0};
    assert_true(add(&test, a, b));
    return test.stretches;
}

TEST(two_words_that_both_got_right_close_a_stretch) {
    assert_int_equal(stretches("....", "...."), 0);
    assert_int_equal(stretches("S.S.", "...."), 1);
    assert_int_equal(stretches("S..S", "...."), 2);
    assert_int_equal(stretches("S..S", ".D.."), 1);
    assert_int_equal(stretches("S..S", "..I.."), 1);
    assert_int_equal(stretches("I..I", ".."), 2);
    assert_int_equal(stretches("II", ""), 1);
}

TEST(z_is_the_mean_difference_over_its_standard_error) {
    /* The differences are 2, 0, -1 and 3, which are too few, and then 1: mean 1, variance 10/4. */
    Mapsswe test = {0};
    assert_true(add(&test, "SD..S...", "....D..S") && add(&test, "IIS.", ".."));
    assert_true(isnan(mapsswe_z(&test)) && add(&test, "S", "."));
    assert_true(fabs(mapsswe_z(&test) - 1 / sqrt(10.0 / 4 / 5)) < 1e-12);
}

TEST(no_difference_no_variance_and_unequal_references) {
    Mapsswe test = {0};
    assert_true(add(&test, "S..D", "S..S") && mapsswe_z(&test) == 0);
    test = (Mapsswe){0};
    assert_true(add(&test, "S..S..S..S..S", ".............") && isnan(mapsswe_z(&test)));
    assert_false(add(&test, "...", ".."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_words_that_both_got_right_close_a_stretch),
        cmocka_unit_test(z_is_the_mean_difference_over_its_standard_error),
        cmocka_unit_test(no_difference_no_variance_and_unequal_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
