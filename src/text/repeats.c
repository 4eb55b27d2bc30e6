/* Finding repeated text. In a run whose unit has p bytes, every byte of the surplus equals the one
   p before it. So for each p it is enough to probe places that are a shortest surplus apart, and to
   widen a match. */
#include "text/repeats.h"

#include "text/bytes.h"

#include <unicode/uchar.h>

enum { PROBE = 8 };

/* Without the parts of characters at its ends. */
static Span whole_characters(Span text, size_t from, size_t to) {
    while (from < to && utf8_is_continuation(text.data[from])) {
        from++;
    }
    while (to > from && to < text.size && utf8_is_continuation(text.data[to])) {
        to--;
    }
    return span_slice(text, from, to);
}

static bool has_letter_or_digit(Span text) {
    for (size_t at = 0; at < text.size;) {
        if (u_isalnum((UChar32)utf8_next(text, &at))) {
            return true;
        }
    }
    return false;
}

/* Of the runs with units of `unit` bytes and a surplus of at least `least` bytes. */
static size_t largest_with_unit(Span text, size_t unit, size_t least, RunRule rule) {
    const char *bytes = text.data;
    size_t largest = 0;
    for (size_t at = unit; at + PROBE <= text.size; at += least - PROBE + 1) {
        if (memcmp(bytes + at, bytes + at - unit, PROBE) != 0) {
            continue;
        }
        size_t from = at;
        while (from > unit && bytes[from - 1] == bytes[from - 1 - unit]) {
            from--;
        }
        while (at < text.size && bytes[at] == bytes[at - unit]) {
            at++;
        }
        Span surplus = whole_characters(text, from, at);
        if (at - from >= least && has_letter_or_digit(surplus) &&
            text_size(surplus).spaces >= rule.spaces) {
            largest = size_max(largest, utf8_length(surplus));
        }
    }
    return largest;
}

size_t largest_surplus(Span text, RunRule rule) {
    size_t largest = 0;
    for (size_t unit = 1; unit <= LONGEST_REPEATED_UNIT; unit++) {
        size_t least = size_max(unit * (rule.copies - 1) - 1, size_max(rule.surplus, largest));
        if (unit + least > text.size) {
            break;
        }
        size_t found = largest_with_unit(text, unit, least, rule);
        largest = found >= rule.surplus ? size_max(largest, found) : largest;
    }
    return largest;
}
