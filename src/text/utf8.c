/* UTF-8 through utf8proc, with quick paths for one- and two-byte characters. */
#include "text/utf8.h"

#include <utf8proc.h>

static const uint64_t HIGH_BITS = 0x8080808080808080U;

static uint64_t eight_bytes(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

void utf8_add_wide(Buffer *buffer, uint32_t codepoint) {
    if (buffer_reserve(buffer, 4)) {
        uint8_t *end = (uint8_t *)buffer->data + buffer->size;
        buffer->size += (size_t)utf8proc_encode_char((int32_t)codepoint, end);
    }
}

/* Where the ASCII from `at` ends, to within eight bytes. */
static size_t skip_ascii(Span text, size_t at) {
    for (; at + 32 <= text.size; at += 32) {
        const char *bytes = text.data + at;
        if ((eight_bytes(bytes) | eight_bytes(bytes + 8) | eight_bytes(bytes + 16) |
             eight_bytes(bytes + 24)) &
            HIGH_BITS) {
            break;
        }
    }
    while (at + 8 <= text.size && !(eight_bytes(text.data + at) & HIGH_BITS)) {
        at += 8;
    }
    return at;
}

/* Where the characters of one and two bytes from `at` end, to within eight bytes. Each mask has the
   high bit of the bytes that it describes. */
static size_t skip_short(Span text, size_t at) {
    uint64_t carried = 0;
    for (; at + 8 <= text.size; at += 8) {
        uint64_t word = eight_bytes(text.data + at);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        uint64_t leads = word & word << 1 & HIGH_BITS;
        uint64_t continuations = word & ~(word << 1) & HIGH_BITS;
        uint64_t longer = leads & word << 2;
        /* 0xC0 and 0xC1 have none of the bits 0x1E. */
        uint64_t overlong = leads & ~((word & 0x1E1E1E1E1E1E1E1EU) + 0x7F7F7F7F7F7F7F7FU);
        if (longer | overlong | (continuations ^ (leads << 8 | carried))) {
            break;
        }
        carried = leads >> 56;
    }
    return at - (carried != 0);
}

size_t utf8_valid_size(Span text) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    size_t at = 0;
    while ((at = skip_short(text, skip_ascii(text, at))) < text.size) {
        for (size_t stop = text.size - at > 8 ? at + 8 : text.size; at < stop;) {
            int32_t codepoint = 0;
            utf8proc_ssize_t size =
                bytes[at] < 0x80
                    ? 1
                    : utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(text.size - at), &codepoint);
            if (size <= 0) {
                return at;
            }
            at += (size_t)size;
        }
    }
    return text.size;
}

bool utf8_is_ascii(Span text) {
    for (size_t at = skip_ascii(text, 0); at < text.size; at++) {
        if ((uint8_t)text.data[at] >= 0x80) {
            return false;
        }
    }
    return true;
}

size_t utf8_length(Span text) {
    size_t continuations = 0;
    size_t at = 0;
    for (; at + 8 <= text.size; at += 8) {
        uint64_t word = eight_bytes(text.data + at);
        /* One bit for each byte of the form 10xxxxxx; the product sums them in the top byte. */
        continuations += (((word & ~(word << 1) & HIGH_BITS) >> 7) * 0x0101010101010101U) >> 56;
    }
    for (; at < text.size; at++) {
        continuations += utf8_is_continuation(text.data[at]);
    }
    return text.size - continuations;
}

Span utf8_head(Span text, size_t characters) {
    size_t at = 0;
    for (; characters && at < text.size; characters--) {
        utf8_next(text, &at);
    }
    return span_slice(text, 0, at);
}

void utf8_add_mended(Buffer *buffer, Span text) {
    while (text.size) {
        size_t valid = utf8_valid_size(text);
        buffer_add(buffer, span_slice(text, 0, valid));
        if (valid < text.size) {
            utf8_add(buffer, 0xFFFD);
            valid++;
        }
        text = span_slice(text, valid, text.size);
    }
}

void utf8_put_json(JsonBuilder *builder, cJSON *parent, const char *key, Span text) {
    Buffer mended = {0};
    utf8_add_mended(&mended, text);
    json_put_span(builder, parent, key, buffer_span(&mended));
    builder->failed |= mended.failed;
    buffer_free(&mended);
}
