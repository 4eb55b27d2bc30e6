/* The portable kernel, and the choice between kernels. */
#ifndef ORTHOFOLD_ALIGN_KERNEL_H
#define ORTHOFOLD_ALIGN_KERNEL_H

#include "align/stripe.h"

void kernel_portable(const Stripe *stripe);

/* The fastest that this processor can run, unless ORTHOFOLD_KERNEL is "portable". */
Kernel *kernel_choose(void);

#endif
