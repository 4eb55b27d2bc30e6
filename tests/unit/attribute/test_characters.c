/* Causes of character errors against a brute-force oracle, which lists every text that the
   hypothesis may stand for and aligns each by itself. */
#include "attribute/attribution.h"
#include "unit/support.h"

enum { MOST = 8192, SMALL = 40, TRIALS = 20000, FAR = 1000 };

/* What one character of the input became in each layer. `I` is a letter that the fold turns into
   `i`, `?` an unmapped character, `_` one that became a space, and `-` a separator. */
typedef struct {
    const char *headline, *readings;
} HeardPiece;

typedef struct {
    char matching[MOST], folded[MOST];
    HeardPiece pieces[MOST];
    size_t count;
    bool counts_spaces;
} CharCase;

/* One text. `*` is any letter. */
typedef struct {
    char letters[SMALL];
    bool is_reading[SMALL];
    size_t count;
} OracleText;

static bool letters_match(const CharCase *test, size_t i, const OracleText *text, size_t j) {
    char written = (text->is_reading[j] ? test->matching : test->folded)[i];
    return written && j < text->count &&
           (text->letters[j] == written || (text->letters[j] == '*' && written != ' '));
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* The rest after a hit of two letters, which may skip the spaces up to another such hit. */
static uint32_t after_hit(const CharCase *test, size_t i, const OracleText *text, size_t j,
                          uint32_t hit[SMALL][SMALL]) {
    do {
        i++;
    } while (test->folded[i] == ' ');
    do {
        j++;
    } while (j < text->count && text->letters[j] == ' ');
    return hit[i][j];
}

static uint32_t distance(const CharCase *test, const OracleText *text, int step) {
    uint32_t cost[SMALL][SMALL];
    uint32_t hit[SMALL][SMALL];
    size_t length = strlen(test->folded);
    for (size_t i = length + 1; i-- > 0;) {
        for (size_t j = text->count + 1; j-- > 0;) {
            hit[i][j] = FAR;
            uint32_t best = i == length && j == text->count ? 0 : FAR;
            if (i < length) {
                best =
                    least(best, cost[i + 1][j] + (test->counts_spaces || test->folded[i] != ' '));
            }
            if (j < text->count) {
                best =
                    least(best, cost[i][j + 1] + (test->counts_spaces || text->letters[j] != ' '));
            }
            if (i < length && j < text->count) {
                best = least(best, cost[i + 1][j + 1] + !letters_match(test, i, text, j));
                if (step == FORGIVE_SPACING && test->folded[i] != ' ' &&
                    letters_match(test, i, text, j)) {
                    hit[i][j] = least(cost[i + 1][j + 1], after_hit(test, i, text, j, hit));
                }
            }
            cost[i][j] = least(best, hit[i][j]);
        }
    }
    return cost[0][0];
}

typedef struct {
    const CharCase *test;
    int step;
    size_t piece; /* the next */
    bool is_reading;
} Listing;

static OracleText with_letter(OracleText text, char letter, bool is_reading) {
    text.is_reading[text.count] = is_reading;
    text.letters[text.count++] = letter;
    return text;
}

/* The least cost of every text that starts with `text` and goes on with the pattern at `at`. */
static uint32_t oracle(Listing list, const char *at, OracleText text) {
    if (!*at && list.piece == list.test->count) {
        return distance(list.test, &text, list.step);
    }
    if (!*at) {
        HeardPiece piece = list.test->pieces[list.piece++];
        list.is_reading = false;
        uint32_t best = oracle(list, piece.headline, text);
        list.is_reading = true;
        return list.step >= FORGIVE_READING ? least(best, oracle(list, piece.readings, text))
                                            : best;
    }
    if (*at == '(') {
        uint32_t best = FAR;
        for (; *at != ')'; at++) {
            best = strchr("(|", *at) ? least(best, oracle(list, at + 1, text)) : best;
        }
        return best;
    }
    if (strchr("|)", *at)) {
        return oracle(list, strchr(at, ')') + 1, text);
    }
    char letter = (char)(strchr("_-", *at) ? ' ' : *at);
    uint32_t best = oracle(list, at + 1, with_letter(text, letter, list.is_reading));
    if (strchr("?_", *at)) {
        best = least(best, oracle(list, at + 1, text));
        best = least(best, oracle(list, at + 1, with_letter(text, '*', false)));
    }
    return best;
}

static Symbols symbols_of(const CharCase *test, bool readings, Symbol *symbols) {
    static const char MARKS[] = "?_- (|)";
    size_t count = 0;
    for (uint32_t i = 0; i < test->count; i++) {
        HeardPiece piece = test->pieces[i];
        for (const char *at = readings ? piece.readings : piece.headline; *at; at++) {
            const char *mark = strchr(MARKS, *at);
            uint8_t kind = (uint8_t)(mark ? SYMBOL_UNMAPPED + (mark - MARKS) : SYMBOL_LETTER);
            symbols[count++] = (Symbol){kind, kind <= SYMBOL_UNMAPPED ? (uint8_t)*at : 0, 0, i};
        }
    }
    return (Symbols){symbols, count};
}

static void align_plainly(const CharCase *test, Symbols headline, Edits *edits, Path *path) {
    static uint32_t written[MOST];
    static uint32_t heard[MOST];
    Sequence reference = {written, 0};
    Sequence hypothesis = {heard, 0};
    for (const char *at = test->folded; *at; at++) {
        written[reference.count] = (uint8_t)*at;
        reference.count += test->counts_spaces || *at != ' ';
    }
    for (size_t i = 0; i < headline.count; i++) {
        if (symbol_is_gap(headline.items[i].kind)) {
            continue;
        }
        if (test->counts_spaces && hypothesis.count && symbol_is_gap(headline.items[i - 1].kind)) {
            heard[hypothesis.count++] = ' ';
        }
        heard[hypothesis.count++] = headline.items[i].value;
    }
    Aligner *aligner = aligner_new();
    require(aligner && align_sequences(aligner, reference, hypothesis, edits, path));
    aligner_free(aligner);
}

/* Whether some hit is further than the margin from every error. */
static bool is_cut(const Path *path) {
    size_t hits = HIT_MARGIN;
    bool cut = false;
    for (size_t i = 0; i < path->count; i++) {
        hits = path->items[i] == EDIT_HIT ? hits + 1 : 0;
        cut |= hits > (size_t)2 * HIT_MARGIN;
    }
    return cut || hits > HIT_MARGIN;
}

static Shares attribute_case(CharCase *test, uint32_t *errors, bool *cut) {
    static Symbol symbols[2][MOST];
    for (size_t i = 0; i == 0 || test->matching[i - 1]; i++) {
        test->folded[i] = (char)(test->matching[i] == 'I' ? 'i' : test->matching[i]);
    }
    Symbols headline = symbols_of(test, false, symbols[0]);
    Symbols readings = symbols_of(test, true, symbols[1]);
    Attributor attributor = {0};
    Path path = {0};
    Edits edits;
    Shares shares;
    align_plainly(test, headline, &edits, &path);
    AttributionInput input = {.folded = span_of(test->folded),
                              .matching = span_of(test->matching),
                              .headline = headline,
                              .readings = &readings,
                              .path = &path};
    require(attribute_characters(&attributor, &input,
                                 (CharCounting){.counts_spaces = test->counts_spaces}, &shares));
    *errors = edits_errors(edits);
    *cut = is_cut(&path);
    attributor_free(&attributor);
    free(path.items);
    return shares;
}

static void make_case(uint64_t *seed, CharCase *test) {
    static const HeardPiece PIECES[] = {
        {"a", "a"},     {"b", "b"},     {"a", "a"},      {"b", "b"},        {"i", "I"},
        {"a", "(a|b)"}, {"b", "b(|i)"}, {"bi", "b(i|)"}, {"a", "(ab|I|b)"}, {"a?", "a?"},
        {"a_b", "aIb"}, {"a_b", "a_b"}, {"a-b", "a-b"},  {"b", "(a-b|b)"}};
    size_t length = 0;
    test->count = 0;
    test->counts_spaces = random_below(seed, 5);
    for (uint32_t left = random_below(seed, 6); left > 0; left--) {
        test->pieces[test->count++] = PIECES[random_below(seed, COUNT_OF(PIECES))];
        if (left > 1 && !random_below(seed, 3)) {
            test->pieces[test->count++] = (HeardPiece){" ", " "};
        }
    }
    for (uint32_t left = random_below(seed, 9); left > 0; left--) {
        test->matching[length++] = "aaabbbiI"[random_below(seed, 8)];
        if (left > 1 && !random_below(seed, 3)) {
            test->matching[length++] = ' ';
        }
    }
    test->matching[length] = '\0';
}

TEST(each_step_costs_what_the_oracle_finds) {
    static CharCase test;
    uint64_t seed = 11;
    uint64_t totals[CAUSE_COUNT] = {0};
    size_t whole = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        make_case(&seed, &test);
        uint32_t left = 0;
        bool cut = false;
        Shares shares = attribute_case(&test, &left, &cut);
        whole += !cut;
        for (int step = FORGIVE_UNMAPPED; step <= FORGIVE_SPACING; step++) {
            assert_true(shares.errors[step] <= left);
            left -= shares.errors[step];
            totals[step] += shares.errors[step];
            uint32_t expected = oracle((Listing){&test, step, 0, false}, "", (OracleText){0});
            if (cut ? left < expected : left != expected) {
                fail_msg("trial %zu, step %d: %u, but the oracle has %u", trial, step, left,
                         expected);
            }
        }
        assert_int_equal(shares.errors[CAUSE_RECOGNITION], left);
    }
    assert_true(whole > TRIALS * 9 / 10);
    for (int step = FORGIVE_UNMAPPED; step <= FORGIVE_SPACING; step++) {
        assert_true(totals[step] > TRIALS / 50);
    }
}

