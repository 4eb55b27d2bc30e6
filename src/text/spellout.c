/* Opening ICU's rule sets, finding numbers in text, and putting words in their place. */
#include "text/characters.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/ustring.h>

enum {
    MOST_DIGITS = 15, /* ICU's rules compute with doubles */
    LONGEST_WORDING = 500,
    LONGEST_NAMES = 4096,
    FIRST_OTHER_DIGIT = 0x660, /* after those of ASCII */
    ARABIC_THOUSANDS_SEPARATOR = 0x66C
};

void spellout_free(Spellout *spellout) {
    for (size_t i = 0; i < spellout->count; i++) {
        unum_close(spellout->wordings[i]);
    }
    spellout->count = 0;
}

static bool check_status(UErrorCode status, Error *error) {
    if (status == U_MEMORY_ALLOCATION_ERROR) {
        return fail_memory(error);
    }
    return U_SUCCESS(status) ||
           fail_input(error, NULL, 0,
                      "ICU does not take the rules for numbers (%s); write them as for its "
                      "RuleBasedNumberFormat, each ending in a semicolon",
                      u_errorName(status));
}

static bool add_wording(Spellout *spellout, UNumberFormat *format, Error *error) {
    if (spellout->count == MOST_WORDINGS) {
        unum_close(format);
        return fail_input(error, NULL, 0, "numbers may have %d public rule sets; remove some",
                          MOST_WORDINGS);
    }
    spellout->wordings[spellout->count++] = format;
    return true;
}

/* Takes over `format`, and adds a copy of it for each of its other public rule sets. */
static bool add_wordings(Spellout *spellout, UNumberFormat *format, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UChar names[LONGEST_NAMES];
    UChar first[LONGEST_NAMES];
    int32_t size =
        unum_getTextAttribute(format, UNUM_PUBLIC_RULESETS, names, LONGEST_NAMES, &status);
    int32_t first_size =
        unum_getTextAttribute(format, UNUM_DEFAULT_RULESET, first, LONGEST_NAMES, &status);
    bool ok = add_wording(spellout, format, error) && check_status(status, error);
    for (int32_t start = 0, end = 0; ok && end < size; end++) {
        if (names[end] != ';') {
            continue;
        }
        if (end - start != first_size || u_memcmp(names + start, first, first_size) != 0) {
            UNumberFormat *copy = unum_clone(format, &status);
            ok = check_status(status, error) && add_wording(spellout, copy, error);
            if (ok) {
                unum_setTextAttribute(copy, UNUM_DEFAULT_RULESET, names + start, end - start,
                                      &status);
                ok = check_status(status, error);
            }
        }
        start = end + 1;
    }
    return ok;
}

bool spellout_add_rules(Spellout *spellout, Span rules, Error *error) {
    UChar *units = array_new(rules.size + 1, sizeof *units);
    if (!units) {
        return fail_memory(error);
    }
    UErrorCode status = U_ZERO_ERROR;
    UParseError place;
    int32_t size = 0;
    u_strFromUTF8(units, (int32_t)rules.size + 1, &size, rules.data, (int32_t)rules.size, &status);
    UNumberFormat *format = unum_open(UNUM_PATTERN_RULEBASED, units, size, "root", &place, &status);
    free(units);
    return check_status(status, error) && add_wordings(spellout, format, error);
}

/* For a language that it lacks, ICU falls back on another without an error. */
static bool speaks(const UNumberFormat *format, const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    char wanted[ULOC_LANG_CAPACITY];
    char found[ULOC_LANG_CAPACITY];
    const char *actual = unum_getLocaleByType(format, ULOC_ACTUAL_LOCALE, &status);
    uloc_getLanguage(locale, wanted, sizeof wanted - 1, &status);
    uloc_getLanguage(actual, found, sizeof found - 1, &status);
    return status == U_ZERO_ERROR && actual && strcmp(wanted, found) == 0;
}

bool spellout_add_locale(Spellout *spellout, Span locale, Error *error) {
    char name[ULOC_FULLNAME_CAPACITY];
    snprintf(name, sizeof name, "%.*s", SPAN_ARGS(locale));
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormat *format = unum_open(UNUM_SPELLOUT, NULL, 0, name, NULL, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR) {
        return fail_memory(error);
    }
    if (U_FAILURE(status) || !speaks(format, name)) {
        unum_close(format);
        return fail_input(error, NULL, 0,
                          "ICU cannot say the numbers of the locale '%s'; write rules for them, "
                          "as `orthofold tables show ckb-numbers` does",
                          name);
    }
    spellout->uses_icu_data = true;
    return add_wordings(spellout, format, error);
}

