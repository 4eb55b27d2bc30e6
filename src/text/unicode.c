/* Character properties and scripts, from ICU. */
#include "text/unicode.h"

#include "text/neighbours.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

enum { FIRST_WORD_CHARACTER = 0x2E80 };

Label codepoint_label(uint32_t codepoint) {
    Label label;
    snprintf(label.text, sizeof label.text, "U+%04X", (unsigned)codepoint);
    return label;
}

Label character_name(uint32_t codepoint) {
    Label label = {{0}};
    UErrorCode status = U_ZERO_ERROR;
    u_charName((UChar32)codepoint, U_EXTENDED_CHAR_NAME, label.text, sizeof label.text - 1,
               &status);
    return U_SUCCESS(status) ? label : codepoint_label(codepoint);
}

Label character_text(uint32_t codepoint) {
    Label label = {{0}};
    utf8_write(label.text, codepoint);
    return label;
}

static UScriptCode script_code(uint32_t codepoint) {
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode code = uscript_getScript((UChar32)codepoint, &status);
    return U_SUCCESS(status) && code >= 0 && (int)code < SCRIPT_LIMIT ? code : USCRIPT_UNKNOWN;
}

const char *character_script(uint32_t codepoint) {
    return uscript_getName(script_code(codepoint));
}

bool is_letter(uint32_t codepoint) {
    return u_isalpha((UChar32)codepoint);
}

bool is_mark(uint32_t codepoint) {
    return U_GET_GC_MASK((UChar32)codepoint) & U_GC_M_MASK;
}

bool is_mark_or_format(uint32_t codepoint) {
    return U_GET_GC_MASK((UChar32)codepoint) & (U_GC_M_MASK | U_GC_CF_MASK);
}

bool is_punctuation_or_symbol(uint32_t codepoint) {
    return U_GET_GC_MASK((UChar32)codepoint) & (U_GC_P_MASK | U_GC_S_MASK);
}

/* Signs such as that for a prolonged sound have no script, but are used only with these. */
bool is_word_character(uint32_t codepoint) {
    UChar32 value = (UChar32)codepoint;
    if (codepoint < FIRST_WORD_CHARACTER) {
        return false;
    }
    UScriptCode script = script_code(codepoint);
    return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ||
           (script == USCRIPT_COMMON && is_letter(codepoint) &&
            (uscript_hasScript(value, USCRIPT_HAN) || uscript_hasScript(value, USCRIPT_KATAKANA)));
}

/* The scripts whose lines can be broken only with a dictionary; and Tibetan, which marks the ends
   of syllables but not of words. */
bool is_unspaced(uint32_t codepoint) {
    return u_getIntPropertyValue((UChar32)codepoint, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT ||
           is_word_character(codepoint) || script_code(codepoint) == USCRIPT_TIBETAN;
}

bool is_character_space(Span text, size_t at) {
    if (text.data[at] != ' ' && text.data[at] != '\t') {
        return false;
    }
    uint32_t after = character_at(text, at + 1);
    uint32_t before = character_before(text, at);
    while (is_mark(before)) {
        at -= (size_t)U8_LENGTH(before);
        before = character_before(text, at);
    }
    return is_word_character(after) || is_word_character(before);
}

bool drop_character_spaces(Span *text, Buffer *copy) {
    uint8_t highest = 0;
    for (size_t at = utf8_is_ascii(*text) ? text->size : 0; at < text->size; at++) {
        highest = (uint8_t)text->data[at] > highest ? (uint8_t)text->data[at] : highest;
    }
    if (highest < (0xE0 | FIRST_WORD_CHARACTER >> 12)) {
        return true;
    }
    buffer_clear(copy);
    if (!buffer_reserve(copy, text->size)) {
        return false;
    }
    for (size_t at = 0; at < text->size; at++) {
        copy->data[copy->size] = text->data[at];
        copy->size += !is_character_space(*text, at);
    }
    *text = buffer_span(copy);
    return true;
}

bool is_right_to_left(Span text) {
    for (size_t at = 0; at < text.size;) {
        UCharDirection direction = u_charDirection((UChar32)utf8_next(text, &at));
        if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC ||
            direction == U_ARABIC_NUMBER) {
            return true;
        }
    }
    return false;
}

void script_tally_add(ScriptTally *tally, Span text) {
    if (utf8_is_ascii(text)) {
        size_t letters = 0;
        for (size_t at = 0; at < text.size; at++) {
            letters += (uint8_t)((text.data[at] | 0x20) - 'a') < 26;
        }
        tally->letters[USCRIPT_LATIN] += letters;
        return;
    }
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = utf8_next(text, &at);
        if (is_letter(codepoint)) {
            UScriptCode code = script_code(codepoint);
            tally->letters[code] += code != USCRIPT_COMMON && code != USCRIPT_INHERITED;
        }
    }
}

size_t script_tally_total(const ScriptTally *tally) {
    size_t total = 0;
    for (size_t code = 0; code < SCRIPT_LIMIT; code++) {
        total += tally->letters[code];
    }
    return total;
}

size_t script_tally_shared(const ScriptTally *tally, const ScriptTally *other) {
    static const UScriptCode MIXED[] = {USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA};
    size_t shared = 0;
    for (size_t code = 0; code < SCRIPT_LIMIT; code++) {
        shared += other->letters[code] ? tally->letters[code] : 0;
    }
    bool mixes = false;
    size_t unshared = 0;
    for (size_t i = 0; i < COUNT_OF(MIXED); i++) {
        mixes |= other->letters[MIXED[i]] > 0;
        unshared += other->letters[MIXED[i]] ? 0 : tally->letters[MIXED[i]];
    }
    return shared + (mixes ? unshared : 0);
}

const char *script_tally_main(const ScriptTally *tally) {
    size_t best = 0;
    for (size_t code = 1; code < SCRIPT_LIMIT; code++) {
        best = tally->letters[code] > tally->letters[best] ? code : best;
    }
    return tally->letters[best] ? uscript_getName((UScriptCode)best) : NULL;
}

double script_tally_share(const ScriptTally *tally, const char *script) {
    int32_t code = u_getPropertyValueEnum(UCHAR_SCRIPT, script);
    size_t letters = code >= 0 && code < SCRIPT_LIMIT ? tally->letters[code] : 0;
    return letters ? (double)letters / (double)script_tally_total(tally) : 0;
}
