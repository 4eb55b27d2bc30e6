/* The table format: what rules do, and how bad ones are refused. */
#include "unit/profile/profiles.h"
#include "unit/support.h"

static void assert_included(const char *rules, const char *included, const char *text,
                            const char *expected) {
    Error error;
    Profile *profile = open_rules(rules, included, &error);
    assert_string_equal(profile ? "" : error.message, "");
    assert_converts(profile, text, expected);
    profile_free(profile);
}

static void assert_rules(const char *rules, const char *text, const char *expected) {
    assert_included(rules, NULL, text, expected);
}

TEST(the_longest_match_wins_in_any_order) {
    assert_rules("a -> 1\nab -> 2\nabc -> 3", "abcaba", "321");
    assert_rules("abc -> 3\nab -> 2\na -> 1", "abcaba", "321");
    assert_rules("x -> ks\nsh -> š", "xsh", "ksš");
}

TEST(a_context_beats_none_and_a_character_beats_a_class) {
    assert_rules("a -> 1\na -> 2 / b _", "aba", "1b2");
    assert_rules("separator {P}\ndelete '\nkeep a-z", "it's,so", "its so");
    assert_rules("class v = a e\na -> 1\n{v} -> 2 / _ x", "a ax ex e", "1 2x 2x e");
}

TEST(characters_beyond_the_direct_lookup_follow_the_same_order) {
    assert_rules("delete {Han} 😀-😏\n天 -> t\n天下 -> w\n天 -> T / {edge} _", "天今天天下😁", "Ttw");
}

TEST(a_pass_never_rereads_its_output_but_the_next_does) {
    assert_rules("a -> b\nb -> c", "ab", "bc");
    assert_rules("pass one\na -> b\npass two\nb -> c", "ab", "cc");
}

TEST(a_left_context_sees_the_input_or_the_output) {
    assert_rules("a -> b / b _", "baaa", "bbaa");
    assert_rules("a -> b // b _", "baaa", "bbbb");
}

TEST(punctuation_and_spaces_are_word_edges) {
    assert_rules("a -> A / {edge} _\nz -> Z / _ {edge}", "aazz (aazz), a", "AazZ (AazZ), A");
    assert_rules("class v = a\nb -> B / _ {!v}", "ba bc b", "ba Bc B");
}

TEST(contexts_see_and_cross_spaces) {
    assert_rules("a -> A / {space} _ {space}", " a a\t a a ", "a A A a");
    assert_rules("n -> m / _ {space} p", "in  pa in ta np in", "im pa in ta np in");
    assert_rules("pass one\ndelete x\npass two\na -> b // b {space} _", "b x a a", "b b b");
}

TEST(insertions_fire_once_in_each_gap) {
    assert_rules("class c = k r\n{nothing} -> i / {c} _ {c}", "krk k r", "kirik k r");
    assert_rules("{nothing} -> e / k _ {edge}\n{nothing} -> ' / {edge} _ a", "ak a", "'ake 'a");
}

TEST(a_pass_may_have_any_number_of_insertions) {
    Buffer rules = {0};
    for (unsigned i = 0; i < 40; i++) {
        buffer_format(&rules, "{nothing} -> %u / _ U+%04X\n", i, 0x430 + i);
    }
    assert_rules(buffer_text(&rules), "аї", "0а39ї");
    buffer_free(&rules);
}

enum { RANDOM_RULES = 12 };

/* In these a space stands for {space}, and ? for any letter. */
typedef struct {
    char match[4], right[3];
} PlainRule;

static bool starts_with_pattern(const char *text, const char *pattern) {
    for (; *pattern; text++, pattern++) {
        if (*pattern == '?' ? *text <= ' ' : *text != *pattern) {
            return false;
        }
    }
    return true;
}

static unsigned rank_of(const PlainRule *rule) {
    bool catch_all = rule->match[0] == '?' && !rule->right[0];
    return (unsigned)strlen(rule->match) * 4 + (catch_all ? 0U : 2U) + (rule->right[0] != 0);
}

