/* Joining, on seeded random corpora. */
#include "base/buffer.h"
#include "join/join.h"
#include "read/read.h"
#include "text/words.h"
#include "unit/support.h"

#include <math.h>

static Corpus corpus_from(Buffer *table, Side side) {
    Corpus corpus = {0};
    Error error;
    require(read_corpus_bytes("a.tsv", buffer_span(table), &(ReadOptions){.side = side}, &corpus,
                              NULL, &error));
    buffer_free(table);
    return corpus;
}

/* The ids from `first` on, in the order that a step coprime with `count` gives. */
static Corpus numbered(size_t first, size_t count, size_t step, Side side) {
    Buffer table = {0};
    buffer_add_text(&table, "id\ttext\n");
    for (size_t i = 0; i < count; i++) {
        size_t number = first + i * step % count;
        buffer_format(&table, "u%zu\tu%zu\n", number, number);
    }
    return corpus_from(&table, side);
}

TEST(ids_meet_in_any_order_on_any_number_of_threads) {
    enum { COUNT = 40000, SHIFT = 100 };
    Corpus reference = numbered(0, COUNT, 1, SIDE_REFERENCE);
    Corpus hypothesis = numbered(SHIFT, COUNT, 7919, SIDE_HYPOTHESIS);
    for (size_t threads = 1; threads <= 3; threads++) {
        Join join = {0};
        Error error;
        JoinOptions options = {.nist = threads == 3, .threads = threads};
        require(corpus_join(&reference, &hypothesis, options, &join, NULL, &error));
        assert_int_equal(join.extra.count, SHIFT);
        for (size_t row = 0; row < COUNT; row++) {
            assert_true(row < SHIFT ? !join.texts[row].data
                                    : span_equal(join.texts[row],
                                                 segment_id(&reference.segments.items[row])));
        }
        join_free(&join);
    }
    corpus_free(&reference);
    corpus_free(&hypothesis);
}

/* Each text is the middle of its span. */
static Corpus scattered(uint64_t *seed, size_t count, uint32_t longest) {
    Buffer table = {0};
    buffer_add_text(&table, "start\tend\ttext\n");
    for (size_t i = 0; i < count; i++) {
        uint32_t start = random_below(seed, 100);
        uint32_t length = random_below(seed, longest);
        buffer_format(&table, "%u.0\t%u.0\t%.1f\n", start, start + length, start + length / 2.0);
    }
    return corpus_from(&table, SIDE_REFERENCE);
}

static double distance(const Corpus *reference, size_t row, double time) {
    return fmax(fmax(reference->starts[row] - time, time - reference->ends[row]), 0);
}

TEST(every_word_goes_to_a_nearest_segment) {
    uint64_t seed = 2;
    for (size_t round = 0; round < 300; round++) {
        Corpus reference =
            scattered(&seed, 1 + random_below(&seed, 15), 1 + random_below(&seed, 40));
        Corpus hypothesis = scattered(&seed, 50, 4);
        Join join = {0};
        Error error;
        require(corpus_join(&reference, &hypothesis, (JoinOptions){0}, &join, NULL, &error));
        size_t words = 0;
        for (size_t row = 0; row < reference.segments.count; row++) {
            assert_non_null(join.texts[row].data);
            for (Span rest = join.texts[row], word; next_word(&rest, &word); words++) {
                double time = 0;
                require(span_to_double(word, &time));
                for (size_t other = 0; other < reference.segments.count; other++) {
                    assert_true(distance(&reference, row, time) <=
                                distance(&reference, other, time));
                }
            }
        }
        assert_int_equal(words, 50);
        join_free(&join);
        corpus_free(&reference);
        corpus_free(&hypothesis);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_meet_in_any_order_on_any_number_of_threads),
        cmocka_unit_test(every_word_goes_to_a_nearest_segment),
    };
    return cmocka_run_group_tests_name("join", tests, NULL, NULL);
}
