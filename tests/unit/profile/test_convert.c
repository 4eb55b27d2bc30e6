/* The converter's promises: losses, forms, symbols, the cache, and threads. */
#include "base/parallel.h"
#include "text/utf8.h"
#include "text/words.h"
#include "unit/profile/profiles.h"
#include "unit/support.h"

#include <utf8proc.h>

typedef struct {
    Profile *profile;
    Converter *converter;
    Error error;
} Fixture;

static void start(Fixture *fixture, Profile *profile) {
    require(profile);
    fixture->profile = profile;
    fixture->converter = converter_new(profile, &fixture->error);
    require(fixture->converter);
}

static void start_shipped(Fixture *fixture, const char *name) {
    start(fixture, profile_open(name, NULL, &fixture->error));
}

static void stop(Fixture *fixture) {
    converter_free(fixture->converter);
    profile_free(fixture->profile);
}

static ConvertedHypothesis hypothesis_of(Fixture *fixture, Span text) {
    ConvertedHypothesis result;
    require(convert_hypothesis(fixture->converter, text, true, &result, &fixture->error));
    return result;
}

static ConvertedReference reference_of(Fixture *fixture, Span text) {
    ConvertedReference result;
    require(convert_reference(fixture->converter, text, true, &result, &fixture->error));
    return result;
}

static Symbols symbols_of(Fixture *fixture, Span text, bool readings) {
    Symbols symbols;
    require((readings ? converter_reading_symbols : converter_headline_symbols)(
        fixture->converter, text, &symbols, &fixture->error));
    return symbols;
}

static void assert_symbols(Fixture *fixture, const char *text, bool readings,
                           const char *expected) {
    Buffer written = {0};
    write_symbols(symbols_of(fixture, span_of(text), readings), &written);
    assert_string_equal(buffer_text(&written), expected);
    buffer_free(&written);
}

static void assert_lost(LostList lost, size_t index, Lost expected) {
    require(index < lost.count);
    assert_int_equal(lost.items[index].codepoint, expected.codepoint);
    assert_int_equal(lost.items[index].stage, expected.stage);
    assert_int_equal(lost.items[index].splits, expected.splits);
    assert_span_equal(lost.items[index].word, expected.word.data);
}

static void add_random_text(uint64_t *seed, const char *const *pieces, size_t count, Buffer *text) {
    buffer_clear(text);
    for (uint32_t left = random_below(seed, 40); left; left--) {
        buffer_add_text(text, pieces[random_below(seed, (uint32_t)count)]);
    }
}

TEST(plain_text_is_returned_as_it_is) {
    Fixture fixture;
    start_shipped(&fixture, "plain");
    const char *texts[] = {"a", "more than eight bytes of ASCII", "dêr добрый کوردی"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_ptr_equal(reference_of(&fixture, span_of(texts[i])).folded.data, texts[i]);
        assert_ptr_equal(hypothesis_of(&fixture, span_of(texts[i])).stages[0].data, texts[i]);
    }
    stop(&fixture);
}

TEST(plain_agrees_with_the_nfc_of_utf8proc) {
    static const char *const pieces[] = {"abcdefg",
                                         "e",
                                         "long ASCII words",
                                         " ",
                                         " ",
                                         "\t",
                                         "\xC2\xA0",
                                         "\xE2\x80\x83",
                                         "\xE3\x80\x80",
                                         "«…",
                                         "\xCC\x82",
                                         "\xCC\xA3",
                                         "Å",
                                         "\xE2\x84\xAB",
                                         "ي",
                                         "\xD9\x94",
                                         "\xE0\xA5\x98",
                                         "\xE1\x84\x80",
                                         "\xE1\x85\xA1",
                                         "😀"};
    Fixture fixture;
    Buffer text = {0};
    Buffer expected = {0};
    uint64_t seed = 1;
    start_shipped(&fixture, "plain");
    for (size_t round = 0; round < 3000; round++) {
        add_random_text(&seed, pieces, round % 2 ? COUNT_OF(pieces) : 4, &text);
        char *composed = (char *)utf8proc_NFC((const uint8_t *)buffer_text(&text));
        buffer_clear(&expected);
        join_words(span_of(composed), &expected);
        assert_span_equal(reference_of(&fixture, buffer_span(&text)).folded,
                          buffer_text(&expected));
        free(composed);
    }
    buffer_free(&text);
    buffer_free(&expected);
    stop(&fixture);
}

