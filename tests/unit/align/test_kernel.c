/* Each kernel against the recurrence, cell by cell. */
#include "align/edit/band.h"
#include "align/edit/kernel.h"
#include "unit/align/oracle.h"
#include "unit/support.h"

enum { ALPHABET = 4, MAX_COLUMNS = 700 };

static void descend_plainly(int64_t *cells, TokenList rows, const Stripe *stripe) {
    for (size_t row = 0; row < rows.count; row++) {
        int64_t diagonal = cells[0]++;
        for (size_t column = 1; column <= stripe->columns; column++) {
            uint32_t token = stripe->tokens[((ptrdiff_t)column - 1) * stripe->direction];
            int64_t gap =
                1 + (cells[column] < cells[column - 1] ? cells[column] : cells[column - 1]);
            int64_t paired = diagonal + (token != rows.items[row]);
            diagonal = cells[column];
            cells[column] = paired < gap ? paired : gap;
        }
    }
}

static void check_stripe(Kernel *kernel, uint64_t *seed, size_t columns, size_t padding) {
    static const uint16_t set_of[ALPHABET] = {0, 1, 2, 3};
    RowSet sets[ALPHABET] = {0};
    Slope slopes[KERNEL_MARGIN + MAX_COLUMNS] = {0};
    int64_t cells[MAX_COLUMNS + 1] = {0};
    TokenList rows = random_tokens(seed, STRIPE_ROWS - padding, ALPHABET);
    TokenList tokens = random_tokens(seed, columns + 1, ALPHABET);
    bool backward = random_below(seed, 2);
    Stripe stripe = {.sets = sets,
                     .set_of = set_of,
                     .tokens = tokens.items + (backward ? columns : 0),
                     .direction = backward ? -1 : 1,
                     .columns = columns,
                     .slopes = slopes + KERNEL_MARGIN};
    for (size_t row = 0; row < STRIPE_ROWS; row++) {
        row_set_add(row < padding ? &stripe.padding : &sets[rows.items[row - padding]], row);
    }
    for (size_t column = 0; column < columns; column++) {
        uint32_t drop = padding ? 0 : random_below(seed, 3);
        stripe.slopes[column] = (Slope){drop > 0, drop > 1};
        cells[column + 1] = cells[column] + 1 - drop;
    }
    kernel(&stripe);
    descend_plainly(cells, rows, &stripe);
    for (size_t column = 0; column < columns; column++) {
        assert_int_equal(slope_value(stripe.slopes[column]), cells[column + 1] - cells[column]);
    }
    free(rows.items);
    free(tokens.items);
}

static void check_kernel(Kernel *kernel) {
    uint64_t seed = 1;
    for (size_t columns = 0; columns <= MAX_COLUMNS; columns += columns < 20 ? 1 : 17) {
        check_stripe(kernel, &seed, columns, 0);
        check_stripe(kernel, &seed, columns, random_below(&seed, STRIPE_ROWS));
    }
}

TEST(portable) {
    check_kernel(kernel_portable);
}

TEST(avx2) {
    Kernel *kernel = kernel_avx2();
    if (kernel) {
        check_kernel(kernel);
    } else {
        skip();
    }
}

TEST(the_environment_can_force_the_portable_kernel) {
    unsetenv("ORTHOFOLD_KERNEL");
    assert_true(kernel_choose() == (kernel_avx2() ? kernel_avx2() : kernel_portable));
    setenv("ORTHOFOLD_KERNEL", "portable", 1);
    assert_true(kernel_choose() == kernel_portable);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portable),
        cmocka_unit_test(avx2),
        cmocka_unit_test(the_environment_can_force_the_portable_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
