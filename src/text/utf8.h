/* Decoding, encoding and checking UTF-8. Text is checked once, where it enters; everything
   further in may rely on it. */
#ifndef ORTHOFOLD_TEXT_UTF8_H
#define ORTHOFOLD_TEXT_UTF8_H

#include "base/json.h"

static inline bool utf8_is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The character at `*at` in valid text; moves `*at` past it. */
static inline uint32_t utf8_next(Span text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.data + *at;
    uint32_t first = bytes[0];
    if (first < 0x80) {
        *at += 1;
        return first;
    }
    if (first < 0xE0) {
        *at += 2;
        return (first & 0x1FU) << 6 | (bytes[1] & 0x3FU);
    }
    if (first < 0xF0) {
        *at += 3;
        return (first & 0x0FU) << 12 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
    }
    *at += 4;
    return (first & 0x07U) << 18 | (bytes[1] & 0x3FU) << 12 | (bytes[2] & 0x3FU) << 6 |
           (bytes[3] & 0x3FU);
}

void utf8_add_wide(Buffer *buffer, uint32_t codepoint);

static inline void utf8_add(Buffer *buffer, uint32_t codepoint) {
    if (codepoint < 0x80) {
        buffer_add_byte(buffer, (char)codepoint);
    } else {
        utf8_add_wide(buffer, codepoint);
    }
}

/* The offset of the first byte that is not valid UTF-8, or `text.size`. */
size_t utf8_valid_size(Span text);

bool utf8_is_ascii(Span text);

/* The number of characters in valid text. */
size_t utf8_length(Span text);

/* At most the first `characters` of valid text, for quoting in a message. */
Span utf8_head(Span text, size_t characters);

/* Appends text of unknown validity, such as a path, with U+FFFD for each bad byte. */
void utf8_add_mended(Buffer *buffer, Span text);

/* json_put_span for text of unknown validity. */
void utf8_put_json(JsonBuilder *builder, cJSON *parent, const char *key, Span text);

#endif
