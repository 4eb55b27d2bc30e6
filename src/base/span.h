/* Borrowed runs of bytes, with no terminator, and of numbers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data; /* may be NULL when `size` is 0 */
    size_t size;
} Span;

typedef struct {
    const uint32_t *items;
    size_t count;
} Sequence;

/* The two arguments of printf's "%.*s". */
#define SPAN_ARGS(span) (int)(span).size, ((span).data ? (span).data : "")

/* NULL gives the empty span. */
static inline Span span_of(const char *text) {
    return (Span){text, text ? strlen(text) : 0};
}

static inline bool span_equal(Span a, Span b) {
    return a.size == b.size && (!a.data || !b.data || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool span_is(Span span, const char *text) {
    return span_equal(span, span_of(text));
}

static inline Span span_slice(Span span, size_t from, size_t to) {
    return (Span){span.data ? span.data + from : NULL, to - from};
}

static inline bool span_has(Span span, char byte) {
    return span.data && memchr(span.data, byte, span.size);
}

/* The offset of `sought` in `text`, or `text.size`. */
size_t span_find(Span text, const char *sought);
/* Orders by bytes. */
int span_compare(Span a, Span b);
bool span_starts_with(Span span, const char *prefix);
bool span_ends_with(Span span, const char *suffix);
bool span_is_ignoring_ascii_case(Span span, const char *text);
/* Without ASCII white space at either end. */
Span span_trim(Span span);

/* Takes the piece before the next `separator` off `*rest`. "a,,b," has four pieces; a span whose
   data is NULL has none. False when no piece is left. */
bool span_next(Span *rest, char separator, Span *piece);

/* A terminated copy that the caller frees, or NULL when memory runs out. */
char *span_copy(Span span);

/* Both are false unless the whole span is one decimal number in range. */
bool span_to_unsigned(Span span, uint64_t *value);
bool span_to_double(Span span, double *value);

/* These know ASCII alone, whatever the locale. */

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool is_ascii_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline char lower_ascii(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* False for an empty span. */
bool is_all_digits(Span text);
/* The value of a hexadecimal digit in either case, or -1. */
int hex_digit(char byte);
