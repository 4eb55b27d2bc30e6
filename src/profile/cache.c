/* Filling the word cache: open addressing, at most half full. */
#include "profile/cache.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 1 << 9,
    MOST_ENTRIES = 1 << 20,
    BLOCK_SIZE = 1 << CACHE_BLOCK_BITS,
    /* Readers run past a record's end, so entries lie this far apart: the bytes that they read are
       never being written. */
    GAP = CACHE_SLACK
};

static void place_slot(CacheIndex *index, uint64_t slot) {
    size_t at = slot >> 32;
    while (cache_slot(index, at)) {
        at++;
    }
    atomic_store_explicit(&index->slots[at & index->mask], slot, memory_order_release);
}

static bool grow(Cache *cache) {
    CacheIndex *earlier = cache_index(cache);
    size_t count = earlier ? (earlier->mask + 1) * (earlier->mask < 1 << 15 ? 4 : 2) : FIRST_SLOTS;
    CacheIndex *index = calloc(1, sizeof *index + count * sizeof *index->slots);
    if (!index) {
        return false;
    }
    index->earlier = earlier;
    index->mask = count - 1;
    for (size_t i = 0; earlier && i <= earlier->mask; i++) {
        if (cache_slot(earlier, i)) {
            place_slot(index, cache_slot(earlier, i));
        }
    }
    atomic_store_explicit(&cache->index, index, memory_order_release);
    return true;
}

static bool add_entry(Cache *cache, CacheKey key, Span record) {
    size_t size = 2 + key.word.size + record.size + GAP;
    if (size > BLOCK_SIZE / 8 || cache->count == MOST_ENTRIES ||
        (size > cache->room && cache->block_count == CACHE_BLOCKS)) {
        return true;
    }
    if (cache->count * 2 > cache_index(cache)->mask && !grow(cache)) {
        return false;
    }
    if (size > cache->room) {
        if (!(cache->blocks[cache->block_count] = malloc(BLOCK_SIZE))) {
            return false;
        }
        cache->block_count++;
        cache->room = BLOCK_SIZE;
    }
    uint32_t place = (uint32_t)(cache->block_count * BLOCK_SIZE - cache->room);
    char *entry = cache_place(cache, place);
    entry[0] = (char)key.tag;
    entry[1] = (char)key.word.size;
    memcpy(entry + 2, key.word.data, key.word.size);
    memcpy(entry + 2 + key.word.size, record.data, record.size);
    place_slot(cache_index(cache), (uint64_t)key.hash << 32 | (place + 2));
    cache->room -= size;
    cache->count++;
    return true;
}

/* Two threads may add one word at once. The records are equal, so either will do. A thread that
   finds another adding does not wait: it leaves the word for its next use. */
bool cache_add(Cache *cache, CacheKey key, Span record) {
    if (atomic_exchange(&cache->adding, true)) {
        return true;
    }
    bool ok = add_entry(cache, key, record);
    cache->adding = false;
    return ok;
}

Cache *cache_new(void) {
    Cache *cache = calloc(1, sizeof *cache);
    if (cache && !grow(cache)) {
        cache_free(cache);
        return NULL;
    }
    return cache;
}

void cache_free(Cache *cache) {
    if (!cache) {
        return;
    }
    for (CacheIndex *index = cache_index(cache), *earlier = NULL; index; index = earlier) {
        earlier = index->earlier;
        free(index);
    }
    for (size_t i = 0; i < cache->block_count; i++) {
        free(cache->blocks[i]);
    }
    free(cache);
}
