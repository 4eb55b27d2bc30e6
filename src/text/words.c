/* Splitting text into words. */
#include "text/words.h"

#include "text/utf8.h"

/* Passes the bytes that cannot start white space, without decoding their characters. */
static inline size_t skip_word_bytes(Span text, size_t at) {
    static const bool may_start_space[256] = {
        ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true, ['\r'] = true,
        [' '] = true,  [0xC2] = true, [0xE1] = true, [0xE2] = true, [0xE3] = true};
    while (at < text.size && !may_start_space[(uint8_t)text.data[at]]) {
        at++;
    }
    return at;
}

bool next_word(Span *rest, Span *word) {
    Span text = *rest;
    size_t start = 0;
    size_t end = 0;
    size_t at = 0;
    while ((end = at = skip_word_bytes(text, at)) < text.size) {
        if (is_white_space(utf8_next(text, &at))) {
            if (end > start) {
                break;
            }
            start = at;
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
