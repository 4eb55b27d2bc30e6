/* Numbers, times and dates as a spreadsheet's formats show them. */
#include "read/formats/office/office.h"

enum {
    SECONDS_PER_DAY = 86400,
    /* The serial number of 9999-12-31, and the days that 1904's count lacks. */
    LAST_SERIAL = 2958465,
    DAYS_TO_1904 = 1462,
    /* From 1600-03-01, when a cycle of leap years starts, to 1899-12-30, which is serial 0. */
    DAYS_BEFORE_SERIALS = 109511,
    MOST_PADDING = 30
};

typedef struct {
    enum { SHOWN_PLAIN, SHOWN_TIME, SHOWN_DATE } kind;
    size_t digits; /* the least, where the format is like "000" */
} NumberStyle;

/* "[h]", "[mm]" or "[ss]", where other brackets hold a colour, a locale or a condition. */
static bool starts_with_elapsed_time(Span code) {
    size_t end = 1;
    while (end < code.size && strchr("hmsHMS", code.data[end])) {
        end++;
    }
    return end > 1 && end < code.size && code.data[end] == ']';
}

/* Letters in quotes or brackets are no code. Nor is the one after a backslash, after the "_" that
   leaves a gap of its width, or after the "*" that repeats it. */
static NumberStyle style_of_code(Span code) {
    NumberStyle style = {0};
    size_t zeros = 0;
    size_t padding = 0;
    bool is_time = false;
    bool is_date = false;
    char close = 0;
    for (size_t i = 0; i < code.size; i++) {
        char letter = lower_ascii(code.data[i]);
        zeros += letter == '0';
        if (close) {
            close = (char)(letter == close ? 0 : close);
        } else if (letter == '"' || letter == '[') {
            close = letter == '"' ? '"' : ']';
            is_time |= letter == '[' && starts_with_elapsed_time(span_slice(code, i, code.size));
        } else if (strchr("\\_*", letter)) {
            padding += letter == '\\' ? 0 : 2;
            i++;
        } else {
            is_date |= letter == 'y' || letter == 'd';
            is_time |= letter == 'h' || letter == 's' || letter == ':';
        }
    }
    style.kind = is_date ? SHOWN_DATE : (is_time ? SHOWN_TIME : SHOWN_PLAIN);
    style.digits = zeros + padding == code.size ? size_min(zeros, MOST_PADDING) : 0;
    return style;
}

void add_clock_time(double seconds, Buffer *out) {
    long long total = llround(seconds * 1000);
    buffer_format(out, "%02lld:%02lld:%02lld.%03lld", total / 3600000, total / 60000 % 60,
                  total / 1000 % 60, total % 1000);
}

/* Howard Hinnant's civil_from_days, whose years start in March so that leap days come last. */
static void add_date(double serial, Buffer *out) {
    long long seconds = llround(serial * SECONDS_PER_DAY);
    long long days = seconds / SECONDS_PER_DAY + DAYS_BEFORE_SERIALS;
    long long cycle = days / 146097;
    days %= 146097;
    long long year = (days - days / 1460 + days / 36524 - days / 146096) / 365;
    long long day = days - (365 * year + year / 4 - year / 100);
    long long month = (5 * day + 2) / 153;
    buffer_format(out, "%lld-%02lld-%02lld", 1600 + 400 * cycle + year + (month >= 10),
                  (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1);
    seconds %= SECONDS_PER_DAY;
    if (seconds) {
        buffer_format(out, " %02lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60,
                      seconds % 60);
    }
}

void add_formatted_number(Span value, Span code, bool from_1904, Buffer *out) {
    NumberStyle style = style_of_code(code);
    double number = 0;
    bool is_number = span_to_double(value, &number);
    bool in_range = is_number && number >= 0 && number <= LAST_SERIAL;
    if (in_range && style.kind == SHOWN_TIME) {
        add_clock_time(number * SECONDS_PER_DAY, out);
    } else if (in_range && style.kind == SHOWN_DATE) {
        add_date(number + (from_1904 ? DAYS_TO_1904 : 0), out);
    } else if (!is_number || is_all_digits(value)) {
        buffer_add_repeated(out, '0',
                            is_number && style.digits > value.size ? style.digits - value.size : 0);
        buffer_add(out, value);
    } else {
        /* Spreadsheets hold 15 digits; the file has the noise of a binary fraction after them. */
        buffer_format(out, "%.15g", number);
    }
}
