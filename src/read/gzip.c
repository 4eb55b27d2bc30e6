/* Expanding gzip data through zlib, within the limit. */
#include "read/source.h"

#define ZLIB_CONST
#include <zlib.h>

enum { STEP_BYTES = 1 << 18, GZIP_ONLY = 16 };

bool check_expansion(size_t compressed, size_t expanded, const char *file, Error *error) {
    return expanded <= FREE_EXPANSION_BYTES || expanded / MAX_EXPANSION_RATIO <= compressed ||
           fail_input(error, file, 0,
                      "it expands past the limit of %d MiB and %d times its size; if it is a "
                      "transcript, give it uncompressed",
                      FREE_EXPANSION_BYTES / MEBIBYTE, MAX_EXPANSION_RATIO);
}

static bool is_padding(Span bytes) {
    while (bytes.size && bytes.data[bytes.size - 1] == '\0') {
        bytes.size--;
    }
    return bytes.size == 0;
}

/* A file may hold several members, one after another. */
static bool inflate_all(z_stream *stream, Span bytes, Buffer *out, const char *file, Error *error) {
    size_t used = 0;
    while (buffer_reserve(out, STEP_BYTES)) {
        stream->next_in = (const Bytef *)bytes.data + used;
        stream->avail_in = (uInt)size_min(bytes.size - used, STEP_BYTES);
        stream->next_out = (Bytef *)out->data + out->size;
        stream->avail_out = STEP_BYTES;
        int status = inflate(stream, Z_NO_FLUSH);
        used = (size_t)((const char *)stream->next_in - bytes.data);
        out->size += STEP_BYTES - stream->avail_out;
        if (status == Z_MEM_ERROR) {
            break;
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            return fail_input(error, file, 0, "the gzip data is %s; copy or compress it again",
                              status == Z_BUF_ERROR ? "cut short" : "damaged");
        }
        if (!check_expansion(used, out->size, file, error)) {
            return false;
        }
        if (status == Z_STREAM_END) {
            if (used == bytes.size ||
                (!bytes.data[used] && is_padding(span_slice(bytes, used, bytes.size)))) {
                return true;
            }
            inflateReset(stream);
        }
    }
    return fail_memory(error);
}

bool expand_gzip(Buffer *content, const char *file, Error *error) {
    if (!span_starts_with(buffer_span(content), "\x1F\x8B")) {
        return true;
    }
    z_stream stream = {0};
    if (inflateInit2(&stream, MAX_WBITS + GZIP_ONLY) != Z_OK) {
        return fail_memory(error);
    }
    Buffer compressed = *content;
    *content = (Buffer){0};
    bool ok = inflate_all(&stream, buffer_span(&compressed), content, file, error);
    inflateEnd(&stream);
    buffer_free(&compressed);
    return ok;
}
