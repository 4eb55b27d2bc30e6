/* The kernel for processors with AVX2. */
#pragma once

#include "align/edit/stripe.h"

/* NULL unless this processor has AVX2. */
Kernel *kernel_avx2(void);
