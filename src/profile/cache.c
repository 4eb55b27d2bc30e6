/* Filling the word cache: open addressing, at most half full. */
#include "profile/cache.h"

#include "base/array.h"

enum { FIRST_SLOTS = 1 << 10, MOST_SLOTS = 1 << 20, MOST_BYTES = 48 << 20 };

static void place_slot(CacheSlot *slots, size_t count, CacheSlot slot) {
    size_t at = slot.hash & (count - 1);
    while (slots[at].place) {
        at = (at + 1) & (count - 1);
    }
    slots[at] = slot;
}

static bool grow(Cache *cache) {
    size_t count = size_max(cache->slot_count * 2, FIRST_SLOTS);
    CacheSlot *slots = array_new(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < cache->slot_count; i++) {
        if (cache->slots[i].place) {
            place_slot(slots, count, cache->slots[i]);
        }
    }
    free(cache->slots);
    cache->slots = slots;
    cache->slot_count = count;
    return true;
}

bool cache_add(Cache *cache, CacheKey key, Span record) {
    Buffer *entries = &cache->entries;
    if (cache->count * 2 >= MOST_SLOTS || entries->size > MOST_BYTES) {
        memset(cache->slots, 0, cache->slot_count * sizeof *cache->slots);
        cache->count = 0;
        buffer_clear(entries);
    }
    if ((cache->count * 2 >= cache->slot_count && !grow(cache)) ||
        !buffer_reserve(entries, 2 + key.word.size + record.size + CACHE_SLACK)) {
        return false;
    }
    buffer_add_byte(entries, (char)key.tag);
    buffer_add_byte(entries, (char)key.word.size);
    place_slot(cache->slots, cache->slot_count, (CacheSlot){key.hash, (uint32_t)entries->size});
    cache->count++;
    buffer_add(entries, key.word);
    buffer_add(entries, record);
    return true;
}

void cache_free(Cache *cache) {
    free(cache->slots);
    buffer_free(&cache->entries);
}
