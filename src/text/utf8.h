/* Decoding, encoding and checking UTF-8. Text is checked once, where it enters; everything
   further in may rely on it. */
#pragma once

#include "base/json.h"

#include <unicode/utf8.h>

static inline bool utf8_is_continuation(char byte) {
    return U8_IS_TRAIL(byte);
}

/* The character at `*at` in valid text; moves `*at` past it. */
static inline uint32_t utf8_next(Span text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    UChar32 codepoint = 0;
    U8_NEXT_UNSAFE(bytes, *at, codepoint);
    return (uint32_t)codepoint;
}

/* Writes a character where there is room for it, and returns its size. */
static inline size_t utf8_write(char *out, uint32_t codepoint) {
    uint8_t *bytes = (uint8_t *)out;
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, codepoint);
    return size;
}

static inline void utf8_add(Buffer *buffer, uint32_t codepoint) {
    if (buffer_reserve(buffer, U8_MAX_LENGTH)) {
        buffer->size += utf8_write(buffer->data + buffer->size, codepoint);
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
