/* UTF-8 through ICU. */
#include "text/utf8.h"

/* Where the run of ASCII from `at` ends. */
static size_t skip_ascii(Span text, size_t at) {
    for (uint64_t word = 0; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        if (word & 0x8080808080808080U) {
            break;
        }
    }
    while (at < text.size && U8_IS_SINGLE(text.data[at])) {
        at++;
    }
    return at;
}

size_t utf8_valid_size(Span text) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    for (size_t at = skip_ascii(text, 0); at < text.size;) {
        size_t start = at;
        UChar32 codepoint = 0;
        U8_NEXT(bytes, at, text.size, codepoint);
        if (codepoint < 0) {
            return start;
        }
        at = codepoint < 0x80 ? skip_ascii(text, at) : at;
    }
    return text.size;
}

bool utf8_is_ascii(Span text) {
    return skip_ascii(text, 0) == text.size;
}

size_t utf8_length(Span text) {
    size_t length = skip_ascii(text, 0);
    for (size_t at = length; at < text.size; at++) {
        length += !utf8_is_continuation(text.data[at]);
    }
    return length;
}

Span utf8_head(Span text, size_t characters) {
    if (text.size <= characters) {
        return text;
    }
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
