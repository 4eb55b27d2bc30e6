/* The one hash table. It maps the hash of a key to the key's number, and its user keeps the keys.
   Open addressing with linear probing, at most two thirds full. */
#ifndef ORTHOFOLD_BASE_HASH_TABLE_H
#define ORTHOFOLD_BASE_HASH_TABLE_H

#include "base/array.h"

#include <stdint.h>

#define NOT_FOUND UINT32_MAX

typedef struct {
    uint32_t hash;
    uint32_t number; /* plus one; 0 marks a free slot */
} HashSlot;

/* Zero is empty. free(slots) releases it. */
typedef struct {
    HashSlot *slots;
    size_t slot_count;
} HashTable;

/* Makes room for `count` keys in all. False when memory runs out. */
bool hash_table_grow(HashTable *table, size_t count);

static inline bool hash_table_reserve(HashTable *table, size_t count) {
    return (table->slots && count + count / 2 < table->slot_count) ||
           (hash_table_grow(table, count) && table->slots);
}

/* Where the search for a hash starts. The table must have slots. */
static inline HashSlot *hash_table_home(const HashTable *table, uint32_t hash) {
    return &table->slots[(uint64_t)hash * table->slot_count >> 32];
}

/* Whether the key with that number, among `keys`, is `key`. */
typedef bool IsKey(const void *keys, uint32_t number, const void *key);

/* The key's slot, or the free one where it belongs. The table must have slots. */
static inline HashSlot *hash_table_find(const HashTable *table, uint32_t hash, IsKey *is_key,
                                        const void *keys, const void *key) {
    HashSlot *slot = hash_table_home(table, hash);
    while (slot->number && !(slot->hash == hash && is_key(keys, slot->number - 1, key))) {
        slot = slot + 1 == table->slots + table->slot_count ? table->slots : slot + 1;
    }
    return slot;
}

#endif
