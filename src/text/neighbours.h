/* Looking at what stands before and after a place in valid text. */
#pragma once

#include "text/utf8.h"

#include <unicode/uchar.h>

/* Beyond either end of the text there is a space. */
static inline uint32_t character_at(Span text, size_t at) {
    return at < text.size ? utf8_next(text, &at) : ' ';
}

static inline uint32_t character_before(Span text, size_t at) {
    while (at > 0 && utf8_is_continuation(text.data[at - 1])) {
        at--;
    }
    return at ? character_at(text, at - 1) : ' ';
}

static inline bool stands_at(Span text, size_t at, Span sign) {
    return at <= text.size && sign.size <= text.size - at &&
           span_equal(span_slice(text, at, at + sign.size), sign);
}

/* Moves `*at` past the sign if it stands there. */
static inline bool stands_in_any_case(Span text, size_t *at, Span sign) {
    size_t end = *at;
    for (size_t i = 0; i < sign.size;) {
        if (end == text.size || u_foldCase((UChar32)utf8_next(text, &end), 0) !=
                                    u_foldCase((UChar32)utf8_next(sign, &i), 0)) {
            return false;
        }
    }
    *at = end;
    return true;
}

static inline bool is_opening_bracket(uint32_t codepoint) {
    return u_charType((UChar32)codepoint) == U_START_PUNCTUATION || codepoint == '<';
}

/* A letter, or a mark that sits on one. */
static inline bool is_lettering(uint32_t codepoint) {
    return (U_GET_GC_MASK((UChar32)codepoint) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

static inline bool is_word_part(uint32_t codepoint) {
    return is_lettering(codepoint) || u_isdigit((UChar32)codepoint);
}

/* A comma, stop or direction mark, which is no word when it is left standing alone. */
static inline bool is_clinging(uint32_t codepoint) {
    return u_hasBinaryProperty((UChar32)codepoint, UCHAR_TERMINAL_PUNCTUATION) ||
           u_charType((UChar32)codepoint) == U_FORMAT_CHAR;
}

/* Where the clinging characters that start at `at` end. */
static inline size_t after_clinging(Span text, size_t at) {
    while (at < text.size && is_clinging(character_at(text, at))) {
        utf8_next(text, &at);
    }
    return at;
}
