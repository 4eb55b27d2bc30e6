/* Looking at many bytes of text at a time, without reading past its ends. */
#pragma once

#include "base/array.h"
#include "text/utf8.h"

/* The compiler maps these to the vector registers that every processor of the target has. */
typedef int8_t ByteVector __attribute__((vector_size(16)));
typedef uint8_t ByteCounts __attribute__((vector_size(16)));

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The first byte is the lowest, on any processor. */
static inline uint64_t load_eight(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The eight bytes from `at`, which is inside the text, with zeros past its end. */
static inline uint64_t load_within(Span text, size_t at) {
    if (text.size >= 8) {
        size_t start = size_min(at, text.size - 8);
        return load_eight(text.data + start) >> 8 * (at - start);
    }
    uint64_t word = 0;
    for (size_t i = text.size; i > at; i--) {
        word = word << 8 | (uint8_t)text.data[i - 1];
    }
    return word;
}

static inline size_t common_prefix(Span a, Span b) {
    size_t limit = size_min(a.size, b.size);
    size_t size = 0;
    for (; size + 8 <= limit; size += 8) {
        uint64_t difference = load_eight(a.data + size) ^ load_eight(b.data + size);
        if (difference) {
            return size + (size_t)__builtin_ctzll(difference) / 8;
        }
    }
    uint64_t difference = size < limit ? load_within(a, size) ^ load_within(b, size) : 0;
    return difference ? size_min(size + (size_t)__builtin_ctzll(difference) / 8, limit) : limit;
}

/* At most `limit`, which neither text is shorter than. */
static inline size_t common_suffix(Span a, Span b, size_t limit) {
    size_t size = 0;
    for (; size < limit && size + 8 <= size_min(a.size, b.size); size += 8) {
        uint64_t difference =
            load_eight(a.data + a.size - size - 8) ^ load_eight(b.data + b.size - size - 8);
        if (difference) {
            return size_min(size + (size_t)__builtin_clzll(difference) / 8, limit);
        }
    }
    while (size < limit && a.data[a.size - 1 - size] == b.data[b.size - 1 - size]) {
        size++;
    }
    return size_min(size, limit);
}

/* Bit i says whether byte i of `word` is a space. */
static inline uint64_t space_bits(uint64_t word) {
    word ^= EACH_BYTE(' ');
    uint64_t highs = ~(((word & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | word) & EACH_BYTE(0x80);
    return highs * UINT64_C(0x0002040810204081) >> 56;
}

typedef struct {
    size_t spaces, chars;
} TextSize;

/* No count may be above 15. */
static inline size_t sum_counts(ByteCounts counts) {
    uint64_t halves[2];
    memcpy(halves, &counts, sizeof halves);
    return (size_t)((halves[0] + halves[1]) * EACH_BYTE(1) >> 56);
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
