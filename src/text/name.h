/* Names that people type: ids, speakers, columns, tiers and sheets. Two that look alike are one. */
#pragma once

#include "base/span.h"

/* None of these allocates, and all accept bytes that are not UTF-8. */

Span trim_unusual_name(Span name);

/* Without the white space, direction marks and byte-order marks at either end. */
static inline Span trim_name(Span name) {
    bool plain = name.data && name.size && (signed char)name.data[0] > ' ' &&
                 (signed char)name.data[name.size - 1] > ' ';
    return plain ? name : trim_unusual_name(name);
}

/* Whether the two are equal once trimmed and in NFC. */
bool same_name(Span a, Span b);

/* As same_name, but ASCII case does not count either. */
bool similar_name(Span a, Span b);