TEST(the_quick_test_misses_no_spacing) {
    static const char *const LETTERS[] = {"a", "b", "c", "d", " "};
    static CharCase test = {.counts_spaces = true};
    static Symbol symbols[SMALL];
    uint64_t seed = 12;
    size_t spared = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        char heard[SMALL] = "a";
        size_t length = 1;
        test.matching[0] = 'a';
        test.pieces[0] = (HeardPiece){"a", "a"};
        test.count = 1;
        /* Both end in a letter, and neither has two spaces in a row. */
        for (uint32_t left = 1 + random_below(&seed, 30); left > 0; left--) {
            uint32_t choices = left > 1 ? 5 : 4;
            const char *one = LETTERS[random_below(&seed, choices)];
            const char *other =
                random_below(&seed, 6) ? one : LETTERS[random_below(&seed, choices)];
            if (*one != ' ' || test.matching[length - 1] != ' ') {
                test.matching[length++] = *one;
            }
            if (*other != ' ' || heard[test.count - 1] != ' ') {
                heard[test.count] = *other;
                test.pieces[test.count++] = (HeardPiece){other, other};
            }
        }
        test.matching[length] = '\0';
        uint32_t errors = 0;
        Shares shares = attribute_case(&test, &errors, &(bool){0});
        Path path = {0};
        align_plainly(&test, symbols_of(&test, false, symbols), &(Edits){0}, &path);
        if (!spacing_may_explain_chars(span_of(test.folded), span_of(heard), &path)) {
            assert_int_equal(shares.errors[CAUSE_RECOGNITION], errors);
            spared++;
        }
        free(path.items);
    }
    assert_true(spared > TRIALS / 4);
}

