/* Comparing and counting the bytes of text. Every segment passes through these. The two that take
   16 bytes at a time each save over 5% of a run that only counts errors. */
#pragma once

#include "base/array.h"
#include "text/utf8.h"

/* The compiler maps these to the vector registers that every processor of the target has. */
typedef int8_t ByteVector __attribute__((vector_size(16)));
typedef uint8_t ByteCounts __attribute__((vector_size(16)));

static inline size_t common_prefix(Span a, Span b) {
    size_t size = 0;
    while (size < size_min(a.size, b.size) && a.data[size] == b.data[size]) {
        size++;
    }
    return size;
}

/* At most `limit`, which neither text is shorter than. */
static inline size_t common_suffix(Span a, Span b, size_t limit) {
    size_t size = 0;
    while (size < limit && a.data[a.size - 1 - size] == b.data[b.size - 1 - size]) {
        size++;
    }
    return size;
}

typedef struct {
    size_t spaces, chars;
} TextSize;

/* No count may be above 15. */
static inline size_t sum_counts(ByteCounts counts) {
    uint64_t halves[2];
    memcpy(halves, &counts, sizeof halves);
    return (size_t)((halves[0] + halves[1]) * UINT64_C(0x0101010101010101) >> 56);
}

static inline ByteVector load_vector(const char *bytes) {
    ByteVector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/* True only for ASCII words joined by single spaces. It is false for any text of under 17 bytes. */
static inline bool is_plain_ascii(Span text) {
    enum { WIDTH = sizeof(ByteVector) };
    if (text.size <= WIDTH) {
        return false;
    }
    ByteVector unusual = {0};
    for (size_t at = 0; at + 1 < text.size; at += WIDTH) {
        const char *start = text.data + size_min(at, text.size - WIDTH - 1);
        ByteVector bytes = load_vector(start);
        ByteVector next = load_vector(start + 1);
        /* The bytes are signed, so those of other characters are below a space too. */
        unusual |= (ByteVector)((next < ' ') | ((bytes == ' ') & (next == ' ')));
    }
    return !sum_counts((ByteCounts)unusual & 1) && (int8_t)text.data[0] > ' ' &&
           text.data[text.size - 1] != ' ';
}

static inline TextSize text_size(Span text) {
    enum { WIDTH = sizeof(ByteVector), RUN = 15 * WIDTH, LEAST_LEAD = -64 };
    const ByteVector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    TextSize size = {0, text.size};
    if (text.size < WIDTH) {
        for (size_t at = 0; at < text.size; at++) {
            size.spaces += text.data[at] == ' ';
            size.chars -= utf8_is_continuation(text.data[at]);
        }
        return size;
    }
    for (size_t at = 0; at < text.size;) {
        size_t end = size_min(at + RUN, text.size);
        ByteCounts spaces = {0};
        ByteCounts continuations = {0};
        for (; at + WIDTH <= end; at += WIDTH) {
            ByteVector bytes = load_vector(text.data + at);
            spaces -= (ByteCounts)(bytes == ' ');
            continuations -= (ByteCounts)(bytes < LEAST_LEAD);
        }
        /* The last load overlaps bytes that are counted already. */
        ByteVector rest = load_vector(text.data + end - WIDTH);
        rest &= (ByteVector)(places >= (int8_t)(WIDTH - (end - at)));
        size.spaces += sum_counts(spaces - (ByteCounts)(rest == ' '));
        size.chars -= sum_counts(continuations - (ByteCounts)(rest < LEAST_LEAD));
        at = end;
    }
    return size;
}
