/* The public interface, used as a host program would. */
#include "base/buffer.h"
#include "orthofold.h"
#include "unit/support.h"

#include <cJSON.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* Five hits, and one each of substitution, deletion and insertion. */
static const char *const IDS[] = {"u1", "u2"};
static const char *const REFS[] = {"the red fox", "an old owl flew"};
static const char *const HYPS[] = {"the red box", "old owl flew off"};
static const char REF_FILE[] = "id\ttext\nu1\tthe red fox\nu2\tan old owl flew\n";
static const char HYP_FILE[] = "id\ttext\nu2\told owl flew off\nu1\tthe red box\n";

static of_options *with_segments(const char *const *ids, size_t hypotheses) {
    of_options *options = of_options_new();
    assert_int_equal(of_options_add_segments(options, "ref", 2, ids, REFS, NULL, NULL), OF_OK);
    assert_int_equal(of_options_add_segments(options, "hyp", hypotheses, ids, HYPS, NULL, NULL),
                     OF_OK);
    return options;
}

static const cJSON *first_of(const cJSON *object, const char *key) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(object, key), 0);
}

/* Scores, checks the counts and frees the options. */
static void check_counts(of_options *options, of_status expected) {
    static const char *const NAMES[] = {"n", "hits", "sub", "del", "ins"};
    static const int COUNTS[] = {7, 5, 1, 1, 1};
    char *json = NULL;
    of_error *error = NULL;
    assert_int_equal(of_score(options, &json, &error), expected);
    assert_int_equal(error != NULL, expected != OF_OK);
    cJSON *result = cJSON_Parse(json);
    const cJSON *words =
        cJSON_GetObjectItem(first_of(first_of(result, "systems"), "stages"), "words");
    require(words);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_int_equal(cJSON_GetObjectItem(words, NAMES[i])->valueint, COUNTS[i]);
    }
    cJSON_Delete(result);
    of_free(json);
    of_error_free(error);
    of_options_free(options);
}

TEST(segments_bytes_and_files_give_the_same_counts) {
    check_counts(with_segments(IDS, 2), OF_OK);
    check_counts(with_segments(NULL, 2), OF_OK);

    of_options *options = of_options_new();
    of_options_add_bytes(options, "ref.tsv", REF_FILE, strlen(REF_FILE), NULL);
    of_options_add_bytes(options, "hyp.tsv", HYP_FILE, strlen(HYP_FILE), NULL);
    check_counts(options, OF_OK);

    char path[] = "/tmp/orthofold-test-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, REF_FILE, strlen(REF_FILE)), strlen(REF_FILE));
    close(file);
    options = of_options_new();
    of_options_add_argument(options, path, NULL);
    of_options_add_segments(options, "hyp", 2, IDS, HYPS, NULL, NULL);
    check_counts(options, OF_OK);
    unlink(path);
}

TEST(arguments_are_copied) {
    char bytes[sizeof REF_FILE];
    char text[] = "the red box";
    of_options *options = of_options_new();
    of_options_add_bytes(options, "ref.tsv", memcpy(bytes, REF_FILE, sizeof bytes),
                         strlen(REF_FILE), NULL);
    of_options_add_segments(options, "hyp", 2, IDS, (const char *[]){text, HYPS[1]}, NULL, NULL);
    memset(bytes, 'x', sizeof bytes);
    text[0] = 'x';
    check_counts(options, OF_OK);
}

/* Praat's table of two tiers, of which either may be the transcript. */
static of_options *with_tiers(void) {
    static const char TIERS[] = "tmin\ttier\ttext\ttmax\n0\tsaid\tthe red fox\t2\n"
                                "0\tin French\tle renard roux\t2\n";
    of_options *options = of_options_new();
    of_options_add_bytes(options, "story.tsv", TIERS, strlen(TIERS), NULL);
    return options;
}

