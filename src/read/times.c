/* Parsing numbers and clock times. */
#include "read/times.h"

#include "read/source.h"
#include "text/utf8.h"
#include "text/words.h"

#include <float.h>
#include <unicode/uchar.h>

enum { LONGEST_TEXT = 64, ARABIC_DECIMAL_MARK = 0x66B, FULL_WIDTH_SHIFT = 0xFEE0 };

/* Some thirty thousand years, in seconds: sums and differences of such times stay finite. */
static const double LONGEST_TIME = 1e12;

/* Up to the first of these paces the unit is seconds, and from the second to the third it is
   milliseconds. Other paces may be hundredths of a second, frames or samples. */
static const double MOST_SECONDS_PER_WORD = 15;
static const double LEAST_MILLISECONDS_PER_WORD = 80;
static const double MOST_MILLISECONDS_PER_WORD = 3000;

/* The pace of fewer words than these says too little to refuse a unit. */
enum { FEW_WORDS = 3, MANY_WORDS = 20, UNSPACED_WORD_BYTES = 12 };

/* The usual "12.345", quickly. Both numbers are exact, so their quotient is what strtod gives. */
static bool parse_plain(Span text, double *value) {
    double digits = 0;
    double divisor = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (is_digit(text.data[i])) {
            digits = digits * 10 + (text.data[i] - '0');
            divisor *= 10;
        } else if (text.data[i] == '.' && i && divisor == 0) {
            divisor = 1;
        } else {
            return false;
        }
    }
    *value = divisor == 0 ? digits : digits / divisor;
    return text.size > 0;
}

/* The later of a comma and a point is the decimal mark, and the other one groups thousands. */
static bool parse_number(Span text, double *value) {
    if (text.size <= DBL_DIG && parse_plain(text, value)) {
        return true;
    }
    char digits[LONGEST_TEXT];
    size_t size = 0;
    char mark = '.';
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == ',' || text.data[i] == '.') {
            mark = text.data[i];
        }
    }
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (size == sizeof digits) {
            return false;
        }
        if (byte == mark || (byte != ',' && byte != '.')) {
            digits[size++] = (char)(byte == mark ? '.' : byte);
        }
    }
    return span_to_double((Span){digits, size}, value);
}

/* Writes the digits and marks of other scripts in ASCII. The result is empty if it does not fit. */
static Span in_ascii(Span text, char ascii[LONGEST_TEXT]) {
    size_t size = 0;
    for (size_t at = 0; at < text.size; size++) {
        uint32_t character = utf8_next(text, &at);
        int32_t digit = u_charDigitValue((UChar32)character);
        if (digit >= 0) {
            character = '0' + (uint32_t)digit;
        } else if (character == ARABIC_DECIMAL_MARK) {
            character = '.';
        } else if (character > FULL_WIDTH_SHIFT + ' ') {
            character -= FULL_WIDTH_SHIFT;
        }
        if (character >= 0x80 || size == LONGEST_TEXT) {
            return (Span){0};
        }
        ascii[size] = (char)character;
    }
    return (Span){ascii, size};
}

/* Only the first part that is not zero may pass 60, and only where its meaning is plain: the 500 of
   "00:01:500" may be thousandths. Rounding leaves some files with a 60. */
static bool fits_clock(Span part, double value, double total, bool is_last) {
    size_t digits = 0;
    while (digits < part.size && is_digit(part.data[digits])) {
        digits++;
    }
    return (value <= 60 && digits <= 2) || (total == 0 && (!is_last || digits < part.size));
}

static bool parse_parts(Span text, double *time, bool *possible) {
    char ascii[LONGEST_TEXT];
    double total = 0;
    size_t parts = 0;
    text = text.data ? trim_name(text) : span_of("");
    text = utf8_is_ascii(text) ? text : in_ascii(text, ascii);
    *possible = true;
    for (Span part; span_next(&text, ':', &part); parts++) {
        double value = 0;
        if (parts == 3 || (text.data && !is_all_digits(part)) || !parse_number(part, &value) ||
            (parts && !is_digit(part.data[0]))) {
            return false;
        }
        *possible &= !parts || fits_clock(part, value, total, !text.data);
        total = total * 60 + value;
    }
    *time = total;
    return parts && fabs(total) < LONGEST_TIME;
}

bool parse_time(Span text, double *time) {
    bool possible = false;
    return parse_parts(text, time, &possible) && possible;
}

bool parse_duration(Span text, double *seconds) {
    static const struct {
        const char *letter;
        double in_next_unit;
    } UNITS[] = {{"D", 24}, {"H", 60}, {"M", 60}, {"S", 1}};
    if (!span_starts_with(text, "P")) {
        return false;
    }
    text = span_slice(text, strlen("P"), text.size);
    *seconds = 0;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        text = span_slice(text, i == 1 && span_starts_with(text, "T"), text.size);
        size_t end = span_find(text, UNITS[i].letter);
        double part = 0;
        if (end < text.size && parse_time(span_slice(text, 0, end), &part)) {
            text = span_slice(text, end + 1, text.size);
        }
        *seconds = (*seconds + part) * UNITS[i].in_next_unit;
    }
    return !text.size;
}

bool parse_time_with_unit(Span text, double *time) {
    return span_starts_with(text, "PT")
               ? parse_duration(text, time)
               : parse_time(span_slice(text, 0, text.size - span_ends_with(text, "s")), time);
}

bool states_unit(Span text) {
    return span_has(text, ':') || span_ends_with(text, "s") || span_starts_with(text, "PT");
}

bool split_time_range(Span text, Span range[2]) {
    static const char *const SIGNS[] = {"-->", "->", "\xE2\x80\x93", "-", ", ", ",\n", ","};
    bool is_pair =
        text.size > 1 && strchr("[(", text.data[0]) && strchr("])", text.data[text.size - 1]);
    text = is_pair ? span_slice(text, 1, text.size - 1) : text;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        size_t at = span_find(text, SIGNS[i]);
        double time = 0;
        if (at == text.size) {
            continue;
        }
        range[0] = span_trim(span_slice(text, 0, at));
        range[1] = span_trim(span_slice(text, at + strlen(SIGNS[i]), text.size));
        /* A comma may also be a decimal mark. */
        return (SIGNS[i][0] != ',' || is_pair || span_has(range[1], ':')) &&
               parse_time_with_unit(range[0], &time) &&
               (parse_time_with_unit(range[1], &time) || place_in_list("null none", range[1]));
    }
    return false;
}

double units_per_second(double total, size_t words, bool whole) {
    double pace = total / (double)size_max(words, 1);
    if (pace > LEAST_MILLISECONDS_PER_WORD && (whole || words >= FEW_WORDS)) {
        return words >= MANY_WORDS && pace > MOST_MILLISECONDS_PER_WORD ? 0 : 1000;
    }
    return whole && words >= FEW_WORDS && pace > MOST_SECONDS_PER_WORD ? 0 : 1;
}

size_t count_paced_words(Span text) {
    return size_max(size_max(count_words(text), text.size / UNSPACED_WORD_BYTES), 1);
}

bool is_impossible_clock(Span text) {
    double time = 0;
    bool possible = false;
    return parse_parts(text, &time, &possible) && !possible;
}
