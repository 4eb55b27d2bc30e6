/* Allocating and growing typed arrays. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* A growable array. Zero is empty; free(items) releases it. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Zeroed room for `count` items, which may be 0. NULL only when memory runs out. */
static inline void *array_new(size_t count, size_t item_size) {
    return calloc(count ? count : 1, item_size);
}

/* `items` is the address of the array's pointer, which stays as it was on failure. */
bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Both are false when memory runs out, and evaluate their arguments more than once. After a
   successful reserve, `items` is not NULL. */
#define ARRAY_RESERVE(array, needed)                                                               \
    (((array).items && (needed) <= (array).capacity) ||                                            \
     (array_grow(&(array).items, &(array).capacity, needed, sizeof *(array).items) &&              \
      (array).items))
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

/* qsort that accepts an empty array with no storage. */
static inline void array_sort(void *items, size_t count, size_t item_size,
                              int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

static inline size_t size_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b) {
    return a > b ? a : b;
}