/* Tries every rule at every place. Rule n writes the nth capital. */
static void apply_plainly(const PlainRule *rules, const char *text, Buffer *out) {
    while (*text) {
        const PlainRule *best = NULL;
        for (const PlainRule *rule = rules; rule < rules + RANDOM_RULES; rule++) {
            if (starts_with_pattern(text, rule->match) &&
                starts_with_pattern(text + strlen(rule->match), rule->right) &&
                (!best || rank_of(rule) > rank_of(best))) {
                best = rule;
            }
        }
        buffer_add_byte(out, (char)(best ? 'A' + (best - rules) : *text));
        text += best ? strlen(best->match) : 1;
    }
}

static void draw_pattern(uint64_t *seed, uint32_t size, char *pattern, Buffer *out) {
    for (uint32_t i = 0; i < size; i++) {
        pattern[i] = "aabb ?"[random_below(seed, 6)];
        buffer_add_text(out, pattern[i] == ' '   ? " {space}"
                             : pattern[i] == '?' ? " {L}"
                             : pattern[i] == 'a' ? " a"
                                                 : " b");
    }
}

TEST(the_trie_finds_the_rule_that_trying_all_finds) {
    static const char *const pieces[] = {"a", "b", "c", " a", " b"};
    uint64_t seed = 3;
    size_t tried = 0;
    for (size_t round = 0; round < 500; round++) {
        PlainRule rules[RANDOM_RULES] = {0};
        Buffer table = {0};
        Buffer text = {0};
        Buffer expected = {0};
        for (int i = 0; i < RANDOM_RULES; i++) {
            draw_pattern(&seed, 1 + random_below(&seed, 3), rules[i].match, &table);
            buffer_format(&table, " -> %c / _", 'A' + i);
            draw_pattern(&seed, random_below(&seed, 3), rules[i].right, &table);
            buffer_add_byte(&table, '\n');
        }
        for (size_t i = 0; i < 60; i++) {
            buffer_add_text(&text, pieces[random_below(&seed, i ? 5 : 3)]);
        }
        Error error;
        Profile *profile = open_rules(buffer_text(&table), NULL, &error);
        if (profile) { /* Otherwise it has one rule twice. */
            apply_plainly(rules, buffer_text(&text), &expected);
            assert_converts(profile, buffer_text(&text), buffer_text(&expected));
            tried++;
        }
        profile_free(profile);
        buffer_free(&table);
        buffer_free(&text);
        buffer_free(&expected);
    }
    assert_true(tried > 250);
}

TEST(a_rule_may_start_with_a_keyword) {
    assert_rules("name {space} i -> x\nkeep {space} it -> y\npass {L} -> z", "name i keep it passa",
                 "x y z");
    assert_rules("description a -> b\nseparator , -> ;", "a-b", "a b");
}

