/* cmocka with the headers that it needs, and what unit tests share. */
#pragma once

#include "base/span.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Declares a test that takes no state. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* As assert_true, but static analysis knows that a failure does not return. */
#define require(condition) ((condition) ? (void)0 : require_failed(#condition, __FILE__, __LINE__))
_Noreturn void require_failed(const char *condition, const char *file, int line);

void assert_span_equal(Span found, const char *expected);

/* A number below `bound` from a seeded sequence. */
uint32_t random_below(uint64_t *seed, uint32_t bound);
