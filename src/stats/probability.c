/* The tails of the normal and t distributions, and Holm's correction. */
#include "stats/stats.h"

#include <stdio.h>

static double ten_digits(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.9e", value);
    /* Numbers too small for full precision would not round alike everywhere. */
    return value < 1e-300 ? 0 : strtod(text, NULL);
}

double normal_p(double z) {
    return ten_digits(erfc(fabs(z) / sqrt(2)));
}

/* log(Gamma(a + 1/2) / Gamma(a)). Two calls of lgamma would cancel each other's digits, and would
   write the global signgam. */
static double log_gamma_half_step(double a) {
    double factor = 1;
    while (a < 32) {
        factor *= a / (a + 0.5);
        a += 1;
    }
    double s = 1 / (a * a);
    double series = (-1.0 / 8 + s * (1.0 / 192 + s * (-1.0 / 640 + s * 17 / 14336))) / a;
    return log(factor * sqrt(a)) + series;
}

/* The continued fraction of the incomplete beta function, by Lentz's method. It converges quickly
   for x below (a + 1) / (a + b + 2). */
static double beta_fraction(double a, double b, double x) {
    double value = 1;
    double upper = 1;
    double lower = 0;
    for (int step = 1; step < 1000000; step++) {
        double m = floor(step / 2.0);
        double term =
            (step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + step - 1) * (a + step));
        lower = 1 / (1 + term * lower);
        upper = 1 + term / upper;
        value *= upper * lower;
        if (step % 2 && fabs(upper * lower - 1) < 1e-15) {
            break;
        }
    }
    return 1 / value;
}

double student_p(double t, double freedom) {
    if (isnan(t) || !(freedom > 0)) {
        return NAN;
    }
    if (t == 0 || isinf(t)) {
        return t == 0 ? 1 : 0;
    }
    double a = freedom / 2;
    double x = freedom / (freedom + t * t);
    double y = t * t / (freedom + t * t);
    double front = exp(log_gamma_half_step(a) - a * log1p(t * t / freedom)) * sqrt(y / M_PI);
    return ten_digits(x < (a + 1) / (a + 2.5) ? front * beta_fraction(a, 0.5, x) / a
                                              : 1 - 2 * front * beta_fraction(0.5, a, y));
}

double student_critical(size_t freedom) {
    static const double CRITICAL[MAX_TABLED_FREEDOM] = {
        12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836, 2.446911851, 2.364624252,
        2.306004135,  2.262157163, 2.228138852, 2.200985160, 2.178812830, 2.160368656, 2.144786688,
        2.131449546,  2.119905299, 2.109815578, 2.100922040, 2.093024054, 2.085963447, 2.079613845,
        2.073873068,  2.068657610, 2.063898562, 2.059538553, 2.055529439, 2.051830516, 2.048407142};
    if (freedom <= MAX_TABLED_FREEDOM) {
        return CRITICAL[freedom - 1];
    }
    /* Fisher's expansion about the normal quantile, which is good to seven digits from here on. */
    double s = 1 / (double)freedom;
    return 1.959963985 +
           s * (2.372271230 + s * (2.822498616 + s * (2.555849680 + s * 1.589534054)));
}

void holm_adjust(const double *p, size_t count, double *adjusted) {
    for (size_t i = 0; i < count; i++) {
        adjusted[i] = isnan(p[i]) ? p[i] : 0;
    }
    /* Each p is multiplied by the number that are no smaller, and is then a floor for those. */
    for (size_t i = 0; i < count; i++) {
        size_t no_smaller = 0;
        for (size_t j = 0; j < count; j++) {
            no_smaller += p[j] >= p[i];
        }
        double least = fmin(1, p[i] * (double)no_smaller);
        for (size_t j = 0; j < count; j++) {
            if (p[j] >= p[i] && adjusted[j] < least) {
                adjusted[j] = least;
            }
        }
    }
}