bool is_decimal_digit(uint32_t value) {
    return value < FIRST_OTHER_DIGIT ? value >= '0' && value <= '9' : u_isdigit((UChar32)value);
}

static size_t digits_end(CharacterSpan text, size_t at) {
    while (at < text.count && is_decimal_digit(text.items[at].value)) {
        at++;
    }
    return at;
}

static bool is_zero(const Character *character) {
    return u_charDigitValue((UChar32)character->value) == 0;
}

size_t number_end(CharacterSpan text, size_t at) {
    size_t end = digits_end(text, at);
    bool grouped = end - at <= 3 && !is_zero(&text.items[at]);
    while (grouped && end < text.count &&
           (text.items[end].value == ',' || text.items[end].value == ARABIC_THOUSANDS_SEPARATOR) &&
           digits_end(text, end + 1) == end + 4) {
        end += 4;
    }
    return end;
}

/* A number's words, in UTF-16. */
typedef struct {
    UChar units[LONGEST_WORDING];
    int32_t size;
    UErrorCode status;
} NumberWords;

static void say(const UNumberFormat *format, int64_t value, NumberWords *words) {
    if (U_FAILURE(words->status)) {
        return;
    }
    if (words->size && words->size < LONGEST_WORDING) {
        words->units[words->size++] = ' ';
    }
    words->size += unum_formatInt64(format, value, words->units + words->size,
                                    LONGEST_WORDING - words->size, NULL, &words->status);
}

/* Past the end of its rules, ICU gives every number the last one's words. */
static bool has_own_words(const UNumberFormat *format, int64_t value, int32_t start,
                          const NumberWords *words) {
    NumberWords lower = {0};
    say(format, value - 1, &lower);
    return U_FAILURE(lower.status) || lower.size != words->size - start ||
           u_memcmp(lower.units, words->units + start, lower.size) != 0;
}

/* Each zero at the start is said by itself, so 05 is not 5. False if the rules have no words. */
static bool say_number(const UNumberFormat *format, CharacterSpan number, NumberWords *words) {
    int64_t value = 0;
    size_t digits = 0;
    for (size_t i = 0; i < number.count; i++) {
        int32_t digit = u_charDigitValue((UChar32)number.items[i].value);
        if (digit >= 0 && ++digits > MOST_DIGITS) {
            return false;
        }
        value = digit >= 0 ? value * 10 + digit : value;
        if (!value && i + 1 < number.count) {
            say(format, 0, words);
        }
    }
    int32_t start = words->size + (words->size > 0);
    say(format, value, words);
    bool said = U_SUCCESS(words->status) && words->size > 0 &&
                (!value || has_own_words(format, value, start, words));
    for (int32_t i = 0; said && i < words->size; i++) {
        said = !is_decimal_digit(words->units[i]);
    }
    return said;
}

/* Leaves out the soft hyphens that ICU puts in long words. */
static bool add_words(const NumberWords *words, const Character *from, Characters *out) {
    UChar32 values[LONGEST_WORDING];
    UErrorCode status = U_ZERO_ERROR;
    int32_t count = 0;
    u_strToUTF32(values, LONGEST_WORDING, &count, words->units, words->size, &status);
    for (int32_t at = 0; U_SUCCESS(status) && at < count; at++) {
        UChar32 value = values[at];
        if (value && u_charType(value) != U_FORMAT_CHAR &&
            !ARRAY_PUSH(*out,
                        character_made(from, u_isUWhiteSpace(value) ? ' ' : (uint32_t)value))) {
            return false;
        }
    }
    return true;
}

static bool add_number(const UNumberFormat *format, CharacterSpan number, Characters *out) {
    NumberWords words = {0};
    if (say_number(format, number, &words)) {
        return add_words(&words, number.items, out);
    }
    return words.status != U_MEMORY_ALLOCATION_ERROR && characters_add(out, number);
}

bool spell_numbers(const Spellout *spellout, size_t wording, CharacterSpan text, Characters *out) {
    out->count = 0;
    for (size_t at = 0, end = 0; at < text.count; at = end) {
        const Character *first = &text.items[at];
        bool is_number = first->kind == CHARACTER_LETTER && is_decimal_digit(first->value);
        end = is_number ? number_end(text, at) : at + 1;
        CharacterSpan part = {first, end - at};
        if (!(is_number ? add_number(spellout->wordings[wording], part, out)
                        : characters_add(out, part))) {
            return false;
        }
    }
    return true;
}
