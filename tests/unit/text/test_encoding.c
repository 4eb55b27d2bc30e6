/* Decoding text files. */
#include "text/encoding.h"
#include "unit/support.h"

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

static void assert_decodes(Span bytes, const char *encoding, const char *expected) {
    Buffer content = {0};
    Error error;
    buffer_add(&content, bytes);
    require(decode_text(&content, encoding, "a.txt", NULL, &error));
    assert_span_equal(buffer_span(&content), expected);
    buffer_free(&content);
}

static void assert_refused(Span bytes, const char *encoding, size_t line, const char *cause) {
    Buffer content = {0};
    Error error;
    buffer_add(&content, bytes);
    assert_false(decode_text(&content, encoding, "a.txt", NULL, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_int_equal(error.line, line);
    assert_non_null(strstr(error.message, cause));
    buffer_free(&content);
}

TEST(line_ends_become_newlines_and_marks_go) {
    assert_decodes(BYTES(""), NULL, "");
    assert_decodes(BYTES("a\r\nb\rc\r\r\nd\r\r\"\x1A"), NULL, "a\nb\nc\nd\n\n\"");
    assert_decodes(BYTES("\xEF\xBB\xBFx\n\xEF\xBB\xBFy\xEF\xBB\xBF"), NULL, "x\ny\xEF\xBB\xBF");
}

TEST(utf16_needs_its_mark_or_its_name) {
    assert_decodes(BYTES("\xFF\xFE\xB5\x06\x3E\xD8\x8A\xDD"), "utf-16", "ڵ🦊");
    assert_decodes(BYTES("\x06\x2F\x06\x27\x06\x31\0 \x06\x48\0\n"), "utf-16be", "دار و\n");
    assert_refused(BYTES("o\0w\0l\0"), NULL, 1, "UTF-16 with no byte-order mark");
    assert_refused(BYTES("o\0w\0l\0"), "utf-16", 0, "utf-16le");
}

TEST(the_marks_of_utf32_count_and_that_of_utf7_is_text) {
    assert_decodes(BYTES("\xFF\xFE\0\0x\0\0\0"), NULL, "x");
    assert_decodes(BYTES("\0\0\xFE\xFF\0\0\0x"), NULL, "x");
    assert_decodes(BYTES("+/v8 a+b"), NULL, "+/v8 a+b");
    assert_decodes(BYTES("\xDDsfs"), "latin1", "Ýsfs");
}

TEST(a_legacy_encoding_is_only_named) {
    assert_decodes(BYTES("\xCF\xC7\xD1"), "windows-1256", "دار");
    assert_refused(BYTES("a\r\nb\r\xCF\xC7\xD1"), NULL, 3, "name its encoding");
    assert_refused(BYTES("دار"), "windows-1256", 0, "is UTF-8");
}

TEST(damage_is_refused_with_its_line) {
    assert_refused(BYTES("id text\nu1 a\0b\n"), NULL, 2, "NUL");
    assert_refused(BYTES("\xFF\xFEx\0\n\0\x3E\xD8x\0"), NULL, 2, "UTF-16LE");
    assert_refused(BYTES("\xFF\xFEx\0y"), NULL, 1, "UTF-16LE");
}

TEST(long_text_is_right_across_every_boundary) {
    Buffer text = {0};
    Buffer wide = {0};
    for (size_t i = 0; i < 30000; i++) {
        buffer_add_text(&text, "🦊ڵ\n");
        buffer_add(&wide, BYTES("\x3E\xD8\x8A\xDD\xB5\x06\n\0"));
    }
    const char *expected = buffer_text(&text);
    assert_decodes(buffer_span(&text), NULL, expected);
    assert_decodes(buffer_span(&wide), "utf-16le", expected);
    for (size_t at = 4070; at < 4090; at++) {
        char kept = text.data[at];
        text.data[at] = '\xFF';
        assert_refused(buffer_span(&text), NULL, at / strlen("🦊ڵ\n") + 1, "UTF-8");
        text.data[at] = kept;
    }
    buffer_free(&text);
    buffer_free(&wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_become_newlines_and_marks_go),
        cmocka_unit_test(utf16_needs_its_mark_or_its_name),
        cmocka_unit_test(the_marks_of_utf32_count_and_that_of_utf7_is_text),
        cmocka_unit_test(a_legacy_encoding_is_only_named),
        cmocka_unit_test(damage_is_refused_with_its_line),
        cmocka_unit_test(long_text_is_right_across_every_boundary),
    };
    return cmocka_run_group_tests_name("encoding", tests, NULL, NULL);
}
