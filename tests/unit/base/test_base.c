/* Spans, buffers, dictionaries, paths, hashes, JSON and threads. */
#include "base/dictionary.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/parallel.h"
#include "unit/support.h"

#include <math.h>
#include <stdio.h>

TEST(numbers_are_read_whole_or_not_at_all) {
    uint64_t count = 0;
    double number = 0;
    assert_true(span_to_unsigned(span_of("18446744073709551615"), &count) && count == UINT64_MAX);
    assert_true(span_to_double(span_of("-1.5e1"), &number) && number == -15);
    const char *bad[] = {"", "1x", " 1", "nan", "inf", "0x10", "1e999", "1,5"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(span_to_unsigned(span_of(bad[i]), &count));
        assert_false(span_to_double(span_of(bad[i]), &number));
    }
    assert_false(span_to_unsigned(span_of("18446744073709551616"), &count));
}

TEST(numbers_print_short_and_read_back_exactly) {
    Buffer out = {0};
    const double numbers[] = {0.1, 1.0 / 3, 0.1 + 0.2, -2, 12};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add_double(&out, numbers[i]);
        buffer_add_byte(&out, ' ');
    }
    buffer_add_grouped(&out, 1234567);
    assert_string_equal(buffer_text(&out),
                        "0.1 0.3333333333333333 0.30000000000000004 -2 12 1,234,567");
    buffer_free(&out);
}

TEST(numbers_print_as_the_first_precision_of_printf_that_reads_back) {
    Buffer out = {0};
    uint64_t random = 1;
    for (size_t i = 0; i < 200000; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        double top = (double)(random >> (11 + i % 53));
        double value = top / (i % 2 ? pow(10, (double)(i % 23)) : (double)(1 + i % 997));
        value = i % 7 || value == 0 ? value : nextafter(value, i % 3 ? 0 : 1e300);
        char expected[32] = "nan";
        for (int digits = 15; strtod(expected, NULL) != value; digits++) {
            snprintf(expected, sizeof expected, "%.*g", digits, value);
        }
        buffer_clear(&out);
        buffer_add_double(&out, value);
        assert_string_equal(buffer_text(&out), expected);
    }
    buffer_free(&out);
}

TEST(json_is_indented_and_keeps_every_digit) {
    Error error;
    const char *text = "{\"a\":{},\"b:\":[0.30000000000000004,9007199254740991,\"[\\\",]\\\\\"]}";
    cJSON *value = json_parse(span_of(text), "f", 1, &error);
    Buffer out = {0};
    json_print_compact(value, &out);
    assert_string_equal(buffer_text(&out), text);
    buffer_clear(&out);
    json_print(value, &out);
    json_print_compact(NULL, &out);
    json_quote((Span){"\x01\x02x", 2}, &out);
    json_quote((Span){0}, &out);
    assert_string_equal(buffer_text(&out), "{\n\t\"a\":\t{\n\t},\n\t\"b:\":\t[0.30000000000000004, "
                                           "9007199254740991, \"[\\\",]\\\\\"]\n}\n"
                                           "null\"\\u0001\\u0002\"\"\"");
    buffer_free(&out);
    cJSON_Delete(value);
}

TEST(a_dictionary_numbers_keys_in_order) {
    Dictionary dictionary = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        uint32_t key = i % 5000 * 7919;
        assert_int_equal(dictionary_add(&dictionary, (Span){(char *)&key, sizeof key}), i % 5000);
    }
    assert_int_equal(dictionary_find(&dictionary, span_of("absent")), NOT_FOUND);
    dictionary_free(&dictionary);
}

TEST(paths_come_apart) {
    assert_span_equal(path_folder(span_of("a/b.c.d")), "a");
    assert_span_equal(path_folder(span_of("/a")), "/");
    assert_span_equal(path_folder(span_of("a")), "");
    assert_span_equal(path_name(span_of("a/b//")), "b");
    assert_span_equal(path_stem(span_of("a/b.c.d")), "b.c");
    assert_span_equal(path_stem(span_of(".hidden")), ".hidden");
}

TEST(sha256_matches_the_standards_example) {
    assert_string_equal(digest_of(span_of("abc")).hex,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(json_that_cjson_would_cut_is_refused_with_its_line) {
    const char *bad[] = {"\n\"a\\u0000b\"", "\n\"\\u12\"", "1\n2", "{\"a\":\n}"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Error error;
        assert_null(json_parse(span_of(bad[i]), "f", 10, &error));
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_int_equal(error.line, 11);
    }
}

TEST(putting_a_key_again_replaces_it_in_place) {
    JsonBuilder builder = {0};
    cJSON *object = cJSON_CreateObject();
    Buffer out = {0};
    json_put_null(&builder, object, "a");
    json_put_text(&builder, object, "b", "\"\n\x01");
    json_put_count(&builder, object, "a", 1);
    json_print_compact(object, &out);
    assert_string_equal(buffer_text(&out), "{\"a\":1,\"b\":\"\\\"\\n\\u0001\"}");
    assert_false(builder.failed);
    buffer_free(&out);
    cJSON_Delete(object);
}

TEST(a_long_message_is_cut_between_characters) {
    Buffer text = {0};
    for (size_t i = 0; i < 5000; i++) {
        buffer_add_text(&text, "ڵ");
    }
    Error error;
    fail_input(&error, NULL, 0, "x%s", buffer_text(&text));
    assert_true(span_ends_with(span_of(error.message), "ڵ..."));
    buffer_free(&text);
}

static bool fail_from_300(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker;
    memset((char *)context + from, 1, to - from);
    return from < 300 || fail_input(error, NULL, from, "failed");
}

TEST(the_earliest_failure_wins_on_any_number_of_threads) {
    for (size_t threads = 1; threads <= 8; threads++) {
        char done[1000] = {0};
        Error error;
        assert_false(parallel_run((ParallelPlan){threads, sizeof done, 10, NULL, NULL},
                                  fail_from_300, done, &error));
        assert_int_equal(error.line, 300);
        assert_null(memchr(done, 0, 310));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_whole_or_not_at_all),
        cmocka_unit_test(numbers_print_short_and_read_back_exactly),
        cmocka_unit_test(numbers_print_as_the_first_precision_of_printf_that_reads_back),
        cmocka_unit_test(json_is_indented_and_keeps_every_digit),
        cmocka_unit_test(a_dictionary_numbers_keys_in_order),
        cmocka_unit_test(paths_come_apart),
        cmocka_unit_test(sha256_matches_the_standards_example),
        cmocka_unit_test(json_that_cjson_would_cut_is_refused_with_its_line),
        cmocka_unit_test(putting_a_key_again_replaces_it_in_place),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(the_earliest_failure_wins_on_any_number_of_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
