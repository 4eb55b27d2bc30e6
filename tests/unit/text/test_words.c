/* UTF-8, words and display, against ICU where it has the answer. */
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"
#include "unit/support.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

TEST(white_space_is_unicodes) {
    assert_int_equal(count_words(span_of(" a\u200cb\u3000c ")), 2);
    for (uint32_t c = 0; c <= 0x10FFFF; c++) {
        assert_int_equal(is_white_space(c), u_isUWhiteSpace((UChar32)c));
    }
}

static size_t valid_size_by_icu(const uint8_t *bytes, int32_t size, size_t *length) {
    int32_t at = 0;
    for (*length = 0; at < size; ++*length) {
        int32_t start = at;
        UChar32 c = 0;
        U8_NEXT(bytes, at, size, c);
        if (c < 0) {
            return (size_t)start;
        }
    }
    return (size_t)size;
}

TEST(validation_and_length_agree_with_icu) {
    static const char *const PIECES[] = {"a", "long run of ASCII text", "ڵ", "ڵە ڕێ", "€",
                                         "😀", "ڵڵڵڵڵڵڵڵڵڵڵڵڵڵڵڵ"};
    static const uint8_t EDGES[] = {0x80, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0,
                                    0xED, 0xF0, 0xF4, 0xF5, 0xA0, 'a'};
    uint64_t seed = 1;
    Buffer text = {0};
    for (size_t trial = 0; trial < 50000; trial++) {
        buffer_clear(&text);
        for (uint32_t count = 1 + random_below(&seed, 20); count > 0; count--) {
            buffer_add_text(&text, PIECES[random_below(&seed, COUNT_OF(PIECES))]);
        }
        require(text.data);
        for (uint32_t count = random_below(&seed, 3); count > 0; count--) {
            text.data[random_below(&seed, (uint32_t)text.size)] =
                (char)EDGES[random_below(&seed, COUNT_OF(EDGES))];
        }
        size_t length = 0;
        size_t valid = valid_size_by_icu((const uint8_t *)text.data, (int32_t)text.size, &length);
        assert_int_equal(utf8_valid_size(buffer_span(&text)), valid);
        assert_int_equal(utf8_length((Span){text.data, valid}), length);
    }
    buffer_free(&text);
}

TEST(text_cannot_drive_the_terminal) {
    Buffer out = {0};
    add_displayed(&out, span_of("a\033[2J"));
    assert_string_equal(buffer_text(&out), "a<U+001B>[2J");
    assert_int_equal(display_width(span_of("今e\u0301")), 3);
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(white_space_is_unicodes),
                                       cmocka_unit_test(validation_and_length_agree_with_icu),
                                       cmocka_unit_test(text_cannot_drive_the_terminal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