/* Both texts are said `times` times. Each character of `heard` is a piece, where `v` is `a` with
   the other reading `b`. */
static void assert_shares(const char *written, const char *heard, size_t times, Shares expected) {
    static const char MARKS[] = "a\0b\0c\0d\0?\0_\0-\0 ";
    static CharCase test;
    test = (CharCase){.counts_spaces = true};
    for (size_t i = 0; i < times; i++) {
        memcpy(test.matching + i * strlen(written), written, strlen(written) + 1);
        for (const char *at = heard; *at; at++) {
            const char *own = memchr(MARKS, *at, sizeof MARKS);
            test.pieces[test.count++] = own ? (HeardPiece){own, own} : (HeardPiece){"a", "(a|b)"};
        }
    }
    Shares shares = attribute_case(&test, &(uint32_t){0}, &(bool){0});
    assert_memory_equal(&shares, &expected, sizeof shares);
}

TEST(the_space_of_a_missing_or_extra_word_is_not_spacing) {
    assert_shares("ab cd", "abcd", 1, (Shares){{0, 0, 1, 0}});
    assert_shares("ab cd", "a bcd", 1, (Shares){{0, 0, 2, 0}});
    assert_shares("aa bb cc", "aa cc", 1, (Shares){{0, 0, 0, 3}});
    assert_shares("aa", "aa bb", 1, (Shares){{0, 0, 0, 3}});
}

TEST(an_unmapped_character_needs_a_mapped_letter_in_its_word) {
    assert_shares("abc", "_b_", 1, (Shares){{2, 0, 0, 0}});
    assert_shares("abc d", "a__ d", 1, (Shares){{2, 0, 0, 0}});
    assert_shares("ab c", "?? c", 1, (Shares){{0, 0, 0, 2}});
    assert_shares("a b c", "a _ c", 1, (Shares){{0, 0, 0, 2}});
}

TEST(a_long_segment_is_the_sum_of_its_regions) {
    assert_shares("cdccb dcdcc dddc cdcdccdd", "cdccv d?dccdddc cdcdcadd", 100,
                  (Shares){{100, 100, 100, 100}});
    assert_shares("cdbcd", "cdvcd", 500, (Shares){{0, 500, 0, 0}});
    assert_shares("b", "v", 1000, (Shares){{0, 1000, 0, 0}});
    assert_shares("b", "", 1000, (Shares){{0, 0, 0, 1000}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_costs_what_the_oracle_finds),
        cmocka_unit_test(the_quick_test_misses_no_spacing),
        cmocka_unit_test(the_space_of_a_missing_or_extra_word_is_not_spacing),
        cmocka_unit_test(an_unmapped_character_needs_a_mapped_letter_in_its_word),
        cmocka_unit_test(a_long_segment_is_the_sum_of_its_regions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
