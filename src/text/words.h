/* Words: the runs of valid UTF-8 between Unicode white space. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

typedef ARRAY(Span) Words;

/* Unicode's White_Space property, which ZWNJ and the zero-width space lack. */
static inline bool is_white_space(uint32_t c) {
    if (c < 0x1680) {
        return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0;
    }
    return c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
           c == 0x202F || c == 0x205F || c == 0x3000;
}

/* Takes the next word off `*rest`. False when there is none. */
bool next_word(Span *rest, Span *word);

size_t count_words(Span text);

/* Whether the texts differ at most in their white space. */
bool same_words(Span a, Span b);

/* Appends `text`, after a space if both it and `out` have something. */
static inline void append_words(Buffer *out, Span text) {
    if (out->size && text.size) {
        buffer_add_byte(out, ' ');
    }
    buffer_add(out, text);
}

/* Appends the words of `text` joined by single spaces. */
void join_words(Span text, Buffer *out);
