/* Tail probabilities and ranks, against SciPy, and Holm's correction, by hand. */
#include "stats/stats.h"
#include "table_sample.h"

TEST(tails_agree_with_scipy) {
    static const double CASES[][3] = {
        {0.3, 1, 8.14452841845e-01},     {2.5, 4, 6.67665448120e-02},
        {1.2, 30, 2.39530350890e-01},    {-17.55, 1720, 1.47075053214e-63},
        {1.7, 1e+07, 8.91309566144e-02}, {4, 1e+07, 6.33429386902e-05},
        {0.01, 500, 9.92025275993e-01}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_near(student_p(CASES[i][0], CASES[i][1]) / CASES[i][2], 1, 1e-8);
    }
    assert_near(normal_p(-1.5), 0.1336144025377, 1e-10);
    assert_near(normal_p(9) / 2.2571768119e-19, 1, 1e-9);
}

TEST(tails_have_their_limits) {
    assert_true(student_p(0, 5) == 1 && student_p(INFINITY, 5) == 0 && student_p(1e6, 1e4) == 0);
    assert_true(isnan(student_p(1, 0)) && isnan(student_p(NAN, 3)) && isnan(normal_p(NAN)));
}

TEST(critical_values_leave_five_percent) {
    for (size_t freedom = 1; freedom <= MAX_TABLED_FREEDOM; freedom++) {
        assert_near(student_p(student_critical(freedom), (double)freedom), 0.05, 1e-9);
    }
    for (size_t freedom = MAX_TABLED_FREEDOM + 1; freedom < 100000; freedom *= 2) {
        assert_near(student_p(student_critical(freedom), (double)freedom), 0.05, 1e-7);
    }
}

TEST(holm_steps_down_and_never_falls) {
    const double p[] = {0.04, 0.01, NAN, 0.03, 0.6, 0.01};
    const double expected[] = {0.09, 0.05, NAN, 0.09, 0.6, 0.05};
    double adjusted[COUNT_OF(p)];
    holm_adjust(p, COUNT_OF(p), adjusted);
    for (size_t i = 0; i < COUNT_OF(p); i++) {
        assert_true(isnan(p[i]) ? isnan(adjusted[i]) : fabs(adjusted[i] - expected[i]) < 1e-15);
    }
    holm_adjust((const double[]){0.7, 0.8}, 2, adjusted);
    assert_true(adjusted[0] == 1 && adjusted[1] == 1);
}

static Histogram histogram_of(const double *values, size_t count) {
    Histogram histogram = {0};
    for (size_t i = 0; i < count; i++) {
        require(histogram_add(&histogram, values[i]));
    }
    require(histogram_finish(&histogram));
    return histogram;
}

static Correlation spearman(const double *x, const double *y, size_t count) {
    Histogram of_x = histogram_of(x, count);
    Histogram of_y = histogram_of(y, count);
    for (size_t i = 0; i < count; i++) {
        histogram_level(&of_y, y[i])->paired += histogram_level(&of_x, x[i])->rank;
    }
    Correlation correlation = rank_correlation(&of_x, &of_y);
    histogram_free(&of_x);
    histogram_free(&of_y);
    return correlation;
}

static const double LENGTHS[] = {1, 2, 2, 3, 5, 5, 5, 8, 9};
static const double RATES[] = {1, 0.5, 1, 0, 0.2, 0.4, 0.2, 0.25, 0};

TEST(spearman_with_ties_agrees_with_scipy) {
    Correlation found = spearman(LENGTHS, RATES, COUNT_OF(RATES));
    assert_near(found.rho, -0.69399130515009, 1e-12);
    assert_near(found.p, 0.038090418583, 1e-10);
}

TEST(spearman_of_perfect_constant_and_tiny_samples) {
    Correlation perfect = spearman(LENGTHS, LENGTHS, COUNT_OF(LENGTHS));
    assert_true(perfect.rho == 1);
    /* Of the 9! shuffles, those within the ties of two and of three give the same order. */
    assert_near(perfect.p, 2.0 * 6 / 362880, 1e-15);
    static const double RISING[] = {1, 2, 3, 4, 5};
    assert_near(spearman(RISING, RISING, 5).p, 2.0 / 120, 1e-15);
    assert_true(isnan(spearman(LENGTHS + 4, RATES, 3).rho));
    Correlation four = spearman(RISING, RISING, 4);
    assert_true(four.rho == 1 && isnan(four.p));
    assert_true(isnan(spearman(RISING, RISING, 2).rho));
}

TEST(moments_and_quantiles_of_many_values) {
    /* 0 to 4999, each twice and out of order, which makes the table grow. */
    static double values[10000];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = (double)(i * 37 % 5000);
    }
    Histogram histogram = histogram_of(values, COUNT_OF(values));
    assert_near(histogram_mean(&histogram), 2499.5, 1e-9);
    assert_near(histogram_deviation(&histogram), sqrt((25e6 - 1) / 12 * 10000 / 9999), 1e-9);
    assert_near(histogram_quantile(&histogram, 0.25), 1249.75, 1e-9);
    assert_true(histogram_quantile(&histogram, 0) == 0);
    assert_true(histogram_quantile(&histogram, 1) == 4999);
    histogram_free(&histogram);
}

TEST(no_values_have_no_statistics) {
    Histogram empty = histogram_of(NULL, 0);
    assert_true(isnan(histogram_mean(&empty)) && isnan(histogram_deviation(&empty)) &&
                isnan(histogram_quantile(&empty, 0.5)));
    histogram_free(&empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tails_agree_with_scipy),
        cmocka_unit_test(tails_have_their_limits),
        cmocka_unit_test(critical_values_leave_five_percent),
        cmocka_unit_test(holm_steps_down_and_never_falls),
        cmocka_unit_test(spearman_with_ties_agrees_with_scipy),
        cmocka_unit_test(spearman_of_perfect_constant_and_tiny_samples),
        cmocka_unit_test(moments_and_quantiles_of_many_values),
        cmocka_unit_test(no_values_have_no_statistics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
