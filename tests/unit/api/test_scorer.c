/* The scorer that a program keeps. */
#include "base/error.h"
#include "orthofold.h"
#include "unit/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* One substitution; then one word split in two, which is a substitution and an insertion. */
static const char *const REFS[] = {"the red fox", "nobody came"};
static const char *const HYPS[] = {"the red box", "no body came"};

static of_scorer *scorer_with(const char *name, const char *value) {
    of_options *options = of_options_new();
    of_scorer *scorer = NULL;
    if (name) {
        assert_int_equal(of_options_set(options, name, value, NULL), OF_OK);
    }
    assert_int_equal(of_scorer_new(options, &scorer, NULL), OF_OK);
    of_options_free(options);
    return scorer;
}

static int total(const of_scorer *scorer, of_field field) {
    return (int)of_result_number(of_scorer_total(scorer), field);
}

TEST(it_gives_counts_causes_and_alignments) {
    of_scorer *scorer = scorer_with(NULL, NULL);
    assert_null(of_scorer_total(scorer));
    assert_int_equal(of_scorer_run(scorer, 2, REFS, HYPS, OF_CAUSES, NULL), OF_OK);
    assert_int_equal(total(scorer, OF_WORDS), 5);
    assert_int_equal(total(scorer, OF_WORD_SUB), 2);
    assert_int_equal(total(scorer, OF_WORD_INS), 1);
    assert_int_equal(total(scorer, OF_ERRORS_SPACING), 2);
    assert_int_equal(total(scorer, OF_ERRORS_RECOGNITION), 1);
    assert_true(of_result_number(of_scorer_total(scorer), OF_CER) == 2.0 / 22);

    const of_result *segment = NULL;
    assert_int_equal(of_scorer_segment(scorer, 0, &segment, NULL), OF_OK);
    assert_string_equal(of_result_text(segment, OF_ID), "1");
    assert_string_equal(of_result_text(segment, OF_HYP), "the red box");
    assert_null(of_result_text(segment, OF_SPEAKER));
    assert_int_equal(of_result_step_count(segment), 3);
    assert_null(of_result_step(segment, 0, OF_STEP_CAUSE));
    assert_string_equal(of_result_step(segment, 2, OF_STEP_EDIT), "substitution");
    assert_string_equal(of_result_step(segment, 2, OF_STEP_REF), "fox");
    assert_string_equal(of_result_step(segment, 2, OF_STEP_HYP), "box");
    assert_string_equal(of_result_step(segment, 2, OF_STEP_CAUSE), "recognition");
    assert_null(of_result_step(segment, 3, OF_STEP_EDIT));
    assert_int_equal(of_scorer_segment(scorer, 2, &segment, NULL), OF_BAD_USAGE);
    assert_null(segment);
    of_scorer_free(scorer);
}

TEST(each_run_replaces_the_last_and_a_failure_spoils_nothing) {
    of_scorer *scorer = scorer_with("profile", "basic");
    char text[] = "The, RED fox";
    assert_int_equal(of_scorer_run(scorer, 2, REFS, HYPS, OF_COUNTS, NULL), OF_OK);
    assert_true(isnan(of_result_number(of_scorer_total(scorer), OF_ERRORS_SPACING)));

    of_error *error = NULL;
    const char *const bad[] = {"a", "\xFF"};
    assert_int_equal(of_scorer_run(scorer, 2, REFS, bad, OF_COUNTS, &error), OF_BAD_INPUT);
    assert_string_equal(of_error_file(error), "hyps");
    assert_int_equal(of_error_line(error), 2);
    assert_int_equal(of_scorer_segment_count(scorer), 0);
    of_error_free(error);

    assert_int_equal(of_scorer_run(scorer, 1, REFS, &(const char *){text}, OF_CAUSES, NULL), OF_OK);
    memset(text, 'x', sizeof text - 1);
    const of_result *segment = NULL;
    assert_int_equal(of_scorer_segment(scorer, 0, &segment, NULL), OF_OK);
    assert_string_equal(of_result_text(segment, OF_HYP), "the red fox");
    assert_int_equal(total(scorer, OF_WORD_HITS), 3);
    of_scorer_free(scorer);
}

TEST(a_limit_leaves_the_results_complete) {
    of_scorer *scorer = scorer_with("max-wer", "10%");
    assert_int_equal(of_scorer_run(scorer, 2, REFS, HYPS, OF_COUNTS, NULL), OF_THRESHOLD);
    assert_int_equal(total(scorer, OF_WORD_HITS), 3);
    of_scorer_free(scorer);
}

static void write_profile(const char *path, const char *base) {
    FILE *file = fopen(path, "w");
    require(file);
    fprintf(file, "{\"format\": 1, \"name\": \"own\", \"version\": 1, \"extends\": \"%s\"}", base);
    assert_int_equal(fclose(file), 0);
}

TEST(it_notices_a_changed_profile_and_keeps_its_own) {
    char path[] = "/tmp/orthofold-test-XXXXXX";
    close(mkstemp(path));
    write_profile(path, "basic@1");
    of_scorer *scorer = scorer_with("profile", path);
    assert_true(of_scorer_is_current(scorer));
    write_profile(path, "plain@1");
    assert_false(of_scorer_is_current(scorer));
    unlink(path);
    assert_false(of_scorer_is_current(scorer));
    assert_int_equal(
        of_scorer_run(scorer, 1, REFS, &(const char *){"THE RED FOX"}, OF_COUNTS, NULL), OF_OK);
    assert_int_equal(total(scorer, OF_WORD_HITS), 3);
    of_scorer_free(scorer);
}

TEST(the_fields_have_the_names_of_their_columns) {
    assert_string_equal(of_field_name(OF_DURATION), "duration");
    assert_string_equal(of_field_name(OF_CHAR_DEL), "char_del");
    assert_string_equal(of_field_name(OF_UNMAPPED_CHARS), "unmapped_chars");
    assert_string_equal(of_field_name(OF_ERRORS_RECOGNITION), "errors_recognition");
    assert_null(of_field_name((of_field)1000));
    assert_int_equal(of_field_type_of(OF_WER), OF_REAL);
    assert_int_equal(of_field_type_of(OF_WORDS), OF_INTEGER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_counts_causes_and_alignments),
        cmocka_unit_test(each_run_replaces_the_last_and_a_failure_spoils_nothing),
        cmocka_unit_test(a_limit_leaves_the_results_complete),
        cmocka_unit_test(it_notices_a_changed_profile_and_keeps_its_own),
        cmocka_unit_test(the_fields_have_the_names_of_their_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
