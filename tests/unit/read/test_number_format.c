/* Numbers as a spreadsheet's formats show them. */
#include "read/formats/office/office.h"
#include "unit/support.h"

#include <stdio.h>

static void assert_shown(const char *value, const char *code, bool from_1904,
                         const char *expected) {
    Buffer shown = {0};
    add_formatted_number(span_of(value), span_of(code), from_1904, &shown);
    assert_span_equal(buffer_span(&shown), expected);
    buffer_free(&shown);
}

TEST(formats_pad_and_never_round) {
    assert_shown("7", "000", false, "007");
    assert_shown("0.30000000000000004", "0.0", false, "0.3");
    assert_shown("1.5", "[h]:mm", false, "36:00:00.000");
    assert_shown("0.75", "d/m/yy", true, "1904-01-01 18:00:00");
}

/* The oracle turns the pages of a calendar. 1900 and 2100 have no leap day, and 2000 has one. */
TEST(dates_are_those_of_the_calendar) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int serial = 2;
    for (int year = 1900; year <= 2101; year++) {
        bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        for (int month = 1; month <= 12; month++) {
            for (int day = 1; day <= DAYS[month - 1] + (leap && month == 2); day++) {
                char value[16];
                char expected[40];
                snprintf(value, sizeof value, "%d", serial++);
                snprintf(expected, sizeof expected, "%d-%02d-%02d", year, month, day);
                assert_shown(value, "yyyy-mm-dd", false, expected);
            }
        }
    }
    assert_shown("2958465", "yyyy-mm-dd", false, "9999-12-31");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_pad_and_never_round),
        cmocka_unit_test(dates_are_those_of_the_calendar),
    };
    return cmocka_run_group_tests_name("number_format", tests, NULL, NULL);
}
