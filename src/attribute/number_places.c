/* Finding a word with digits, and what beside it may be said as part of the number. */
#include "attribute/number_places.h"

#include "table/class.h"
#include "text/spellout.h"

#include <unicode/uchar.h>

enum { LONGEST_ENDING = 4 }; /* that is written as a word of its own */

static bool is_digit_at(CharacterSpan text, size_t at) {
    return at < text.count && is_decimal_digit(text.items[at].value);
}

static bool is_space_at(CharacterSpan text, size_t at) {
    return at < text.count && character_is_space(&text.items[at]);
}

static bool is_sign_at(CharacterSpan text, size_t at) {
    return at < text.count && is_word_edge(text.items[at].value);
}

/* Unicode's number terminators: the signs of percent, currencies and degrees. */
static bool is_unit_at(CharacterSpan text, size_t at) {
    return at < text.count &&
           u_charDirection((UChar32)text.items[at].value) == U_EUROPEAN_NUMBER_TERMINATOR;
}

/* Letters that touch a number, such as an ending, are in its word. */
static size_t word_end(CharacterSpan text, size_t at, bool *numbered) {
    while (at < text.count && !is_space_at(text, at) && !is_sign_at(text, at)) {
        *numbered |= is_digit_at(text, at);
        at = is_digit_at(text, at) ? number_end(text, at) : at + 1;
    }
    return at;
}

/* Past the groups of three that follow spaces, or else past one short word of letters. */
static size_t next_words_end(CharacterSpan text, size_t at) {
    size_t start = at;
    while (is_space_at(text, at)) {
        bool numbered = false;
        size_t end = word_end(text, at + 1, &numbered);
        if (!numbered) {
            return at == start && end > at + 1 && end - at <= LONGEST_ENDING + 1 ? end : at;
        }
        if (end != at + 4) {
            break;
        }
        at = end;
    }
    return at;
}

static void add_end(NumberPlace *place, size_t end) {
    if (end > place->ends[place->end_count - 1]) {
        place->ends[place->end_count++] = end;
    }
}

/* A unit between two numbers is the first one's, unless it touches only the second. */
static void widen(CharacterSpan text, NumberPlace *place) {
    size_t end = place->ends[0];
    while (is_digit_at(text, end - 1) && is_sign_at(text, end) && is_digit_at(text, end + 1)) {
        end = word_end(text, end + 1, &(bool){false});
    }
    place->ends[0] = end;
    add_end(place, next_words_end(text, end));
    end = is_digit_at(text, place->ends[place->end_count - 1] - 1)
              ? place->ends[place->end_count - 1]
              : end;
    size_t sign = end + is_space_at(text, end);
    size_t after = word_end(text, sign + 1, &(bool){false});
    if (is_sign_at(text, sign) && !(sign > end && after > sign + 1 && is_unit_at(text, sign))) {
        add_end(place, sign + 1);
        add_end(place, after);
    }
    /* Before the text's start these wrap round, to places that it does not have. */
    bool spaced = is_space_at(text, place->first - 1);
    sign = place->first - 1 - spaced;
    if (is_unit_at(text, sign) &&
        !is_digit_at(text, sign - 1 - (spaced && is_space_at(text, sign - 1)))) {
        place->sign = sign;
    }
}

bool find_number(CharacterSpan text, size_t at, bool as_written, NumberPlace *place) {
    for (; at < text.count; at++) {
        bool numbered = false;
        *place = (NumberPlace){at, at, {word_end(text, at, &numbered)}, 1};
        at = place->ends[0];
        if (numbered) {
            if (as_written) {
                widen(text, place);
            }
            return true;
        }
    }
    return false;
}
