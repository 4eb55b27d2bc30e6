/* Measuring texts at unit costs. */
#include "score/measure.h"
#include "text/utf8.h"
#include "unit/align/oracle.h"
#include "unit/support.h"

/* They share beginnings, endings and parts of characters, and some differ only far from both ends.
 */
static const char *const VOCABULARY[] = {"a",
                                         "ab",
                                         "ba",
                                         "é",
                                         "è",
                                         "aé",
                                         "©",
                                         "ڵ",
                                         "😀",
                                         "😁",
                                         "abcdefgh",
                                         "abcdefghi",
                                         "aaaaaaaaa",
                                         "aaaaaaaaaa",
                                         "abcdefgh-1-ijklmnop",
                                         "abcdefgh-2-ijklmnop"};

/* The text has a block of its own, so that a sanitizer sees any read past its ends. */
static Span write_words(TokenList words, size_t first) {
    Buffer text = {0};
    for (size_t i = 0; i < words.count; i++) {
        buffer_add_text(&text, i ? " " : "");
        buffer_add_text(&text, VOCABULARY[(first + words.items[i]) % COUNT_OF(VOCABULARY)]);
    }
    char *exact = text.size ? malloc(text.size) : NULL;
    require(!text.failed && (exact || !text.size));
    Span written = {exact ? memcpy(exact, text.data, text.size) : NULL, text.size};
    buffer_free(&text);
    return written;
}

static TokenList codepoints(Span text, bool without_spaces) {
    TokenList list = {0};
    require(ARRAY_RESERVE(list, text.size));
    for (size_t at = 0; at < text.size;) {
        list.items[list.count] = utf8_next(text, &at);
        list.count += !without_spaces || list.items[list.count] != ' ';
    }
    return list;
}

static void assert_edits_of(Alignment alignment, Path expected) {
    require(alignment.count == expected.count);
    for (size_t i = 0; i < alignment.count; i++) {
        AlignedPair column = alignment.items[i];
        assert_int_equal(column.edit, expected.items[i]);
        assert_int_equal(span_equal(column.reference, column.hypothesis), column.edit == EDIT_HIT);
        assert_int_equal(!column.reference.size, column.edit == EDIT_INSERTION);
        assert_int_equal(!column.hypothesis.size, column.edit == EDIT_DELETION);
    }
}

/* The same errors in the same order, whatever hits lie around them. */
static void assert_errors_of(Alignment alignment, Path expected) {
    size_t at = 0;
    for (size_t i = 0; i < expected.count; i++) {
        while (at < alignment.count && alignment.items[at].edit == EDIT_HIT) {
            at++;
        }
        if (expected.items[i] != EDIT_HIT) {
            require(at < alignment.count);
            assert_int_equal(alignment.items[at++].edit, expected.items[i]);
        }
    }
    for (; at < alignment.count; at++) {
        assert_int_equal(alignment.items[at].edit, EDIT_HIT);
    }
}

static void check_pair(Measurer *measurer, TextPair pair, Path words, bool without_spaces) {
    TokenList reference = codepoints(pair.reference, without_spaces);
    TokenList hypothesis = codepoints(pair.hypothesis, without_spaces);
    Path chars = oracle_path(sequence_of(reference), sequence_of(hypothesis));
    Path path = {0};
    Alignment alignment = {0};
    Error error;
    for (size_t with_path = 0; with_path < 2; with_path++) {
        SegmentCounts counts;
        require(measure_pair(measurer, pair, &counts, with_path ? &path : NULL, &error));
        assert_same_edits(counts.words, path_edits(words));
        assert_same_edits(counts.chars, path_edits(chars));
    }
    assert_same_path(path, words);
    require(measure_word_alignment(measurer, pair, &alignment, &error));
    assert_edits_of(alignment, words);
    require(measure_char_alignment(measurer, pair, true, &alignment, &error));
    assert_edits_of(alignment, chars);
    require(measure_char_alignment(measurer, pair, false, &alignment, &error));
    assert_errors_of(alignment, chars);
    free(reference.items);
    free(hypothesis.items);
    free(chars.items);
    free(path.items);
    free(alignment.items);
}