TEST(each_choice_of_a_refusal_settles_it) {
    static const char *const EXPECTED[][2] = {{"said", "the red fox"},
                                              {"in French", "le renard roux"}};
    of_options *options = with_tiers();
    of_error *error = NULL;
    assert_int_equal(of_inspect(options, NULL, &error), OF_BAD_INPUT);
    assert_int_equal(of_error_choice_count(error), COUNT_OF(EXPECTED));
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        const char *option = of_error_choice(error, i, OF_CHOICE_OPTION);
        const char *value = of_error_choice(error, i, OF_CHOICE_VALUE);
        char *json = NULL;
        assert_string_equal(value, EXPECTED[i][0]);
        assert_non_null(strstr(of_error_choice(error, i, OF_CHOICE_SAMPLE), EXPECTED[i][1]));
        assert_non_null(strstr(of_error_message(error), EXPECTED[i][1]));
        assert_int_equal(of_options_set(options, option, value, NULL), OF_OK);
        assert_int_equal(of_inspect(options, &json, NULL), OF_OK);
        assert_non_null(strstr(json, EXPECTED[i][1]));
        of_free(json);
        of_options_free(options);
        options = with_tiers();
    }
    assert_null(of_error_choice(error, COUNT_OF(EXPECTED), OF_CHOICE_OPTION));
    of_error_free(error);
    assert_int_equal(of_options_set(options, "no-such-option", NULL, &error), OF_BAD_USAGE);
    assert_int_equal(of_error_choice_count(error) + of_error_choice_count(NULL), 0);
    assert_null(of_error_choice(NULL, 0, OF_CHOICE_SAMPLE));
    of_error_free(error);
    of_options_free(options);
}

TEST(a_threshold_comes_with_results) {
    of_options *options = with_segments(IDS, 2);
    of_options_set(options, "max-wer", "0.5", NULL);
    assert_int_equal(of_score(options, NULL, NULL), OF_OK);
    of_options_set(options, "max-wer", "0.4", NULL);
    check_counts(options, OF_THRESHOLD);
}

TEST(every_command_refuses_null_options) {
    of_status (*const commands[])(const of_options *, char **, of_error **) = {
        of_score,   of_freeze,  of_verify, of_audit, of_compare, of_align,
        of_convert, of_inspect, of_tables, of_learn, of_sample};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char *json = (char[]){"stale"};
        of_error *error = NULL;
        assert_int_equal(commands[i](NULL, &json, &error), OF_BAD_USAGE);
        assert_null(json);
        assert_non_null(strstr(of_error_message(error), "NULL"));
        assert_null(of_error_file(error));
        of_error_free(error);
    }
}

