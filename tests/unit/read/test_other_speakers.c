/* Which tiers that were not chosen are read as other speakers' speech. */
#include "base/buffer.h"
#include "read/read.h"
#include "unit/support.h"

/* Reads with the tier `chosen`, and lists the rows that are left out as "tier:text|". */
static void assert_left_out(const char *name, const char *content, const char *chosen,
                            const char *expected) {
    ReadOptions options = {.with_other_speakers = true};
    Corpus corpus = {0};
    Corpus alone = {0};
    Buffer found = {0};
    Error error;
    require(strings_add(&options.tiers, span_of(chosen)));
    require(read_corpus_bytes(name, span_of(content), &options, &corpus, NULL, &error));
    options.with_other_speakers = false;
    require(read_corpus_bytes(name, span_of(content), &options, &alone, NULL, &error));
    assert_null(alone.left_out);
    size_t kept = 0;
    for (size_t row = 0; row < corpus.segments.count; row++) {
        const Segment *segment = &corpus.segments.items[row];
        if (corpus_keeps(&corpus, row)) {
            assert_true(span_equal(segment_id(segment), segment_id(&alone.segments.items[kept++])));
            continue;
        }
        assert_int_equal(corpus.left_out[row], LEFT_OUT_TIER);
        Span tier = column_value(corpus_column(&corpus, span_of(COLUMN_TIER)), row);
        buffer_format(&found, "%.*s:%.*s|", SPAN_ARGS(tier), SPAN_ARGS(segment_text(segment)));
    }
    assert_int_equal(kept, alone.segments.count);
    assert_span_equal(buffer_span(&found), expected);
    buffer_free(&found);
    strings_free(&options.tiers);
    corpus_free(&corpus);
    corpus_free(&alone);
}

/* The chosen tier has two sentences, and the other has the rows given, each "start end text". */
static void assert_taken(const char *chosen, const char *other, const char *rows, bool taken) {
    Buffer table = {0};
    Buffer expected = {0};
    buffer_format(&table, "tier\ttmin\ttmax\ttext\n%s\t0.0\t4.0\tthe goat ran down\n", chosen);
    buffer_format(&table, "%s\t6.0\t9.0\tit was late\n", chosen);
    for (Span rest = span_of(rows), row; span_next(&rest, '\n', &row);) {
        buffer_format(&table, "%s\t%.*s\n", other, SPAN_ARGS(row));
        if (taken) {
            Span text = span_slice(row, strlen("0.0\t0.0\t"), row.size);
            buffer_format(&expected, "%s:%.*s|", other, SPAN_ARGS(text));
        }
    }
    assert_left_out("a.tsv", buffer_text(&table), chosen, buffer_text(&expected));
    buffer_free(&table);
    buffer_free(&expected);
}

TEST(names_tell_speakers_from_other_kinds) {
    static const char *const SPEAKERS[][2] = {
        {"A", "B"},         {"Mary", "John"},           {"Speaker 1", "Speaker 2"},
        {"tx@A", "tx@Bo"},  {"A-frase", "B-frase"},     {"Ana words", "Bo words"},
        {"S1", "Reporter"}, {"P1 (Text)", "P2 (Text)"}, {"FA1", "CHI"}};
    static const char *const OTHERS[][2] = {
        {"A", "comments"},  {"Mary", "Notes"},       {"Mary", "bell"},        {"tx@A", "nt@B"},
        {"tx@A", "xy@A"},   {"A-frase", "A-apunte"}, {"A-frase", "B-apunte"}, {"phrase", "mood"},
        {"A", "B_glosses"}, {"A", "A-cp"},           {"words", "phones"}};
    static const char ROWS[] = "1.5\t2.5\toh really\n4.0\t6.0\tand then";
    for (size_t i = 0; i < COUNT_OF(SPEAKERS); i++) {
        assert_taken(SPEAKERS[i][0], SPEAKERS[i][1], ROWS, true);
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        assert_taken(OTHERS[i][0], OTHERS[i][1], ROWS, false);
    }
}