static void check_random(Counting counting) {
    Measurer *measurer = measurer_new(counting, 1);
    require(measurer);
    uint64_t seed = 1;
    for (size_t round = 0; round < 4000; round++) {
        uint32_t alphabet = 2 + random_below(&seed, round % 2 ? 2 : COUNT_OF(VOCABULARY) - 1);
        size_t first = random_below(&seed, COUNT_OF(VOCABULARY));
        TokenList a = random_tokens(&seed, random_below(&seed, round % 20 ? 8 : 90), alphabet);
        TokenList b = with_errors(&seed, a, alphabet, random_below(&seed, round % 3 ? 200 : 1000));
        TextPair pair = {write_words(a, first), write_words(b, first)};
        Path words = oracle_path(sequence_of(a), sequence_of(b));
        check_pair(measurer, pair, words, counting.without_spaces);
        free(words.items);
        free(a.items);
        free(b.items);
        free((void *)pair.reference.data);
        free((void *)pair.hypothesis.data);
    }
    measurer_free(measurer);
}

TEST(random_texts) {
    check_random((Counting){0});
}

TEST(random_texts_without_spaces) {
    check_random((Counting){.without_spaces = true});
}

TEST(graphemes_of_one_code_point_count_as_code_points) {
    check_random((Counting){.graphemes = true});
}

static Edits character_edits(Counting counting, const char *reference, const char *hypothesis) {
    Measurer *measurer = measurer_new(counting, 1);
    SegmentCounts counts;
    Error error;
    require(measurer && measure_pair(measurer, (TextPair){span_of(reference), span_of(hypothesis)},
                                     &counts, NULL, &error));
    measurer_free(measurer);
    return counts.chars;
}

TEST(a_grapheme_is_right_or_wrong_as_a_whole) {
    Counting graphemes = {.graphemes = true};
    const char *vowelled = "\u0628\u064E\u0628\u0651\u0650";
    assert_same_edits(character_edits((Counting){0}, vowelled, "\u0628\u0628"),
                      (Edits){2, 0, 3, 0});
    assert_same_edits(character_edits(graphemes, vowelled, "\u0628\u0628"), (Edits){0, 2, 0, 0});
    assert_same_edits(character_edits(graphemes, vowelled, vowelled), (Edits){2, 0, 0, 0});
    /* Two flags, and a pair of people joined by U+200D. */
    assert_same_edits(character_edits(graphemes, "🇮🇶🇮🇷 👩\u200D👧", "🇮🇶🇮🇸 👩\u200D👧"),
                      (Edits){3, 1, 0, 0});
    graphemes.without_spaces = true;
    assert_same_edits(character_edits(graphemes, "x\u0323 y", "x\u0323y"), (Edits){2, 0, 0, 0});
}

TEST(the_limit_is_in_characters) {
    Buffer text = {0};
    buffer_add_repeated(&text, 'a', 9999999);
    buffer_add_text(&text, "é");
    assert_int_equal(character_edits((Counting){0}, buffer_text(&text), buffer_text(&text)).hits,
                     10000000);
    buffer_add_byte(&text, 'a');
    Measurer *measurer = measurer_new((Counting){0}, 1);
    require(measurer);
    SegmentCounts counts;
    Error error;
    assert_false(measure_pair(measurer, (TextPair){span_of("a"), buffer_span(&text)}, &counts, NULL,
                              &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_non_null(strstr(error.message, "hypothesis has more than 10,000,000 characters"));
    measurer_free(measurer);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_texts),
        cmocka_unit_test(random_texts_without_spaces),
        cmocka_unit_test(graphemes_of_one_code_point_count_as_code_points),
        cmocka_unit_test(a_grapheme_is_right_or_wrong_as_a_whole),
        cmocka_unit_test(the_limit_is_in_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
