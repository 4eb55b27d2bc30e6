/* Parsing numbers and clock times. */
#include "read/times.h"

#include "read/source.h"
#include "text/utf8.h"

#include <float.h>
#include <unicode/uchar.h>

enum { LONGEST_TEXT = 64, ARABIC_DECIMAL_MARK = 0x66B, FULL_WIDTH_SHIFT = 0xFEE0 };

/* Some thirty thousand years, in seconds: sums and differences of such times stay finite. */
static const double LONGEST_TIME = 1e12;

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
    text = trim_name(text);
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

bool is_impossible_clock(Span text) {
    double time = 0;
    bool possible = false;
    return parse_parts(text, &time, &possible) && !possible;
}
