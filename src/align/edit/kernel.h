/* The portable kernel, and the choice between kernels. */
#pragma once

#include "align/edit/stripe.h"

void kernel_portable(const Stripe *stripe);

/* The fastest that this processor can run, unless ORTHOFOLD_KERNEL is "portable". */
Kernel *kernel_choose(void);