TEST(passes_that_multiply_without_end_are_stopped) {
    Error error;
    Buffer rules = {0};
    ConvertedHypothesis result;
    for (unsigned pass = 0; pass < 16; pass++) {
        buffer_format(&rules, "pass p%u\na -> aaaaaaaaaa\n", pass);
    }
    Profile *profile = open_rules(buffer_text(&rules), NULL, &error);
    Converter *converter = profile ? converter_new(profile, &error) : NULL;
    require(converter);
    assert_false(convert_hypothesis(converter, span_of("a"), false, &result, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    converter_free(converter);
    profile_free(profile);
    buffer_free(&rules);
}

TEST(unmapped_characters_follow_the_policy) {
    assert_rules("keep a", "axa", "axa");
    assert_rules("keep a\nunmapped space", "axa x", "a a");
    assert_rules("keep a\nunmapped replace ?", "axa", "a?a");
}

TEST(any_character_can_be_written_by_number_or_decomposed) {
    assert_rules("U+0023 -> U+007C U+1F600 # a comment\nU+06ca -> u\xCC\x88", "#ۊ", "|😀ü");
    assert_rules("e\xCC\x82 -> 1\n\xE2\x80\x8Fب\xE2\x80\x8E -> b", "êب", "1b");
    assert_rules("name -> x\na -> b {space} c", "namea", "xb c");
}

TEST(a_table_overrides_and_extends_what_it_includes) {
    const char *base = "class v = a\nclass s = {v}\nunmapped space\npass one\nq -> k\n"
                       "pass two\nk -> g / {s} _\nb -> 1 / _ b\nkeep a-z";
    assert_included("include b\nclass v += o\nb -> 2", base, "aq ok bb-k", "ag og 22 k");
    assert_included("unmapped keep\ninclude b\npass one\nc -> k", base, "ac-", "ag-");
}

TEST(bad_lines_are_refused_with_their_place_and_cause) {
    static const struct {
        const char *rules;
        size_t line;
        const char *cause;
    } cases[] = {{"a->b", 4, "spaces around the arrow"},
                 {"\na ->", 5, "{nothing}"},
                 {"a -> b / c", 4, "a rule is written"},
                 {"a -> b -> c", 4, "a rule is written"},
                 {"a -> b# note", 4, "U+0023"},
                 {"a -> b / {vowel} _", 4, "no class {vowel}"},
                 {"a -> b\n# note\na -> c", 6, "line 4"},
                 {"keep a\ndelete a", 5, "line 4"},
                 {"{nothing} -> a", 4, "needs a context"},
                 {"a {edge} b -> c", 4, "belongs in the context"},
                 {"a -> b | c {space}", 4, "cannot hold a space"},
                 {"a -> b | c | d | e | f", 4, "at most 4"},
                 {"a -> b | c\npass next", 4, "only the last pass"},
                 {"U+D800 -> a", 4, "no character"},
                 {"U+06CAa -> a", 4, "no character"},
                 {"keep z-a", 4, "backwards"},
                 {"class v = a\nclass v = b", 5, "+="},
                 {"unmapped drop", 4, "unmapped keep"},
                 {"version 2", 4, "second"},
                 {"format 2", 4, "newer orthofold"},
                 {"example a", 4, "TEXT -> RESULT"},
                 {"a -> b\ninclude b", 5, "before"},
                 {"include a", 4, "circle"},
                 {"include c", 4, "c.table"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(open_rules(cases[i].rules, NULL, &error));
        assert_string_equal(error.file, "kept/a.table");
        assert_string_equal(strstr(error.message, cases[i].cause) ? cases[i].cause : error.message,
                            cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_match_wins_in_any_order),
        cmocka_unit_test(a_context_beats_none_and_a_character_beats_a_class),
        cmocka_unit_test(characters_beyond_the_direct_lookup_follow_the_same_order),
        cmocka_unit_test(a_pass_never_rereads_its_output_but_the_next_does),
        cmocka_unit_test(a_left_context_sees_the_input_or_the_output),
        cmocka_unit_test(punctuation_and_spaces_are_word_edges),
        cmocka_unit_test(contexts_see_and_cross_spaces),
        cmocka_unit_test(insertions_fire_once_in_each_gap),
        cmocka_unit_test(a_pass_may_have_any_number_of_insertions),
        cmocka_unit_test(the_trie_finds_the_rule_that_trying_all_finds),
        cmocka_unit_test(a_rule_may_start_with_a_keyword),
        cmocka_unit_test(passes_that_multiply_without_end_are_stopped),
        cmocka_unit_test(unmapped_characters_follow_the_policy),
        cmocka_unit_test(any_character_can_be_written_by_number_or_decomposed),
        cmocka_unit_test(a_table_overrides_and_extends_what_it_includes),
        cmocka_unit_test(bad_lines_are_refused_with_their_place_and_cause),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
