/* Opening profiles: shipped ones, stored ones, derived ones and bad ones. */
#include "profile/opened.h"
#include "unit/profile/profiles.h"
#include "unit/support.h"

#define ONE_STAGE(steps) "\"stages\": [{\"name\": \"s\", \"steps\": [" steps "]}]"

TEST(every_shipped_file_is_locked_and_its_examples_hold) {
    Shipped file;
    size_t passed = 0;
    for (size_t cursor = 0; shipped_next(&cursor, &file);) {
        Error error;
        Opened opened = {0};
        size_t before = passed;
        char *id = span_copy(file.id);
        bool ok = opened_open(id, &opened, &error) && opened_check(&opened, &passed, &error);
        assert_string_equal(ok ? "" : error.message, "");
        /* What was learned is tried by the examples of its profile. */
        bool learned = opened.model || (opened.table && opened.table->has_counts);
        assert_true(opened.description.size > 0 && (passed > before || learned));
        opened_free(&opened);
        free(id);
    }
    assert_true(passed > 0);
}

/* A bare name would let a newer table change a released profile. */
TEST(a_shipped_profile_names_versions_and_reopens_from_its_files) {
    Shipped file;
    for (size_t cursor = 0; shipped_next(&cursor, &file);) {
        Error error;
        char *id = span_copy(file.id);
        Profile *profile = file.kind == FILE_PROFILE ? profile_open(id, NULL, &error) : NULL;
        if (profile) {
            const ProfileInfo *info = profile_info(profile);
            Profile *again = profile_open_files(info->files, info->file_count, "x", NULL, &error);
            require(again);
            assert_string_equal(profile_info(again)->hash.hex, info->hash.hex);
            assert_string_equal(info->files[0].name, "profile.json");
            for (size_t i = 1; i < info->file_count; i++) {
                assert_non_null(strchr(info->files[i].name, '@'));
            }
            profile_free(again);
        }
        assert_int_equal(profile != NULL, file.kind == FILE_PROFILE);
        profile_free(profile);
        free(id);
    }
}

TEST(stored_files_are_all_that_is_used) {
    Error error;
    Profile *profile = profile_open("ckb", NULL, &error);
    require(profile);
    const ProfileInfo *info = profile_info(profile);
    assert_null(profile_open_files(info->files, info->file_count - 1, "x", NULL, &error));
    assert_non_null(strstr(error.message, info->files[info->file_count - 1].name));
    profile_free(profile);
}

TEST(scripts_lead_to_profiles) {
    Error error;
    Strings names = {0};
    assert_true(profiles_for_scripts("Latin", "Cyrillic", &names, &error));
    assert_true(profiles_for_scripts("Latin", NULL, &names, &error));
    require(names.count == 1);
    assert_string_equal(names.items[0], "sr");
    strings_free(&names);
}

static Profile *open_json(const char *json, Error *error) {
    ProfileFile files[] = {{"profile.json", span_of(json)}, {"self.json", span_of(json)}};
    return profile_open_files(files, COUNT_OF(files), "", NULL, error);
}

TEST(bad_profiles_are_refused_with_their_line_and_cause) {
    static const struct {
        const char *json;
        size_t line;
        const char *cause;
    } cases[] = {
        {"[]", 1, "no profile"},
        {"{\n\"format\": 2, \"future\": 1}", 2, "newer orthofold"},
        {"{\"format\": 1, \"name\": \"p\", \"version\": 1.5}", 0, "whole number"},
        {PROFILE_START "\n\"stage\": []}", 2, "\"stage\" is unknown"},
        {PROFILE_START "\"name\": \"q\"}", 1, "twice"},
        {PROFILE_START ONE_STAGE("") "}", 0, "\"reference\" must be"},
        {PROFILE_START "\"reference\": [],\n\"stages\": []}", 2, "1 to 8 stages"},
        {PROFILE_START "\"reference\": [\n\"upper\"]}", 2, "\"upper\" is no step"},
        {PROFILE_START "\"reference\": [\"reference\"]}", 1, "is no step"},
        {PROFILE_START "\"reference\": [{\"icu\": \"No-Such\"}]}", 1, "no transform"},
        {PROFILE_START "\"reference\": [{\"icu\": \"Cyrl(Latn\"}]}", 1, "parenthesis"},
        {PROFILE_START "\"reference\": [\"matching-form\"], " ONE_STAGE("") "}", 1, "once"},
        {PROFILE_START "\"scripts\": {\"reference\": \"Lating\"}}", 1, "no script"},
        {PROFILE_START "\"extends\": \"self\"}", 1, "circle"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(open_json(cases[i].json, &error));
        assert_string_equal(strstr(error.message, cases[i].cause) ? cases[i].cause : error.message,
                            cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
    }
}

TEST(letters_that_icu_leaves_or_a_later_table_loses_are_logged_as_they_came) {
    Error error;
    ConvertedHypothesis result;
    ProfileFile files[] = {
        {"profile.json", span_of(PROFILE_START "\"reference\": [], " ONE_STAGE(
                             "{\"icu\": \"Serbian-Latin/BGN\", \"script\": \"Cyrillic\"}, "
                             "{\"table\": \"a\"}") "}")},
        {"a.table", span_of(TABLE_HEADING "keep a-z {Cyrillic}")}};
    Profile *profile = profile_open_files(files, COUNT_OF(files), "", NULL, &error);
    Converter *converter = profile ? converter_new(profile, &error) : NULL;
    require(converter && convert_hypothesis(converter, span_of("љужаы"), false, &result, &error));
    assert_span_equal(result.stages[0], "ljužaы");
    require(result.lost.count == 2);
    assert_int_equal(result.lost.items[0].codepoint, 0x436);
    assert_int_equal(result.lost.items[1].codepoint, 0x44B);
    assert_non_null(profile_info(profile)->icu_version);
    converter_free(converter);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_file_is_locked_and_its_examples_hold),
        cmocka_unit_test(a_shipped_profile_names_versions_and_reopens_from_its_files),
        cmocka_unit_test(stored_files_are_all_that_is_used),
        cmocka_unit_test(scripts_lead_to_profiles),
        cmocka_unit_test(bad_profiles_are_refused_with_their_line_and_cause),
        cmocka_unit_test(letters_that_icu_leaves_or_a_later_table_loses_are_logged_as_they_came),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