TEST(null_and_bad_arguments_change_nothing) {
    of_options *options = with_segments(IDS, 2);
    assert_int_equal(of_options_set(NULL, "seed", "1", NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_set(options, NULL, "1", NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_set(options, "seed", NULL, NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_set(options, "nist", "yes", NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_set(options, "no-such", NULL, NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_add_argument(NULL, "a", NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_add_argument(options, NULL, NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_add_bytes(options, "a", NULL, 1, NULL), OF_BAD_USAGE);
    assert_int_equal(of_options_add_segments(options, "a", 2, IDS, NULL, NULL, NULL), OF_BAD_INPUT);
    check_counts(options, OF_OK);
    assert_null(of_option_at(NULL, 0));
    assert_null(of_option_at("no-such", 0));
    of_options_on_output(NULL, NULL, NULL);
    of_options_on_warning(NULL, NULL, NULL);
    of_options_on_progress(NULL, NULL, NULL);
    of_options_free(NULL);
    of_error_free(NULL);
    of_free(NULL);
}

TEST(errors_name_the_segment) {
    const char *const bad[][2] = {{"a", NULL}, {"a", "\xff"}};
    of_options *options = of_options_new();
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        of_error *error = NULL;
        assert_int_equal(of_options_add_segments(options, "mine", 2, NULL, bad[i], NULL, &error),
                         OF_BAD_INPUT);
        assert_string_equal(of_error_file(error), "mine");
        assert_int_equal(of_error_line(error), 2);
        of_error_free(error);
    }
    of_options_free(options);
    const char *const ids[][2] = {{"u1", "u1"}, {"u1", ""}, {"u1", "u\t2"}};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        of_error *error = NULL;
        options = with_segments(ids[i], 2);
        assert_int_equal(of_score(options, NULL, &error), OF_BAD_INPUT);
        assert_int_equal(of_error_line(error), 2);
        of_error_free(error);
        of_options_free(options);
    }
}

typedef struct {
    pthread_t caller;
    Buffer output, warnings;
    bool elsewhere, unfinished;
    int progress_calls, refusal;
} Heard;

static Heard *hear(void *context) {
    Heard *heard = context;
    heard->elsewhere |= !pthread_equal(heard->caller, pthread_self());
    return heard;
}

static int on_output(void *context, const char *bytes, size_t size) {
    buffer_add(&hear(context)->output, (Span){bytes, size});
    return hear(context)->refusal;
}

static void on_warning(void *context, const char *message) {
    buffer_add_text(&hear(context)->warnings, message);
}

static void on_progress(void *context, const char *task, size_t done, size_t total) {
    hear(context)->progress_calls += task[0] != '\0';
    hear(context)->unfinished = done != total;
}

TEST(callbacks_run_on_the_callers_thread_and_can_stop_it) {
    Heard heard = {.caller = pthread_self()};
    of_options *options = with_segments(IDS, 1);
    of_options_set(options, "json", NULL, NULL);
    of_options_set(options, "threads", "4", NULL);
    of_options_on_output(options, on_output, &heard);
    of_options_on_warning(options, on_warning, &heard);
    of_options_on_progress(options, on_progress, &heard);
    char *json = NULL;
    assert_int_equal(of_score(options, &json, NULL), OF_OK);
    assert_string_equal(buffer_text(&heard.output), json);
    assert_non_null(strstr(buffer_text(&heard.warnings), "u2"));
    assert_true(heard.progress_calls > 0 && !heard.unfinished && !heard.elsewhere);
    of_free(json);

    heard.refusal = 1;
    assert_int_equal(of_score(options, &json, NULL), OF_WRITE_FAILED);
    assert_null(json);
    of_options_on_output(options, NULL, NULL);
    assert_int_equal(of_score(options, NULL, NULL), OF_OK);
    of_options_free(options);
    buffer_free(&heard.output);
    buffer_free(&heard.warnings);
}

static void *score_to_json(void *options) {
    char *json = NULL;
    of_score(options, &json, NULL);
    return json;
}

TEST(calls_share_options_across_threads) {
    pthread_t threads[6];
    of_options *options = with_segments(IDS, 2);
    of_options_set(options, "profile", "ckb", NULL);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, score_to_json, options), 0);
    }
    char *expected = score_to_json(options);
    require(expected);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *json = NULL;
        pthread_join(threads[i], &json);
        require(json);
        assert_string_equal(json, expected);
        of_free(json);
    }
    of_free(expected);
    check_counts(options, OF_OK);
}

TEST(a_decimal_comma_in_the_host_changes_nothing) {
    of_options *options = with_segments(IDS, 2);
    char *expected = score_to_json(options);
    bool found = setlocale(LC_NUMERIC, "de_DE.UTF-8") || setlocale(LC_NUMERIC, "fr_FR.UTF-8");
    if (found) {
        assert_int_equal(of_options_set(options, "max-wer", "0.5", NULL), OF_OK);
        char *json = score_to_json(options);
        require(json && expected);
        assert_string_equal(json, expected);
        assert_string_equal(localeconv()->decimal_point, ",");
        of_free(json);
        setlocale(LC_NUMERIC, "C");
    }
    of_free(expected);
    of_options_free(options);
    if (!found) {
        skip();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_bytes_and_files_give_the_same_counts),
        cmocka_unit_test(arguments_are_copied),
        cmocka_unit_test(each_choice_of_a_refusal_settles_it),
        cmocka_unit_test(a_threshold_comes_with_results),
        cmocka_unit_test(every_command_refuses_null_options),
        cmocka_unit_test(null_and_bad_arguments_change_nothing),
        cmocka_unit_test(errors_name_the_segment),
        cmocka_unit_test(callbacks_run_on_the_callers_thread_and_can_stop_it),
        cmocka_unit_test(calls_share_options_across_threads),
        cmocka_unit_test(a_decimal_comma_in_the_host_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
