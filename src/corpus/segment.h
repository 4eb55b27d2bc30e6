/* One segment of a transcript. */
#pragma once

#include "base/span.h"

/* Kept small, because there may be ten million. All text is valid UTF-8 with no NUL. */
typedef struct {
    const char *id, *text;
    uint32_t id_size, text_size;
    uint32_t line; /* in its file, from 1; 0 when unknown */
    uint32_t file; /* index into the corpus's `files` */
} Segment;

static inline Span segment_id(const Segment *segment) {
    return (Span){segment->id, segment->id_size};
}

static inline Span segment_text(const Segment *segment) {
    return (Span){segment->text, segment->text_size};
}
