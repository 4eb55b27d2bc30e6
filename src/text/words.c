/* Splitting text into words. */
#include "text/words.h"

#include "text/utf8.h"

#include <unicode/uchar.h>

bool next_word(Span *rest, Span *word) {
    size_t start = 0;
    size_t end = 0;
    size_t at = 0;
    while (at < rest->size) {
        if (!is_white_space(utf8_next(*rest, &at))) {
            end = at;
        } else if (end > start) {
            break;
        } else {
            start = end = at;
        }
    }
    *word = span_slice(*rest, start, end);
    *rest = span_slice(*rest, at, rest->size);
    return end > start;
}

size_t count_words(Span text) {
    size_t count = 0;
    for (Span word; next_word(&text, &word);) {
        count++;
    }
    return count;
}

static void add_word(Buffer *out, size_t start, Span word) {
    if (out->size > start) {
        buffer_add_byte(out, ' ');
    }
    buffer_add(out, word);
}

void append_words(Buffer *out, Span text) {
    if (text.size) {
        add_word(out, 0, text);
    }
}

void join_words(Span text, Buffer *out) {
    size_t start = out->size;
    for (Span word; next_word(&text, &word);) {
        add_word(out, start, word);
    }
}

static bool clings_to_tag(uint32_t codepoint) {
    return u_hasBinaryProperty((UChar32)codepoint, UCHAR_TERMINAL_PUNCTUATION) ||
           u_charType((UChar32)codepoint) == U_FORMAT_CHAR;
}

bool is_tag(Span word) {
    uint32_t first = 0;
    uint32_t last = 0;
    size_t length = 0;
    for (size_t at = 0; at < word.size;) {
        uint32_t codepoint = utf8_next(word, &at);
        if (!clings_to_tag(codepoint)) {
            first = length++ ? first : codepoint;
            last = codepoint;
            if (first != '<' && first != '[') {
                return false;
            }
        }
    }
    return length > 2 && last == (first == '<' ? '>' : ']');
}

size_t drop_tags(Span text, Buffer *out) {
    size_t start = out->size;
    size_t tags = 0;
    for (Span word; next_word(&text, &word);) {
        if (is_tag(word)) {
            tags++;
        } else {
            add_word(out, start, word);
        }
    }
    return tags;
}

bool take_untagged(Span *text, bool drop, Buffer *scratch, uint64_t *tags, Error *error) {
    if (!drop) {
        return true;
    }
    buffer_clear(scratch);
    size_t count = drop_tags(*text, scratch);
    if (tags) {
        *tags += count;
    }
    *text = buffer_span(scratch);
    return buffer_check(scratch, error);
}
