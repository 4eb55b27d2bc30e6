/* Reading times. */
#include "base/error.h"
#include "read/times.h"
#include "unit/support.h"

#include <stdio.h>

TEST(every_notation_gives_seconds) {
    static const char *const TEXTS[] = {"3723.5",   " 3723,5 ",    "3,723.5",      "3.723,50",
                                        "3.7235e3", "62:03.5",     "01:02:03,500", "+3723.5",
                                        "٣٧٢٣٫٥",   "３７２３．５"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        double time = 0;
        assert_true(parse_time(span_of(TEXTS[i]), &time));
        assert_true(time == 3723.5);
    }
}

TEST(what_is_no_time_is_refused) {
    static const char *const TEXTS[] = {"",      ".",       "soon", "1.2.3", "1:",   ":1", "1:-2",
                                        "1.5:2", "1:2:3:4", "nan",  "1e99",  "0x10", "2 s"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        double time = 0;
        assert_false(parse_time(span_of(TEXTS[i]), &time));
    }
}

TEST(iso_durations_give_seconds) {
    double time = 0;
    assert_true(parse_duration(span_of("PT01H02M03.5S"), &time) && time == 3723.5);
    assert_true(parse_duration(span_of("P1DT2M"), &time) && time == 86520);
    assert_false(parse_duration(span_of("PT3S2M"), &time));
    assert_false(parse_duration(span_of("-PT3S"), &time));
}

TEST(decimals_are_those_of_strtod) {
    uint64_t seed = 1;
    for (size_t i = 0; i < 20000; i++) {
        char text[32];
        snprintf(text, sizeof text, "%u.%u", random_below(&seed, 100000),
                 random_below(&seed, 1U << (i % 32)));
        double time = 0;
        assert_true(parse_time(span_of(text), &time));
        assert_true(time == strtod(text, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_notation_gives_seconds),
        cmocka_unit_test(what_is_no_time_is_refused),
        cmocka_unit_test(iso_durations_give_seconds),
        cmocka_unit_test(decimals_are_those_of_strtod),
    };
    return cmocka_run_group_tests_name("times", tests, NULL, NULL);
}
