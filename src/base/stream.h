/* Output that is handed on in pieces, so that its size never has to fit in memory. */
#pragma once

#include "base/buffer.h"

/* Append to `buffer`, call stream_step after each row and stream_flush at the end. Without
   `deliver`, everything stays in the buffer. buffer_free(&stream.buffer) releases it. */
typedef struct {
    Buffer buffer;
    bool (*deliver)(void *context, Span bytes, Error *error);
    void *context;
} Stream;

static inline bool stream_flush(Stream *stream, Error *error) {
    if (!buffer_check(&stream->buffer, error)) {
        return false;
    }
    if (!stream->deliver || stream->buffer.size == 0) {
        return true;
    }
    Span bytes = buffer_span(&stream->buffer);
    buffer_clear(&stream->buffer);
    return stream->deliver(stream->context, bytes, error);
}

/* Flushes once enough has gathered. */
static inline bool stream_step(Stream *stream, Error *error) {
    return stream->buffer.size < (1U << 16) ? buffer_check(&stream->buffer, error)
                                            : stream_flush(stream, error);
}

/* Appends many bytes, without holding a second copy of them all. */
static inline bool stream_write(Stream *stream, Span bytes, Error *error) {
    bool ok = true;
    for (size_t at = 0, step = 1U << 20; ok && at < bytes.size; at += step) {
        buffer_add(&stream->buffer,
                   span_slice(bytes, at, bytes.size - at < step ? bytes.size : at + step));
        ok = stream_step(stream, error);
    }
    return ok;
}
