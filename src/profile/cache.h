/* The records of words that were converted before. Its memory is bounded: when full, it forgets
   everything and starts again. A record lies beside its key, so a hit touches two cache lines. */
#ifndef ORTHOFOLD_PROFILE_CACHE_H
#define ORTHOFOLD_PROFILE_CACHE_H

#include "base/buffer.h"
#include "base/hash.h"

/* CACHE_SLACK bytes after any record may be read. */
enum { LONGEST_CACHED = 255, CACHE_SLACK = 32 };

typedef struct {
    uint32_t hash;
    uint32_t place; /* of the entry's word; 0 marks a free slot */
} CacheSlot;

/* Zero is empty. */
typedef struct {
    CacheSlot *slots;
    size_t slot_count, count;
    Buffer entries; /* each a tag, the word's size, the word and its record */
} Cache;

typedef struct {
    Span word;   /* of at most LONGEST_CACHED bytes */
    uint8_t tag; /* tells one word's records apart */
    uint32_t hash;
} CacheKey;

static inline CacheKey cache_key(Span word, uint8_t tag) {
    return (CacheKey){word, tag, (uint32_t)hash_bytes(word) + tag * 0x9E3779B9U};
}

/* Hints that make a later cache_find quick. The second reads what the first fetches. Unless they
   are inlined early, GCC takes them for functions without effect and drops them. */
__attribute__((always_inline)) static inline void cache_prefetch_slot(const Cache *cache,
                                                                      CacheKey key) {
    if (cache->slots) {
        __builtin_prefetch(&cache->slots[key.hash & (cache->slot_count - 1)]);
    }
}

__attribute__((always_inline)) static inline void cache_prefetch_entry(const Cache *cache,
                                                                       CacheKey key) {
    uint32_t place = cache->slots ? cache->slots[key.hash & (cache->slot_count - 1)].place : 0;
    if (place) {
        __builtin_prefetch(cache->entries.data + place - 2);
        __builtin_prefetch(cache->entries.data + place + key.word.size + CACHE_SLACK);
    }
}

/* The record, which lasts until the next cache_add, or NULL. */
static inline const char *cache_find(const Cache *cache, CacheKey key) {
    size_t mask = cache->slot_count - 1;
    for (size_t at = key.hash & mask; cache->slots && cache->slots[at].place;
         at = (at + 1) & mask) {
        const char *word = cache->entries.data + cache->slots[at].place;
        if (cache->slots[at].hash == key.hash && (uint8_t)word[-2] == key.tag &&
            (uint8_t)word[-1] == key.word.size && memcmp(word, key.word.data, key.word.size) == 0) {
            return word + key.word.size;
        }
    }
    return NULL;
}

/* False when memory runs out. */
bool cache_add(Cache *cache, CacheKey key, Span record);
void cache_free(Cache *cache);

#endif
