/* Attribution against a brute-force oracle: a full table, with every reading tried in turn. */
#include "attribute/attribution.h"
#include "unit/support.h"

enum { MOST = 256, TRIALS = 30000 };

/* A hypothesis is written as text. Letters are a, b, i and I, which the fold turns into i. `!` is a
   word that is only an unmapped character, `?` an unmapped character inside its word, `_` one that
   became a space, `-` a separator, and `(a|b)` a group whose first reading is the chosen one. */
typedef struct {
    char text[MOST];
    size_t starts[MOST], ends[MOST], words[MOST]; /* of each piece between spaces of any kind */
    size_t count;
} Heard;

/* A tab stands for a space that the fold made. */
typedef struct {
    char matching[MOST], folded[MOST];
    Span tokens[2][MOST]; /* folded, and in matching form */
    size_t words[MOST];
    size_t count;
} Written;

static char fold(char letter) {
    return (char)(letter == 'I' ? 'i' : letter == '\t' ? ' ' : letter);
}

static void cut_heard(Heard *heard) {
    size_t word = 0;
    heard->count = 0;
    for (size_t at = 0; heard->text[at];) {
        size_t size = strcspn(heard->text + at, " _-");
        if (size) {
            heard->starts[heard->count] = at;
            heard->ends[heard->count] = at + size;
            heard->words[heard->count++] = word;
        }
        word += !size && heard->text[at] == ' ';
        at += size ? size : 1;
    }
}

static void cut_written(Written *written) {
    size_t word = 0;
    written->count = 0;
    for (size_t at = 0; at < MOST; at++) {
        written->folded[at] = fold(written->matching[at]);
    }
    for (size_t at = 0; written->matching[at];) {
        size_t size = strcspn(written->matching + at, " \t");
        written->tokens[0][written->count] = (Span){written->folded + at, size};
        written->tokens[1][written->count] = (Span){written->matching + at, size};
        written->words[written->count++] = word;
        word += written->matching[at + size] == ' ';
        at += size + (written->matching[at + size] != '\0');
    }
}

/* Whether the pattern up to `end` can spell `letters`. `!` is an unmapped character as itself. */
static bool spells(const char *at, const char *end, const char *letters, bool readings) {
    if (at == end) {
        return !*letters;
    }
    if (*at == '(') {
        bool found = spells(at + 1, end, letters, readings);
        for (const char *next = at; readings && *next != ')'; next++) {
            found = found || (*next == '|' && spells(next + 1, end, letters, readings));
        }
        return found;
    }
    if (*at == '|' || *at == ')' || *at == '-' || *at == ' ') {
        return spells(*at == '|' ? strchr(at, ')') : at + 1, end, letters, readings);
    }
    if (*at == '?' || *at == '_') {
        return spells(at + 1, end, letters, readings) ||
               (*letters && spells(at + 1, end, letters + 1, readings));
    }
    return *letters == (readings ? *at : fold(*at)) && spells(at + 1, end, letters + 1, readings);
}

static bool is_between_words(const char *text, size_t at) {
    return !text[at] || text[at] == ' ';
}

