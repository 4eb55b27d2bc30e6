/* What unit tests share. */
#include "unit/support.h"

void require_failed(const char *condition, const char *file, int line) {
    _assert_true(0, condition, file, line);
    abort();
}

void assert_span_equal(Span found, const char *expected) {
    if (!span_is(found, expected)) {
        fail_msg("found \"%.*s\", expected \"%s\"", SPAN_ARGS(found), expected);
    }
}

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}
