/* The records of words that were converted before, which threads may share. Looking up takes no
   lock, because nothing that was added ever moves or changes. Its memory is bounded: when full, it
   takes no more, and by then it has the common words. A record lies beside its key. */
#pragma once

#include "base/hash.h"

#include <stdatomic.h>

/* CACHE_SLACK bytes after any record may be read. */
enum { LONGEST_CACHED = 255, CACHE_SLACK = 32, CACHE_BLOCK_BITS = 18, CACHE_BLOCKS = 512 };

/* A slot has a hash in its high half, and in its low half the place of the entry's word: a block's
   number and an offset in it. 0 marks a free slot. */
typedef struct CacheIndex {
    struct CacheIndex *earlier; /* kept, since a thread may still be reading it */
    size_t mask;
    _Atomic uint64_t slots[];
} CacheIndex;

typedef struct {
    _Atomic(CacheIndex *) index;
    char *
        blocks[CACHE_BLOCKS]; /* of entries: each a tag, the word's size, the word and its record */
    atomic_bool adding;
    size_t count, block_count;
    size_t room; /* in the last block */
} Cache;

typedef struct {
    Span word;   /* of at most LONGEST_CACHED bytes */
    uint8_t tag; /* tells one word's records apart */
    uint32_t hash;
} CacheKey;

static inline CacheKey cache_key(Span word, uint8_t tag) {
    return (CacheKey){word, tag, (uint32_t)hash_bytes(word) + tag * 0x9E3779B9U};
}

static inline CacheIndex *cache_index(Cache *cache) {
    return atomic_load_explicit(&cache->index, memory_order_acquire);
}

static inline uint64_t cache_slot(CacheIndex *index, size_t at) {
    return atomic_load_explicit(&index->slots[at & index->mask], memory_order_acquire);
}

static inline char *cache_place(const Cache *cache, uint32_t place) {
    return cache->blocks[place >> CACHE_BLOCK_BITS] + (place & ((1U << CACHE_BLOCK_BITS) - 1));
}

/* The record, which lasts as long as the cache, or NULL. */
static inline const char *cache_find(Cache *cache, CacheKey key) {
    CacheIndex *index = cache_index(cache);
    uint64_t slot = 0;
    for (size_t at = key.hash; (slot = cache_slot(index, at)); at++) {
        const char *word = cache_place(cache, (uint32_t)slot);
        if (slot >> 32 == key.hash && (uint8_t)word[-2] == key.tag &&
            (uint8_t)word[-1] == key.word.size && memcmp(word, key.word.data, key.word.size) == 0) {
            return word + key.word.size;
        }
    }
    return NULL;
}

/* Both start to fetch what cache_find will read. The second reads what the first fetched. */
static inline void cache_prefetch_slot(Cache *cache, CacheKey key) {
    CacheIndex *index = cache_index(cache);
    __builtin_prefetch((const char *)index + offsetof(CacheIndex, slots) +
                       (key.hash & index->mask) * sizeof(uint64_t));
}

static inline void cache_prefetch_entry(Cache *cache, CacheKey key) {
    uint64_t slot = cache_slot(cache_index(cache), key.hash);
    if (slot) {
        const char *word = cache_place(cache, (uint32_t)slot);
        __builtin_prefetch(word);
        __builtin_prefetch(word + CACHE_SLACK + CACHE_SLACK);
    }
}

/* False when memory runs out. */
bool cache_add(Cache *cache, CacheKey key, Span record);

/* NULL when memory runs out. */
Cache *cache_new(void);
void cache_free(Cache *cache);
