/* Numbering distinct keys from 0, in the order in which they are first seen. Finding a key gives
   its number, or NOT_FOUND. Adding one gives its number, which equals the earlier `keys.count` when
   the key is new, or NOT_FOUND when memory runs out. Zero is empty. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "base/hash_table.h"

/* For byte strings. */
typedef struct {
    ARRAY(Span) keys; /* by number; terminated copies that never move */
    HashTable table;
    Arena arena;
} Dictionary;

uint32_t dictionary_find(const Dictionary *dictionary, Span key);
uint32_t dictionary_add(Dictionary *dictionary, Span key);
void dictionary_free(Dictionary *dictionary);

/* For 64-bit integers. */
typedef struct {
    ARRAY(uint64_t) keys; /* by number */
    HashTable table;
} KeyIndex;

/* Finding is inline, for the inner loops of the spelling models. */
static inline bool is_integer_key(const void *keys, uint32_t number, const void *key) {
    return ((const uint64_t *)keys)[number] == *(const uint64_t *)key;
}

static inline HashSlot *key_slot(const KeyIndex *index, uint64_t key) {
    return hash_table_find(&index->table, hash_integer(key), is_integer_key, index->keys.items,
                           &key);
}

static inline uint32_t key_find(const KeyIndex *index, uint64_t key) {
    return index->table.slots ? key_slot(index, key)->number - 1 : NOT_FOUND;
}

uint32_t key_add(KeyIndex *index, uint64_t key);
void key_index_free(KeyIndex *index);

static inline uint64_t key_of_two(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}
