/* The kernel for processors with AVX2. */
#ifndef ORTHOFOLD_ALIGN_KERNEL_AVX2_H
#define ORTHOFOLD_ALIGN_KERNEL_AVX2_H

#include "align/stripe.h"

/* NULL unless this processor has AVX2. */
Kernel *kernel_avx2(void);

#endif
