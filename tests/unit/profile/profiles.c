/* Profiles made of text in memory. */
#include "unit/profile/profiles.h"

#include "text/unicode.h"
#include "unit/support.h"

Profile *open_rules(const char *rules, const char *included, Error *error) {
    char *first = format_text(TABLE_HEADING "%s", rules);
    char *second = format_text(TABLE_HEADING "%s", included ? included : "");
    require(first && second);
    ProfileFile files[] = {
        {"profile.json", span_of(PROFILE_START "\"reference\": [{\"table\": \"a\"}], \"stages\": "
                                               "[{\"name\": \"s\", \"steps\": [\"reference\"]}]}")},
        {"a.table", span_of(first)},
        {"b.table", span_of(second)}};
    Profile *profile = profile_open_files(files, COUNT_OF(files), "kept", NULL, error);
    free(first);
    free(second);
    return profile;
}

void assert_converts(const Profile *profile, const char *text, const char *expected) {
    Error error;
    ConvertedHypothesis result;
    require(profile);
    Converter *converter = converter_new(profile, &error);
    /* The second time, the words come from the cache. */
    for (int round = 0; round < 2; round++) {
        require(converter && convert_hypothesis(converter, span_of(text), false, &result, &error));
        assert_span_equal(result.stages[profile_info(profile)->stage_count - 1], expected);
    }
    converter_free(converter);
}

void write_symbols(Symbols symbols, Buffer *out) {
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        if (symbol->kind == SYMBOL_LETTER) {
            buffer_add_text(out, character_text(symbol->value).text);
        } else if (symbol->kind == SYMBOL_UNMAPPED) {
            buffer_format(out, "[%s]", character_text(symbol->lost).text);
        } else if (symbol->kind == SYMBOL_UNMAPPED_SPACE) {
            buffer_format(out, "<%s>", character_text(symbol->lost).text);
        } else {
            buffer_add_byte(out, "/ (|)"[symbol->kind - SYMBOL_SEPARATOR]);
        }
    }
}
