/* Comparing, cutting and reading spans. */
#include "base/span.h"

#include <math.h>
#include <stdlib.h>

int span_compare(Span a, Span b) {
    size_t common = a.size < b.size ? a.size : b.size;
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool span_starts_with(Span span, const char *prefix) {
    size_t size = strlen(prefix);
    return span.size >= size && span_is(span_slice(span, 0, size), prefix);
}

bool span_ends_with(Span span, const char *suffix) {
    size_t size = strlen(suffix);
    return span.size >= size && span_is(span_slice(span, span.size - size, span.size), suffix);
}

bool is_all_digits(Span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i])) {
            return false;
        }
    }
    return text.size > 0;
}

size_t span_find(Span text, const char *sought) {
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == sought[0] &&
            span_starts_with(span_slice(text, at, text.size), sought)) {
            return at;
        }
    }
    return text.size;
}

bool span_is_ignoring_ascii_case(Span span, const char *text) {
    if (span.size != strlen(text)) {
        return false;
    }
    for (size_t i = 0; i < span.size; i++) {
        if (lower_ascii(span.data[i]) != lower_ascii(text[i])) {
            return false;
        }
    }
    return true;
}

int hex_digit(char byte) {
    if (byte >= '0' && byte <= '9') {
        return byte - '0';
    }
    char lower = (char)(byte | 0x20);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

Span span_trim(Span span) {
    size_t from = 0;
    size_t to = span.size;
    while (from < to && is_ascii_space(span.data[from])) {
        from++;
    }
    while (to > from && is_ascii_space(span.data[to - 1])) {
        to--;
    }
    return span_slice(span, from, to);
}

bool span_next(Span *rest, char separator, Span *piece) {
    if (!rest->data) {
        return false;
    }
    const char *found = memchr(rest->data, separator, rest->size);
    *piece = (Span){rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = found ? (Span){found + 1, rest->size - piece->size - 1} : (Span){NULL, 0};
    return true;
}

char *span_copy(Span span) {
    char *copy = malloc(span.size + 1);
    if (copy) {
        if (span.size) {
            memcpy(copy, span.data, span.size);
        }
        copy[span.size] = '\0';
    }
    return copy;
}

bool span_to_unsigned(Span span, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t i = 0; i < span.size; i++) {
        uint64_t digit = (uint64_t)(span.data[i] - '0');
        if (digit > 9 || sum > (UINT64_MAX - digit) / 10) {
            return false;
        }
        sum = sum * 10 + digit;
    }
    *value = sum;
    return span.size > 0;
}

bool span_to_double(Span span, double *value) {
    char text[64];
    if (span.size == 0 || span.size >= sizeof text) {
        return false;
    }
    memcpy(text, span.data, span.size);
    text[span.size] = '\0';
    /* strtod alone would also take "nan", "inf" and hexadecimal. */
    if (strspn(text, "0123456789+-.eE") != span.size) {
        return false;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return *end == '\0' && isfinite(*value);
}
