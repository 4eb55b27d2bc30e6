/* Measuring texts as sclite does. Unless a test says otherwise, sclite 2.10 gives these alignments.
 */
#include "sclite/sclite.h"
#include "score/measure.h"
#include "unit/align/oracle.h"
#include "unit/support.h"

static const Counting COSTS = {.sclite.costs = true};
static const Counting NIST = {.sclite.nist = true};
static const Counting ALL = {
    .sclite.nist = true, .sclite.optional_words = true, .sclite.fragments = true};

/* `expected` has reference:hypothesis for each column, with = in place of : for a hit. */
static SegmentCounts check(Counting counting, const char *reference, const char *hypothesis,
                           const char *expected) {
    Measurer *measurer = measurer_new(counting, 1);
    TextPair pair = {span_of(reference), span_of(hypothesis)};
    Alignment alignment = {0};
    Path path = {0};
    Buffer found = {0};
    SegmentCounts counts;
    Error error;
    require(measurer && measure_pair(measurer, pair, &counts, &path, &error));
    require(measure_word_alignment(measurer, pair, &alignment, &error));
    require(path.count == alignment.count);
    for (size_t i = 0; i < alignment.count; i++) {
        AlignedPair column = alignment.items[i];
        assert_int_equal(path.items[i], column.edit);
        buffer_format(&found, "%s%.*s%c%.*s", i ? " " : "", SPAN_ARGS(column.reference),
                      column.edit == EDIT_HIT ? '=' : ':', SPAN_ARGS(column.hypothesis));
    }
    assert_string_equal(buffer_text(&found), expected);
    assert_same_edits(counts.words, path_edits(path));
    require(measure_char_alignment(measurer, pair, true, &alignment, &error));
    assert_int_equal(alignment.count, counts.chars.hits + edits_errors(counts.chars));
    buffer_free(&found);
    free(path.items);
    free(alignment.items);
    measurer_free(measurer);
    return counts;
}

TEST(costs_can_exceed_the_fewest_edits) {
    check(COSTS, "a b c d e", "x y z a b", ":x :y :z a=a b=b c: d: e:");
    check(COSTS, "a a", "c", "a: a:c");
    check(COSTS, "a b", "b a", "a: b=b :a");
    check(COSTS, "", "", "");
    check(COSTS, "", "a", ":a");
}

/* Our own rule: each option reads only its own markup. */
TEST(costs_alone_read_no_markup) {
    check(COSTS, "A { @ b;t (c) d-", "a { @ b c de", "A:a {={ @=@ b;t:b (c):c d-:de");
    check((Counting){.sclite.optional_words = true}, "(A) b-", "bc", "A= b-:bc");
    check((Counting){.sclite.fragments = true}, "(a) b-", "bc", "(a): b-=bc");
}

TEST(only_ascii_case_is_folded) {
    check(NIST, "The Éa", "tHE éA", "the=the Éa:éa");
}

TEST(choices) {
    check(NIST, "x { a / b c / @ } y", "x b c y", "x=x b=b c=c y=y");
    check(NIST, "x { a / b c / @ } y", "x y", "x=x y=y");
    check(NIST, "{a/{b/c d} e}{f/g}", "c d e g", "c=c d=d e=e g=g");
    check(NIST, "{ a / b }", "{ c / b }", "b=b");
    check(NIST, "{ a / b }", "{ c / d }", "a:c");
    check(NIST, "{ a / @ }", "z", ":z");
    check(NIST, "{ a / } b", "b", "a: b=b");
    check(NIST, "and/or a} @ /", "and/or a} /", "and/or=and/or a}=a} /=/");
}

TEST(tags_escapes_and_stars) {
    check(NIST, "a;one;two b\\;c;three d* *", "a;four b\\;c d *", "a=a b;c=b;c d=d *=*");
}

TEST(optional_words) {
    check(NIST, "(uh) a", "a", "(uh): a=a");
    check(ALL, "(uh) a", "a", "uh= a=a");
    check(ALL, "(uh) a", "uh a", "uh=uh a=a");
    check(ALL, "(uh) a", "um a", "uh:um a=a");
    check(ALL, "a", "(uh) a", "=uh a=a");
}