TEST(a_loss_is_logged_once_as_the_input_had_it) {
    Fixture fixture;
    start_shipped(&fixture, "garrusi-2026");
    ConvertedHypothesis result = hypothesis_of(&fixture, span_of("ماڵە  دۊر، ماڵ"));
    assert_span_equal(result.stages[1], "małe d\xEF\xBF\xBDr, mał");
    assert_span_equal(result.stages[2], "ma e d r ma");
    assert_int_equal(result.lost.count, 3);
    assert_lost(result.lost, 0, (Lost){0x6B5, 2, true, span_of("ماڵە")});
    assert_lost(result.lost, 1, (Lost){0x6CA, 1, true, span_of("دۊر،")});
    assert_lost(result.lost, 2, (Lost){0x6B5, 2, false, span_of("ماڵ")});
    LostList lost = reference_of(&fixture, span_of("aO\xCC\x88łb")).lost;
    assert_int_equal(lost.count, 2);
    assert_lost(lost, 0, (Lost){0xD6, 0, true, span_of("aO\xCC\x88łb")});
    stop(&fixture);
}

TEST(a_character_that_became_several_is_lost_once) {
    Fixture fixture;
    start(&fixture, open_rules("pass one\nx -> ks\na -> b / _ {space} x\npass two\nkeep b", NULL,
                               &fixture.error));
    LostList lost = hypothesis_of(&fixture, span_of(" a xb bx")).lost;
    assert_int_equal(lost.count, 2);
    assert_lost(lost, 0, (Lost){'x', 0, false, span_of("xb")});
    assert_lost(lost, 1, (Lost){'x', 0, false, span_of("bx")});
    stop(&fixture);
}

TEST(the_forms_of_a_reference_go_token_for_token) {
    Fixture fixture;
    start_shipped(&fixture, "ckb");
    ConvertedReference result = reference_of(&fixture, span_of("“Şîr-u” … ’Ełî,"));
    assert_span_equal(result.folded, "sir u eli");
    assert_span_equal(result.matching, "sîr\tu elî");
    assert_span_equal(result.spelling, "şîr u ’ełî");
    result = reference_of(&fixture, span_of("Çû mał"));
    assert_ptr_equal(result.matching.data, result.folded.data);
    assert_span_equal(hypothesis_of(&fixture, span_of("«شار-ماڵ»")).spelling, "şar mał");
    stop(&fixture);
}

TEST(readings_are_a_flat_lattice) {
    Fixture fixture;
    start(&fixture, open_rules("w -> u | w || {nothing}\nkeep a\nseparator -\nunmapped space", NULL,
                               &fixture.error));
    assert_symbols(&fixture, " awx a-w ", false, "au<x> a/u");
    assert_symbols(&fixture, " awx a-w ", true, "a(u|w|)<x> a/(u|w|)");
    stop(&fixture);
}

TEST(borrowed_readings_pass_through_the_profiles_own_fold) {
    Fixture fixture;
    start_shipped(&fixture, "garrusi-2026");
    assert_symbols(&fixture, "ئاڵا ئەی", false, "a<ڵ>a ey");
    assert_symbols(&fixture, "ئاڵا ئەی", true, "a(|ll)<ڵ>a e(y|î)(|i)");
    stop(&fixture);
    start_shipped(&fixture, "ckb");
    assert_symbols(&fixture, "ئاڎا", true, "a[ڎ]a");
    stop(&fixture);
}

static const char *const KURDISH[] = {
    "و", "و", "ی", "ی", "ا", "ە", "ئ", "ک", "ر", "د", "ن", "ڵ", "ع", "ۊ", "ه", "ﻻ", "\xE2\x80\x8C",
    "،", "x", " ", " ", " "};

