/* Splitting text into words. */
#include "text/words.h"

#include "text/utf8.h"

/* Most bytes cannot start white space, which spares decoding their characters. */
static inline bool may_start_space(uint8_t byte) {
    return byte <= ' ' || byte == 0xC2 || (byte >= 0xE1 && byte <= 0xE3);
}

bool next_word(Span *rest, Span *word) {
    Span text = *rest;
    size_t start = 0;
    size_t end = 0;
    size_t at = 0;
    while (at < text.size) {
        if (!may_start_space((uint8_t)text.data[at])) {
            end = ++at;
        } else if (!is_white_space(utf8_next(text, &at))) {
            end = at;
        } else if (end > start) {
            break;
        } else {
            start = end = at;
        }
    }
    *word = span_slice(text, start, end);
    *rest = span_slice(text, at, text.size);
    return end > start;
}

size_t count_words(Span text) {
    size_t count = 0;
    for (Span word; next_word(&text, &word);) {
        count++;
    }
    return count;
}

bool same_words(Span a, Span b) {
    Span first = {0};
    Span second = {0};
    while (next_word(&a, &first)) {
        if (!next_word(&b, &second) || !span_equal(first, second)) {
            return false;
        }
    }
    return !next_word(&b, &second);
}

void join_words(Span text, Buffer *out) {
    size_t start = out->size;
    for (Span word; next_word(&text, &word);) {
        if (out->size > start) {
            buffer_add_byte(out, ' ');
        }
        buffer_add(out, word);
    }
}