static bool run_matches(const Written *written, size_t from, size_t to, const Heard *heard,
                        size_t first, size_t last, int step) {
    size_t start = heard->starts[first];
    size_t end = heard->ends[last];
    start -= start > 0 && heard->text[start - 1] == '_' &&
             (start == 1 || is_between_words(heard->text, start - 2));
    end += heard->text[end] == '_' && is_between_words(heard->text, end + 1);
    bool found = false;
    for (int form = 0; form <= (step >= FORGIVE_READING); form++) {
        char letters[MOST] = {0};
        for (size_t i = from; i < to; i++) {
            strncat(letters, written->tokens[form][i].data, written->tokens[form][i].size);
        }
        found = found || spells(heard->text + start, heard->text + end, letters, form);
    }
    return found;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t oracle(const Written *written, const Heard *heard, int step) {
    uint32_t cost[32][32] = {{0}};
    for (size_t i = written->count + 1; i-- > 0;) {
        for (size_t p = heard->count + 1; p-- > 0;) {
            uint32_t best = i < written->count ? cost[i + 1][p] + 1 : p < heard->count ? MOST : 0;
            bool one_word = true;
            for (size_t q = p; q < heard->count && heard->words[q] - heard->words[p] < 4; q++) {
                if (one_word) {
                    best = least(best, cost[i][q + 1] + 1);
                    best = i < written->count ? least(best, cost[i + 1][q + 1] + 1) : best;
                }
                for (size_t j = i + 1;
                     j <= written->count && written->words[j - 1] - written->words[i] < 4; j++) {
                    if ((step == FORGIVE_SPACING || (one_word && j == i + 1)) &&
                        run_matches(written, i, j, heard, p, q, step)) {
                        best = least(best, cost[j][q + 1]);
                    }
                }
                one_word = one_word && q + 1 < heard->count &&
                           heard->starts[q + 1] == heard->ends[q] + 1 &&
                           heard->text[heard->ends[q]] == '_';
            }
            cost[i][p] = best;
        }
    }
    return cost[0][0];
}

static Symbols symbols_of(const char *text, bool readings, Symbol *symbols) {
    static const char MARKS[] = "?_- (|)";
    size_t count = 0;
    bool skipping = false;
    for (uint32_t at = 0; text[at]; at++) {
        const char *mark = strchr(MARKS, text[at]);
        uint8_t kind = (uint8_t)(mark ? SYMBOL_UNMAPPED + (mark - MARKS) : SYMBOL_LETTER);
        kind = text[at] == '!' ? SYMBOL_UNMAPPED : kind;
        skipping = !readings && (kind == SYMBOL_OR || (skipping && kind != SYMBOL_CLOSE));
        if (!skipping && (readings || kind < SYMBOL_OPEN)) {
            symbols[count++] =
                (Symbol){kind, (uint8_t)(readings ? text[at] : fold(text[at])), '?', at};
        }
    }
    return (Symbols){symbols, count};
}

/* Numbers each token by its letters, which are few enough to fit. */
static size_t number_tokens(Symbols symbols, uint32_t *numbers) {
    size_t count = 0;
    uint32_t number = 0;
    for (size_t i = 0; i <= symbols.count; i++) {
        if (i < symbols.count && symbols.items[i].kind <= SYMBOL_UNMAPPED) {
            number = number * 131 + symbols.items[i].value;
        } else if (number) {
            numbers[count++] = number;
            number = 0;
        }
    }
    return count;
}

/* A table is used only for many errors, so here one is made for a window with few. */
static void assert_table_agrees(Attributor *attributor) {
    LatticeWindow window = attributor->windows.items[0];
    LatticeTable *table = &attributor->table;
    require(attributor_step(attributor, FORGIVE_SPACING) &&
            find_match_starts(&attributor->lattice, NULL, window) &&
            lattice_table_start(table, &attributor->step, window,
                                attributor->lattice.match_starts.items));
    for (int step = FORGIVE_SPACING; step >= FORGIVE_UNMAPPED; step--) {
        LatticePath paths[2] = {{0}, {0}};
        uint32_t costs[3];
        require(attributor_step(attributor, (Forgiveness)step) &&
                lattice_table_fill(table, &attributor->step, window.bound, true, &costs[2]) &&
                lattice_align(&attributor->aligner, &attributor->step, window, NULL, &costs[0],
                              &paths[0]) &&
                lattice_align(&attributor->aligner, &attributor->step, window, table, &costs[1],
                              &paths[1]));
        assert_int_equal(costs[1], costs[0]);
        assert_int_equal(costs[2], costs[0]);
        assert_int_equal(paths[1].count, paths[0].count);
        for (size_t i = 0; i < paths[0].count; i++) {
            assert_memory_equal(&paths[1].items[i].from, &paths[0].items[i].from,
                                sizeof(LatticePoint));
        }
        free(paths[0].items);
        free(paths[1].items);
    }
}

static Shares attribute_texts(const Written *written, const Heard *heard, uint32_t *errors) {
    Symbol symbols[3][MOST];
    uint32_t numbers[2][MOST];
    Symbols headline = symbols_of(heard->text, false, symbols[0]);
    Symbols readings = symbols_of(heard->text, true, symbols[1]);
    Sequence reference = {
        numbers[0], number_tokens(symbols_of(written->folded, false, symbols[2]), numbers[0])};
    Sequence hypothesis = {numbers[1], number_tokens(headline, numbers[1])};
    Aligner *aligner = aligner_new();
    Attributor attributor = {0};
    Path path = {0};
    Edits edits;
    Shares shares;
    Shares labelled;
    uint8_t causes[MOST];
    require(aligner && align_sequences(aligner, reference, hypothesis, &edits, &path));
    AttributionInput input = {.folded = span_of(written->folded),
                              .matching = span_of(written->matching),
                              .headline = headline,
                              .readings = &readings,
                              .path = &path};
    require(attribute(&attributor, &input, &shares, NULL) &&
            attribute(&attributor, &input, &labelled, causes));
    assert_memory_equal(&shares, &labelled, sizeof shares);
    uint32_t labels[CAUSE_COUNT + 1] = {0};
    for (size_t i = 0; i < path.count; i++) {
        assert_int_equal(causes[i] == CAUSE_NONE, path.items[i] == EDIT_HIT);
        labels[causes[i]]++;
    }
    assert_memory_equal(labels, shares.errors, sizeof shares.errors);
    assert_table_agrees(&attributor);
    *errors = edits_errors(edits);
    attributor_free(&attributor);
    aligner_free(aligner);
    free(path.items);
    return shares;
}

static void append(char *text, const char *more) {
    memcpy(text + strlen(text), more, strlen(more) + 1);
}

#define PICK(seed, choices) (choices)[random_below(seed, COUNT_OF(choices))]

static void make_heard(uint64_t *seed, Heard *heard) {
    static const char *const KEEPING[] = {"a", "b",      "ab",    "I",      "a?",    "?b",
                                          "!", "a(|i)b", "(a|b)", "(I|b)a", "a?(|i)"};
    static const char *const SPLITTING[] = {"a",      "b",       "i",     "a_b",
                                            "a(|i)b", "(a|b)_I", "b(|i)", "a_b_a"};
    bool splitting = random_below(seed, 2);
    for (uint32_t words = random_below(seed, 6); words > 0; words--) {
        append(heard->text, splitting && !random_below(seed, 6) ? "_" : "");
        for (uint32_t pieces = 1 + !random_below(seed, 5); pieces > 0; pieces--) {
            append(heard->text, splitting ? PICK(seed, SPLITTING) : PICK(seed, KEEPING));
            append(heard->text, pieces > 1 ? "-" : "");
        }
        append(heard->text, splitting && !random_below(seed, 6) ? "_" : "");
        append(heard->text, words > 1 ? " " : "");
    }
    cut_heard(heard);
}

static void make_written(uint64_t *seed, Written *written) {
    static const char *const TOKENS[] = {"a",   "b",  "a",   "b",   "i", "I",   "ab",
                                         "aib", "ba", "aIb", "abb", "!", "abab"};
    for (uint32_t count = random_below(seed, 8); count > 0; count--) {
        append(written->matching, PICK(seed, TOKENS));
        append(written->matching, count == 1 ? "" : random_below(seed, 5) ? " " : "\t");
    }
    cut_written(written);
}

TEST(each_step_costs_what_the_oracle_finds) {
    uint64_t seed = 7;
    uint64_t totals[CAUSE_COUNT] = {0};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        Written written = {0};
        Heard heard = {0};
        make_written(&seed, &written);
        make_heard(&seed, &heard);
        uint32_t left = 0;
        Shares shares = attribute_texts(&written, &heard, &left);
        for (int step = FORGIVE_UNMAPPED; step <= FORGIVE_SPACING; step++) {
            assert_true(shares.errors[step] <= left);
            left -= shares.errors[step];
            totals[step] += shares.errors[step];
            if (left != oracle(&written, &heard, step)) {
                fail_msg("'%s' against '%s', step %d: %u, but the oracle has %u", written.matching,
                         heard.text, step, left, oracle(&written, &heard, step));
            }
        }
        assert_int_equal(shares.errors[CAUSE_RECOGNITION], left);
    }
    for (int step = FORGIVE_UNMAPPED; step <= FORGIVE_SPACING; step++) {
        assert_true(totals[step] > TRIALS / 50);
    }
}