TEST(symbols_spell_the_last_stage_and_know_their_sources) {
    static const char *const names[] = {"garrusi-2026", "ckb", "sdh", "kmr", "ar", "basic"};
    Buffer text = {0};
    Buffer spelt = {0};
    Buffer joined = {0};
    uint64_t seed = 2;
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        Fixture fixture;
        start_shipped(&fixture, names[name]);
        for (size_t round = 0; round < 300; round++) {
            add_random_text(&seed, KURDISH, COUNT_OF(KURDISH), &text);
            Symbols symbols = symbols_of(&fixture, buffer_span(&text), false);
            buffer_clear(&spelt);
            buffer_clear(&joined);
            for (size_t i = 0; i < symbols.count; i++) {
                const Symbol *symbol = &symbols.items[i];
                utf8_add(&spelt, symbol->kind <= SYMBOL_UNMAPPED ? symbol->value : ' ');
                require(symbol->source < text.size && (!i || symbol[-1].source <= symbol->source));
                assert_int_equal(text.data[symbol->source] == ' ', symbol->kind == SYMBOL_SPACE);
            }
            join_words(buffer_span(&spelt), &joined);
            ConvertedHypothesis result = hypothesis_of(&fixture, buffer_span(&text));
            assert_span_equal(result.stages[profile_info(fixture.profile)->stage_count - 1],
                              buffer_text(&joined));
            assert_int_equal(count_words(result.spelling), count_words(buffer_span(&joined)));
        }
        stop(&fixture);
    }
    buffer_free(&text);
    buffer_free(&spelt);
    buffer_free(&joined);
}

TEST(a_full_cache_still_converts) {
    Fixture fixture;
    Buffer word = {0};
    start_shipped(&fixture, "basic");
    /* Each word's symbols take 3 kB, so these overflow the cache. */
    for (unsigned i = 0; i < 40000; i++) {
        buffer_clear(&word);
        buffer_format(&word, "%0200u", i % 39000);
        Symbols symbols = symbols_of(&fixture, buffer_span(&word), false);
        require(symbols.count == 200 && symbols.items[199].value == '0' + i % 10);
    }
    buffer_free(&word);
    stop(&fixture);
}

TEST(a_long_words_readings_stay_in_proportion) {
    Fixture fixture;
    Buffer word = {0};
    start_shipped(&fixture, "ckb");
    for (size_t i = 0; i < 20000; i++) {
        buffer_add_text(&word, "کوڎ");
    }
    assert_in_range(symbols_of(&fixture, buffer_span(&word), true).count, 60000, 600000);
    assert_int_equal(hypothesis_of(&fixture, buffer_span(&word)).lost.count, 20000);
    buffer_free(&word);
    stop(&fixture);
}

static bool convert_on_thread(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker;
    ConvertedHypothesis result;
    Converter *converter = converter_new(context, error);
    bool ok = converter != NULL;
    for (size_t i = from; ok && i < to; i++) {
        ok = convert_hypothesis(converter, span_of("کردن Жук"), false, &result, error) &&
             span_is(result.stages[0], "kirdin Žuk");
    }
    converter_free(converter);
    return ok;
}

TEST(threads_share_a_profile) {
    Error error;
    ProfileFile files[] = {
        {"profile.json", span_of(PROFILE_START "\"reference\": [], \"stages\": [{\"name\": \"s\", "
                                               "\"steps\": [{\"icu\": \"Cyrillic-Latin\"}, "
                                               "{\"table\": \"a\"}]}]}")},
        {"a.table", span_of(TABLE_HEADING "کردن -> kirdin")}};
    Profile *profile = profile_open_files(files, COUNT_OF(files), "", NULL, &error);
    require(profile);
    assert_true(parallel_run((ParallelPlan){.threads = 4, .count = 64, .step = 4},
                             convert_on_thread, profile, &error));
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_text_is_returned_as_it_is),
        cmocka_unit_test(plain_agrees_with_the_nfc_of_utf8proc),
        cmocka_unit_test(a_loss_is_logged_once_as_the_input_had_it),
        cmocka_unit_test(a_character_that_became_several_is_lost_once),
        cmocka_unit_test(the_forms_of_a_reference_go_token_for_token),
        cmocka_unit_test(readings_are_a_flat_lattice),
        cmocka_unit_test(borrowed_readings_pass_through_the_profiles_own_fold),
        cmocka_unit_test(symbols_spell_the_last_stage_and_know_their_sources),
        cmocka_unit_test(a_full_cache_still_converts),
        cmocka_unit_test(a_long_words_readings_stay_in_proportion),
        cmocka_unit_test(threads_share_a_profile),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
