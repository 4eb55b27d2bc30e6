/* Escaping what could drive a terminal or a shell. */
#include "text/message.h"

#include "text/characters.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <stdio.h>

/* add_displayed puts these round right-to-left text. They cannot reorder what lies outside them. */
static bool is_isolate(uint32_t codepoint) {
    return codepoint == 0x2068 || codepoint == 0x2069;
}

void copy_harmless(char *out, size_t size, const char *message) {
    Span text = span_of(message);
    size_t used = 0;
    for (size_t at = 0; at < text.size && used + sizeof "<U+10FFFF>" < size;) {
        UChar32 found = 0;
        U8_NEXT((const uint8_t *)text.data, at, text.size, found);
        uint32_t codepoint = found < 0 ? REPLACEMENT_CHARACTER : (uint32_t)found;
        if (drives_terminal(codepoint) && codepoint != '\n' && codepoint != '\t' &&
            !is_isolate(codepoint)) {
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