TEST(fragments) {
    check(NIST, "fi-", "fish", "fi-:fish");
    check(ALL, "fi- -ish fish (fi-)", "fish fish fi- fi", "fi-=fish -ish=fish fish=fi- fi-=fi");
    check(ALL, "fish- x - x -ish", "fi- x a x sh", "fish-:fi- x=x -:a x=x -ish:sh");
}

/* Our own rule: sclite counts either words or characters. */
TEST(characters_are_those_of_the_chosen_words) {
    SegmentCounts counts = check(ALL, "{ CAT;n / a b } (uh) x", "cat y", "cat=cat uh= x:y");
    assert_same_edits(counts.chars, (Edits){7, 1, 0, 0});
}

static void assert_refused(Span reference, Span hypothesis, const char *message) {
    Measurer *measurer = measurer_new(NIST, 1);
    require(measurer);
    SegmentCounts counts;
    Error error;
    assert_false(measure_pair(measurer, (TextPair){reference, hypothesis}, &counts, NULL, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_non_null(strstr(error.message, message));
    measurer_free(measurer);
}

TEST(malformed_choices_are_refused) {
    Span fine = span_of("a");
    assert_refused(span_of("a { b / { c }"), fine,
                   "reference has a { that is never closed at \"{ b / { c }\"");
    assert_refused(fine, span_of("a / b } c"), "hypothesis has a } that closes nothing at \"} c\"");
    assert_refused(span_of("{ / }"), fine, "an empty choice");
}

TEST(nesting_has_a_limit) {
    Buffer text = {0};
    buffer_add_repeated(&text, '{', 101);
    buffer_add_byte(&text, 'a');
    buffer_add_repeated(&text, '}', 100);
    assert_refused(buffer_span(&text), span_of("a"), "nested more than 100 deep");
    check(NIST, buffer_text(&text) + 1, "a", "a=a");
    buffer_free(&text);
}

TEST(too_much_work_is_refused) {
    Buffer texts[2] = {0};
    for (size_t i = 0; i < 120000; i++) {
        buffer_add_text(&texts[0], i ? " a" : "a");
        buffer_add_text(&texts[1], i ? " b" : "b");
    }
    assert_refused(buffer_span(&texts[0]), buffer_span(&texts[1]), "too many words and errors");
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
}

TEST(lost_markup_is_noticed) {
    static const char *const lost[][2] = {{"{ a / b }", "a b"},     {"{ a / @ }", "{ a / }"},
                                          {"{ a / . }", "{ a / }"}, {"(uh) a", "uh a"},
                                          {"fi- a", "fi a"},        {"a;noun", "a noun"}};
    for (size_t i = 0; i < COUNT_OF(lost); i++) {
        assert_false(markup_survives(ALL.sclite, span_of(lost[i][0]), span_of(lost[i][1])));
        assert_true(markup_survives(COSTS.sclite, span_of(lost[i][0]), span_of(lost[i][1])));
    }
    assert_true(markup_survives(ALL.sclite, span_of("{A/B}\t(UH) FI- so;"),
                                span_of("{ a / b } (uh) fi- so")));
    assert_true(markup_survives(NIST.sclite, span_of("(uh) fi- and/or"), span_of("uh fi and or")));
}

TEST(choices_are_noticed) {
    assert_true(has_choices(NIST.sclite, span_of("a {b/c}")));
    assert_false(has_choices(NIST.sclite, span_of("a b/c")));
    assert_false(has_choices(COSTS.sclite, span_of("a {b/c}")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_can_exceed_the_fewest_edits),
        cmocka_unit_test(costs_alone_read_no_markup),
        cmocka_unit_test(only_ascii_case_is_folded),
        cmocka_unit_test(choices),
        cmocka_unit_test(tags_escapes_and_stars),
        cmocka_unit_test(optional_words),
        cmocka_unit_test(fragments),
        cmocka_unit_test(characters_are_those_of_the_chosen_words),
        cmocka_unit_test(malformed_choices_are_refused),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(too_much_work_is_refused),
        cmocka_unit_test(lost_markup_is_noticed),
        cmocka_unit_test(choices_are_noticed),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
