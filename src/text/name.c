/* Comparing names. */
#include "text/name.h"

#include "text/words.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>
#include <utf8proc.h>

/* Names of more characters than this are compared by their bytes. */
enum { LONGEST_NAME = 512, BYTE_ORDER_MARK = 0xFEFF };

static bool is_padding(UChar32 character) {
    return character >= 0 &&
           (is_white_space((uint32_t)character) || character == BYTE_ORDER_MARK ||
            (character >= 0x80 && u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL)));
}

Span trim_unusual_name(Span name) {
    if (!name.data || !name.size || name.size > INT32_MAX) {
        return name;
    }
    const uint8_t *bytes = (const uint8_t *)name.data;
    int32_t from = 0;
    int32_t to = (int32_t)name.size;
    UChar32 character = 0;
    for (int32_t at = 0; at < to; from = at) {
        U8_NEXT(bytes, at, to, character);
        if (!is_padding(character)) {
            break;
        }
    }
    for (int32_t at = to; at > from; to = at) {
        U8_PREV(bytes, from, at, character);
        if (!is_padding(character)) {
            break;
        }
    }
    return span_slice(name, (size_t)from, (size_t)to);
}

/* The number of characters in NFD, or 0 if they do not fit or the name is not UTF-8. */
static size_t decompose(Span name, bool ignore_case, int32_t characters[LONGEST_NAME]) {
    if (!name.size || name.size > (size_t)LONGEST_NAME * U8_MAX_LENGTH) {
        return 0;
    }
    utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)name.data, (utf8proc_ssize_t)name.size, characters,
                           LONGEST_NAME, UTF8PROC_DECOMPOSE);
    if (count < 0 || count > LONGEST_NAME) {
        return 0;
    }
    for (utf8proc_ssize_t i = 0; ignore_case && i < count; i++) {
        characters[i] += characters[i] >= 'A' && characters[i] <= 'Z' ? 'a' - 'A' : 0;
    }
    return (size_t)count;
}

static bool compare(Span a, Span b, bool ignore_case) {
    a = trim_name(a);
    b = trim_name(b);
    if (span_equal(a, b)) {
        return true;
    }
    int32_t first[LONGEST_NAME];
    int32_t second[LONGEST_NAME];
    size_t count = decompose(a, ignore_case, first);
    return count && decompose(b, ignore_case, second) == count &&
           memcmp(first, second, count * sizeof *first) == 0;
}

bool same_name(Span a, Span b) {
    return compare(a, b, false);
}

bool similar_name(Span a, Span b) {
    return compare(a, b, true);
}
