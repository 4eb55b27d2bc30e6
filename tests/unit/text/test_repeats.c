/* Runs of repeated text, against trying every start and unit. */
#include "base/buffer.h"
#include "text/repeats.h"
#include "unit/support.h"

/* For ASCII text of letters, stops and spaces. */
static size_t surplus_by_trial(Span text, RunRule rule) {
    size_t largest = 0;
    for (size_t unit = 1; unit < text.size; unit++) {
        for (size_t from = unit; from < text.size; from++) {
            size_t size = 0;
            size_t spaces = 0;
            bool lettered = false;
            for (size_t at = from; at < text.size && text.data[at] == text.data[at - unit]; at++) {
                size++;
                spaces += text.data[at] == ' ';
                lettered |= text.data[at] >= 'a';
            }
            if (lettered && (size + 1) / unit + 1 >= rule.copies && size >= rule.surplus &&
                spaces >= rule.spaces && size > largest) {
                largest = size;
            }
        }
    }
    return largest;
}

TEST(probing_finds_what_trial_finds) {
    uint64_t seed = 14;
    size_t found = 0;
    Buffer text = {0};
    for (size_t round = 0; round < 3000; round++) {
        buffer_clear(&text);
        for (uint32_t runs = 1 + random_below(&seed, 4); runs > 0; runs--) {
            char unit[12];
            size_t size = 1 + (size_t)random_below(&seed, sizeof unit);
            require(size > 0);
            for (size_t i = 0; i < size; i++) {
                unit[i] = "abc ."[random_below(&seed, 5)];
            }
            for (size_t i = 0, length = random_below(&seed, 50); i < length; i++) {
                buffer_add_byte(&text, unit[i % size]);
            }
        }
        RunRule rule = {.copies = 2 + random_below(&seed, 5)};
        rule.surplus = 8 + random_below(&seed, 20);
        rule.spaces = random_below(&seed, 4);
        size_t expected = surplus_by_trial(buffer_span(&text), rule);
        assert_int_equal(largest_surplus(buffer_span(&text), rule), expected);
        found += expected > 0;
    }
    assert_in_range(found, 500, 2500);
    buffer_free(&text);
}

TEST(a_surplus_is_counted_in_whole_characters) {
    /* The letters at each end share a byte with the repeated one. */
    assert_int_equal(largest_surplus(span_of("\u0470аааааааааб"), (RunRule){3, 8, 0}), 8);
    assert_int_equal(largest_surplus(span_of("\u0470ааааааааб"), (RunRule){3, 8, 0}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(probing_finds_what_trial_finds),
                                       cmocka_unit_test(a_surplus_is_counted_in_whole_characters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
