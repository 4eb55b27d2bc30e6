/* Numbering distinct keys from 0, in the order in which they are first seen. Finding a key gives
   its number, or NOT_FOUND. Adding one gives its number, which equals the earlier `keys.count` when
   the key is new, or NOT_FOUND when memory runs out. Zero is empty. */
#pragma once

#include "base/arena.h"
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

uint32_t key_find(const KeyIndex *index, uint64_t key);
uint32_t key_add(KeyIndex *index, uint64_t key);
void key_index_free(KeyIndex *index);

static inline uint64_t key_of_two(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}