TEST(the_quick_test_misses_no_spacing) {
    static const char *const WORDS[] = {"a", "b", "i", "ab", "ba", "ia", "abi", "bb"};
    uint64_t seed = 8;
    size_t spared = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        Written written = {0};
        Heard heard = {0};
        char *texts[] = {written.matching, heard.text};
        for (size_t side = 0; side < 2; side++) {
            for (uint32_t count = random_below(&seed, 8); count > 0; count--) {
                append(texts[side], PICK(&seed, WORDS));
                append(texts[side], count > 1 ? " " : "");
            }
        }
        cut_written(&written);
        uint32_t errors = 0;
        Shares shares = attribute_texts(&written, &heard, &errors);
        if (!spacing_may_explain_words(span_of(written.folded), span_of(heard.text), errors)) {
            assert_int_equal(shares.errors[CAUSE_RECOGNITION], errors);
            spared++;
        }
    }
    assert_true(spared > TRIALS / 4);
}

static void assert_shares(const char *reference, const char *hypothesis, Shares expected) {
    Written written = {0};
    Heard heard = {0};
    append(written.matching, reference);
    append(heard.text, hypothesis);
    cut_written(&written);
    Shares shares = attribute_texts(&written, &heard, &(uint32_t){0});
    assert_memory_equal(&shares, &expected, sizeof shares);
}

