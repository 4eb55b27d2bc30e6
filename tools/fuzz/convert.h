/* What the fuzzers of tables, profiles and models share: using a profile, and stopping if the
   converter breaks a promise. */
#pragma once

#include "profile/convert.h"
#include "text/utf8.h"
#include "text/words.h"

static inline void expect(bool promise) {
    if (!promise) {
        abort();
    }
}

static inline size_t count_tokens(Symbols symbols, Span text) {
    size_t tokens = 0;
    bool in_group = false;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        expect(symbol->source < text.size && (!i || symbol[-1].source <= symbol->source));
        expect(symbol->kind <= SYMBOL_UNMAPPED || in_group == (symbol->kind > SYMBOL_OPEN));
        in_group = symbol->kind == SYMBOL_OPEN || (in_group && symbol->kind != SYMBOL_CLOSE);
        tokens += symbol->kind <= SYMBOL_UNMAPPED && (!i || symbol[-1].kind > SYMBOL_UNMAPPED);
    }
    expect(!in_group);
    return tokens;
}

static inline void convert_sample(const Profile *profile, Converter *converter, Span text) {
    Error error;
    ConvertedReference reference;
    ConvertedHypothesis hypothesis;
    Symbols headline;
    Symbols readings;
    if (convert_reference(converter, text, true, &reference, &error)) {
        size_t tokens = count_words(reference.folded);
        expect(utf8_valid_size(reference.folded) == reference.folded.size);
        expect(count_words(reference.matching) == tokens &&
               count_words(reference.spelling) == tokens);
    }
    if (convert_hypothesis(converter, text, true, &hypothesis, &error) &&
        converter_headline_symbols(converter, text, &headline, &error) &&
        converter_reading_symbols(converter, text, &readings, &error)) {
        size_t tokens = count_words(hypothesis.stages[profile_info(profile)->stage_count - 1]);
        expect(count_words(hypothesis.spelling) == tokens &&
               count_tokens(headline, text) == tokens);
        expect(hypothesis.lost.count <= utf8_length(text));
        count_tokens(readings, text);
    }
}

/* Opens the files, which may well fail, and converts some texts. */
static inline void use_profile(const ProfileFile *files, size_t count) {
    static const char *const samples[] = {"", " abc a  b ab,ba-c ", "kirdin De\xCC\x82r ½ ﬁ İ",
                                          "کردن و دۊر، ﻻ ١٢ Жук"};
    Error error;
    size_t passed = 0;
    Profile *profile = profile_open_files(files, count, "fuzz", NULL, &error);
    Converter *converter = profile ? converter_new(profile, &error) : NULL;
    for (size_t i = 0; converter && i < COUNT_OF(samples); i++) {
        convert_sample(profile, converter, span_of(samples[i]));
    }
    if (profile) {
        profile_check(profile, &passed, &error);
    }
    converter_free(converter);
    profile_free(profile);
}

/* A table with readings, for the inputs to include or name as "base". */
static inline ProfileFile base_table(void) {
    return (ProfileFile){"base.table", span_of("format 1\nname base\nversion 1\nclass v = a e\n"
                                               "keep a-z\nseparator ,\nو -> w | u || û\n"
                                               "{nothing} -> {nothing} | i / {!v} _ {!v}\n")};
}
