/* Carrying a row through a stripe in plain C. */
#include "align/edit/kernel.h"
#include "align/edit/kernel_avx2.h"

#include <stdlib.h>
#include <string.h>

/* Two blocks at a time keep the processor busy and still fit in its registers. */
static void pass_two_blocks(Stripe stripe, size_t block) {
    size_t upper_word = row_set_word(block);
    size_t lower_word = row_set_word(block + 1);
    Block upper = {~stripe.padding.words[upper_word], 0};
    Block lower = {~stripe.padding.words[lower_word], 0};
    for (size_t column = 0; column < stripe.columns; column++) {
        uint32_t token = stripe.tokens[(ptrdiff_t)column * stripe.direction];
        const RowSet *equal = &stripe.sets[stripe.set_of[token]];
        Slope between = block_step(&upper, equal->words[upper_word], stripe.slopes[column]);
        stripe.slopes[column] = block_step(&lower, equal->words[lower_word], between);
    }
}

void kernel_portable(const Stripe *stripe) {
#pragma GCC unroll 4
    for (size_t block = 0; block < STRIPE_BLOCKS; block += 2) {
        pass_two_blocks(*stripe, block);
    }
}

Kernel *kernel_choose(void) {
    const char *wanted = getenv("ORTHOFOLD_KERNEL");
    Kernel *fastest = wanted && strcmp(wanted, "portable") == 0 ? NULL : kernel_avx2();
    return fastest ? fastest : kernel_portable;
}
