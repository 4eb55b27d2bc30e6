/* Parsing numbers and clock times. */
#include "read/times.h"

#include "read/source.h"

/* Some thirty thousand years, in seconds: sums and differences of such times stay finite. */
static const double LONGEST_TIME = 1e12;

/* The later of a comma and a point is the decimal mark, and the other one groups thousands. */
static bool parse_number(Span text, double *value) {
    char digits[64];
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

bool parse_time(Span text, double *time) {
    double total = 0;
    size_t parts = 0;
    text = trim_white_space(text);
    for (Span part; span_next(&text, ':', &part); parts++) {
        double value = 0;
        if (parts == 3 || (text.data && !is_all_digits(part)) || !parse_number(part, &value) ||
            (parts && !is_digit(part.data[0]))) {
            return false;
        }
        total = total * 60 + value;
    }
    *time = total;
    return parts && fabs(total) < LONGEST_TIME;
}
