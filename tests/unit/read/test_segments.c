/* Reading segments that a program holds in memory. */
#include "read/read.h"
#include "unit/support.h"

static bool read_lists(SegmentLists lists, Corpus *corpus, Error *error) {
    *corpus = (Corpus){0};
    return read_corpus_segments("refs", lists, &(ReadOptions){0}, corpus, &(Listener){0}, error);
}

static const char *const TEXTS[] = {" an  owl\n", "", "cafe\xCC\x81"};

TEST(texts_stay_as_they_are_and_positions_are_ids) {
    Corpus corpus;
    Error error;
    require(read_lists((SegmentLists){3, NULL, TEXTS, NULL}, &corpus, &error));
    assert_int_equal(corpus.ids, IDS_LINES);
    assert_string_equal(corpus.format, "memory");
    assert_int_equal(corpus.columns.count, 0);
    assert_int_equal(corpus.segments.count, 3);
    const char *ids[] = {"1", "2", "3"};
    for (size_t i = 0; i < 3; i++) {
        assert_span_equal(segment_id(&corpus.segments.items[i]), ids[i]);
        assert_span_equal(segment_text(&corpus.segments.items[i]), TEXTS[i]);
        assert_int_equal(corpus.segments.items[i].line, i + 1);
    }
    corpus_free(&corpus);
}

/* U+11A7 is a vowel, though it stands just before the trailing consonants that do compose. */
TEST(names_are_composed_and_distinct_ones_stay_distinct) {
    const char *const ids[] = {"\uAC00", "\uAC00\u11A7", "\u1100\u1161\u11A8"};
    const char *const speakers[] = {"Zoe\u0308  B", "", "x"};
    Corpus corpus;
    Error error;
    require(read_lists((SegmentLists){3, ids, TEXTS, speakers}, &corpus, &error));
    assert_span_equal(segment_id(&corpus.segments.items[1]), "\uAC00\u11A7");
    assert_span_equal(segment_id(&corpus.segments.items[2]), "\uAC01");
    assert_span_equal(column_value(corpus_column(&corpus, span_of("speaker")), 0), "Zo\u00EB  B");
    corpus_free(&corpus);
}

TEST(ids_are_checked_as_in_a_file) {
    static const struct {
        const char *ids[2];
        const char *cause;
    } CASES[] = {
        {{"a", ""}, "no id"}, {{"a", "b\tc"}, "tab"}, {{"\u00E9", "e\u0301"}, "already on line 1"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Corpus corpus;
        Error error;
        assert_false(read_lists((SegmentLists){2, CASES[i].ids, TEXTS, NULL}, &corpus, &error));
        assert_int_equal(error.line, 2);
        assert_non_null(strstr(error.message, CASES[i].cause));
        corpus_free(&corpus);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_stay_as_they_are_and_positions_are_ids),
        cmocka_unit_test(names_are_composed_and_distinct_ones_stay_distinct),
        cmocka_unit_test(ids_are_checked_as_in_a_file),
    };
    return cmocka_run_group_tests_name("segments", tests, NULL, NULL);
}
