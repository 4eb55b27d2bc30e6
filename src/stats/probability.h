/* P-values. They are rounded to ten digits, because the last bits of exp and log differ between
   processors. */
#pragma once

#include <stddef.h>

/* Two-sided. NaN gives NaN. */
double normal_p(double z);
double student_p(double t, double freedom);

enum { MAX_TABLED_FREEDOM = 28 };

/* The t whose two-sided p is 0.05, for at least one degree of freedom. */
double student_critical(size_t freedom);

/* Holm's correction of a family of p-values. A NaN stays NaN and is no member of the family. */
void holm_adjust(const double *p, size_t count, double *adjusted);