TEST(an_unmapped_character_is_one_letter_or_none) {
    assert_shares("aib", "a_b", (Shares){{2, 0, 0, 0}});
    assert_shares("ab", "a?b", (Shares){{1, 0, 0, 0}});
    assert_shares("aiib", "a?b", (Shares){{0, 0, 0, 1}});
    assert_shares("a", "?", (Shares){{0, 0, 0, 1}});
    assert_shares("ab", "__", (Shares){{0, 0, 0, 1}});
}

TEST(readings_meet_the_reference_before_its_last_fold) {
    assert_shares("abi", "ab(|i)", (Shares){{0, 1, 0, 0}});
    assert_shares("abI", "ab(|i)", (Shares){{0, 0, 0, 1}});
}

TEST(a_run_has_at_most_four_words_but_more_tokens) {
    assert_shares("a b a b", "abab", (Shares){{0, 0, 4, 0}});
    assert_shares("a b a b a", "ababa", (Shares){{0, 0, 0, 5}});
    assert_shares("a\tb a b a", "ababa", (Shares){{0, 0, 5, 0}});
    assert_shares("ababa", "a b a b a", (Shares){{0, 0, 0, 5}});
    assert_shares("ababa", "a-b a b a", (Shares){{0, 0, 5, 0}});
}

TEST(a_word_longer_than_a_machine_word_matches) {
    char reference[MOST] = {0};
    char hypothesis[MOST] = {0};
    memset(reference, 'a', 150);
    memset(hypothesis, 'a', 60);
    memset(hypothesis + 60, '?', 90);
    assert_shares(reference, hypothesis, (Shares){{1, 0, 0, 0}});
    reference[150] = 'a';
    assert_shares(reference, hypothesis, (Shares){{0, 0, 0, 1}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_costs_what_the_oracle_finds),
        cmocka_unit_test(the_quick_test_misses_no_spacing),
        cmocka_unit_test(an_unmapped_character_is_one_letter_or_none),
        cmocka_unit_test(readings_meet_the_reference_before_its_last_fold),
        cmocka_unit_test(a_run_has_at_most_four_words_but_more_tokens),
        cmocka_unit_test(a_word_longer_than_a_machine_word_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
