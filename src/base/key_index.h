/* Numbers distinct 64-bit keys from 0, in the order in which they are first seen: a Dictionary for
   inner loops. */
#ifndef ORTHOFOLD_BASE_KEY_INDEX_H
#define ORTHOFOLD_BASE_KEY_INDEX_H

#include "base/dictionary.h"

typedef struct {
    uint64_t key;
    uint32_t number; /* plus one; 0 marks a free slot */
} KeySlot;

/* Zero is empty. free(slots) releases it. */
typedef struct {
    KeySlot *slots;
    size_t count, slot_count;
} KeyIndex;

static inline uint64_t key_of_two(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

/* The key's slot, or the free one where it belongs. The index must have slots. */
static inline KeySlot *key_slot(const KeyIndex *index, uint64_t key) {
    size_t at = (size_t)(((key ^ key >> 29) * 0x9E3779B97F4A7C15U) >> 32);
    KeySlot *slot = &index->slots[at & (index->slot_count - 1)];
    while (slot->number && slot->key != key) {
        slot = &index->slots[++at & (index->slot_count - 1)];
    }
    return slot;
}

/* The key's number, or NOT_FOUND. */
static inline uint32_t key_find(const KeyIndex *index, uint64_t key) {
    return index->slots ? key_slot(index, key)->number - 1 : NOT_FOUND;
}

/* The key's number, which equals the earlier `count` when the key is new. NOT_FOUND when memory
   runs out. */
uint32_t key_add(KeyIndex *index, uint64_t key);

#endif
