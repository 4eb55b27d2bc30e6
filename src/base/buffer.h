/* The one growable byte buffer. A failed allocation is remembered and later appends do nothing,
   so a run of appends needs one check at its end. */
#pragma once

#include "base/error.h"
#include "base/span.h"

#include <stdarg.h>

/* Zero is empty. */
typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes and a terminator. */
static inline bool buffer_reserve(Buffer *buffer, size_t extra) {
    if (!buffer->failed && buffer->data && extra < buffer->capacity - buffer->size) {
        return true;
    }
    return buffer_grow(buffer, extra) && buffer->data;
}

/* `text` must not point into the buffer. */
static inline void buffer_add(Buffer *buffer, Span text) {
    if (text.data && text.size && buffer_reserve(buffer, text.size)) {
        memcpy(buffer->data + buffer->size, text.data, text.size);
        buffer->size += text.size;
    }
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    if (buffer_reserve(buffer, 1)) {
        buffer->data[buffer->size++] = byte;
    }
}

static inline void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, span_of(text));
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count);
void buffer_add_unsigned(Buffer *buffer, uint64_t value);
/* With commas between thousands. */
void buffer_add_grouped(Buffer *buffer, uint64_t value);
/* The fewest digits that read back as `value`; nothing for NaN. */
void buffer_add_double(Buffer *buffer, double value);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Valid until the buffer changes. Its data is never NULL. */
static inline Span buffer_span(const Buffer *buffer) {
    return (Span){buffer->data ? buffer->data : "", buffer->size};
}

/* The content, terminated, valid until the buffer changes. Never NULL. */
const char *buffer_text(Buffer *buffer);

/* Empties the buffer and keeps its memory. A failure stays remembered. */
static inline void buffer_clear(Buffer *buffer) {
    buffer->size = 0;
}

static inline bool buffer_check(const Buffer *buffer, Error *error) {
    return !buffer->failed || fail_memory(error);
}

/* Hands the terminated content to the caller and leaves the buffer empty. NULL after a failure. */
char *buffer_release(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* A formatted string that the caller frees, or NULL when memory runs out. */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);
