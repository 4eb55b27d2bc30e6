/* Showing users' text without letting it drive a terminal or a shell. */
#include "text/characters.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <utf8proc.h>

/* These go round right-to-left text. They cannot reorder what lies outside them. */
enum { FIRST_STRONG_ISOLATE = 0x2068, POP_ISOLATE = 0x2069 };

size_t display_width(Span text) {
    size_t width = 0;
    for (size_t at = 0; at < text.size;) {
        width += (size_t)utf8proc_charwidth((int32_t)utf8_next(text, &at));
    }
    return width;
}

bool drives_terminal(uint32_t codepoint) {
    return u_charType((UChar32)codepoint) == U_CONTROL_CHAR ||
           u_hasBinaryProperty((UChar32)codepoint, UCHAR_BIDI_CONTROL);
}

void add_displayed(Buffer *out, Span text) {
    bool isolate = is_right_to_left(text);
    if (isolate) {
        utf8_add(out, FIRST_STRONG_ISOLATE);
    }
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = utf8_next(text, &at);
        if (drives_terminal(codepoint)) {
            buffer_format(out, "<%s>", codepoint_label(codepoint).text);
        } else {
            utf8_add(out, codepoint);
        }
    }
    if (isolate) {
        utf8_add(out, POP_ISOLATE);
    }
}

void copy_harmless(char *out, size_t size, const char *message) {
    Span text = span_of(message);
    size_t used = 0;
    for (size_t at = 0; at < text.size && used + sizeof "<U+10FFFF>" < size;) {
        UChar32 found = 0;
        U8_NEXT((const uint8_t *)text.data, at, text.size, found);
        uint32_t codepoint = found < 0 ? REPLACEMENT_CHARACTER : (uint32_t)found;
        if (drives_terminal(codepoint) && codepoint != '\n' && codepoint != '\t' &&
            codepoint != FIRST_STRONG_ISOLATE && codepoint != POP_ISOLATE) {
            used += (size_t)snprintf(out + used, size - used, "<U+%04X>", codepoint);
        } else {
            used += utf8_write(out + used, codepoint);
        }
    }
    out[used] = '\0';
}

void add_shell_word(Buffer *out, const char *word) {
    Span rest = span_of(word);
    bool plain =
        rest.size &&
        strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%+=:,./_-") ==
            rest.size;
    buffer_add_text(out, plain ? " " : " '");
    for (Span piece; span_next(&rest, '\'', &piece);) {
        utf8_add_mended(out, piece);
        buffer_add_text(out, rest.data ? "'\\''" : plain ? "" : "'");
    }
}
