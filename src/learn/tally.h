/* Summing and sorting by 64-bit keys, as both learners do. */
#pragma once

#include "base/dictionary.h"

/* A sum for each key. Zero is empty. */
typedef struct {
    KeyIndex index;
    ARRAY(double) sums; /* by the key's number */
} KeyedSums;

/* False when memory runs out. */
static inline bool sums_add(KeyedSums *sums, uint64_t key, double amount) {
    uint32_t number = key_add(&sums->index, key);
    if (number == NOT_FOUND || (number == sums->sums.count && !ARRAY_PUSH(sums->sums, 0))) {
        return false;
    }
    sums->sums.items[number] += amount;
    return true;
}

static inline double sums_find(const KeyedSums *sums, uint64_t key) {
    uint32_t number = key_find(&sums->index, key);
    return number == NOT_FOUND ? 0 : sums->sums.items[number];
}

static inline void sums_free(KeyedSums *sums) {
    key_index_free(&sums->index);
    free(sums->sums.items);
    *sums = (KeyedSums){0};
}

/* The number of an item, with the key to sort it by. */
typedef struct {
    uint64_t key;
    uint32_t item;
} KeyedItem;

typedef ARRAY(KeyedItem) KeyedItems;

static inline int compare_keyed(const void *first, const void *second) {
    const KeyedItem *a = first;
    const KeyedItem *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

/* Items with the same key come in the order of their numbers. */
static inline void sort_by_key(KeyedItems *items) {
    array_sort(items->items, items->count, sizeof(KeyedItem), compare_keyed);
}