TEST(a_tier_over_the_same_speech_is_no_speaker_whatever_its_name) {
    assert_taken("A", "B", "0.0\t4.0\tla cabra\n6.0\t9.0\tera tarde", false);
    assert_taken("A", "B", "6.0\t9.0\tera tarde", false);
    assert_taken("A1", "A2", "0.2\t3.9\tthe goat run down\n5.8\t9.3\tit was late", false);
    assert_taken("Kurdi", "Farsi", "0.2\t3.9\tboz david\n5.8\t9.3\tdir bud", false);
    assert_taken("Mary", "John", "0.5\t1.5\tgoat\n1.5\t2.5\tran\n2.5\t3.5\tdown", false);
    assert_taken("Mary", "John", "1.0\t1.0\tpoint", false);
}

TEST(a_speaker_may_echo_another_now_and_then) {
    assert_taken("A", "B", "4.0\t6.0\tand what did you do then\n7.0\t8.0\tit was late", true);
}

TEST(each_other_speaker_gives_one_tier) {
    static const char EXPORT[] = "Ana\tAna\t0.0\t4.0\tthe goat ran\n"
                                 "Bo\tBo\t0.0\t2.5\toh really\n"
                                 "Bo again\tBo\t3.0\t3.5\tdoubtful\n"
                                 "Cy\tCy\t5.0\t6.0\tno\n"
                                 "Ana again\tAna\t7.0\t8.0\tpoints up\n";
    assert_left_out("a.txt", EXPORT, "Ana", "Bo:oh really|Cy:no|");
}

#define TIER(name, type, more, id, from, to, text)                                                 \
    "<TIER TIER_ID='" name "' LINGUISTIC_TYPE_REF='" type "' " more "><ALIGNABLE_ANNOTATION "      \
    "ANNOTATION_ID='" id "' TIME_SLOT_REF1='" from "' TIME_SLOT_REF2='" to                         \
    "'><ANNOTATION_VALUE>" text "</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"

TEST(types_and_parents_count_in_elan) {
    /* clang-format off */
    static const char EAF[] =
        "<ANNOTATION_DOCUMENT>"
        "<TIME_SLOT TIME_SLOT_ID='0' TIME_VALUE='0'/><TIME_SLOT TIME_SLOT_ID='1' TIME_VALUE='1000'/>"
        "<TIME_SLOT TIME_SLOT_ID='2' TIME_VALUE='2000'/><TIME_SLOT TIME_SLOT_ID='3' TIME_VALUE='3000'/>"
        TIER("Mother", "talk", "PARTICIPANT='M'", "a", "0", "3", "the goat ran")
        TIER("Hands", "moves", "PARTICIPANT='C'", "b", "1", "2", "waves")
        TIER("Below", "talk", "PARTICIPANT='D' PARENT_REF='Hands'", "c", "1", "2", "left")
        TIER("Child", "talk", "PARTICIPANT='C'", "d", "1", "2", "oh")
        TIER("tx@E", "one", "PARTICIPANT='E'", "e", "0", "3", "we left")
        TIER("tx@F", "two", "PARTICIPANT='F'", "f", "0", "3", "at dawn")
        "<TIER TIER_ID='tx@G'/></ANNOTATION_DOCUMENT>";
    /* clang-format on */
    assert_left_out("a.eaf", EAF, "Mother", "Child:oh|");
    assert_left_out("a.eaf", EAF, "tx@E", "tx@F:at dawn|");
    assert_left_out("a.eaf", EAF, "tx@G", "tx@E:we left|tx@F:at dawn|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_tell_speakers_from_other_kinds),
        cmocka_unit_test(a_tier_over_the_same_speech_is_no_speaker_whatever_its_name),
        cmocka_unit_test(a_speaker_may_echo_another_now_and_then),
        cmocka_unit_test(each_other_speaker_gives_one_tier),
        cmocka_unit_test(types_and_parents_count_in_elan),
    };
    return cmocka_run_group_tests_name("other speakers", tests, NULL, NULL);
}
