/* Keeping the records of words, so that each distinct word is converted once. */
#include "base/parallel.h"
#include "profile/record.h"

enum { LONGEST_UNIT = 255, LARGEST_CACHE = 128 << 20 }; /* bytes */
enum { PREFETCHED_LINES = 3 };

static bool is_record_of(const void *records, uint32_t number, const void *wanted) {
    const RecordKey *a = &((const Record *const *)records)[number]->key;
    const RecordKey *b = wanted;
    return a->request == b->request && a->padding == b->padding && span_equal(a->unit, b->unit);
}

static inline HashSlot *find_slot(const RecordIndex *index, const RecordKey *key) {
    return hash_table_find(&index->table, key->hash, is_record_of, index->records.items, key);
}

static inline const Record *index_find(const RecordIndex *index, const RecordKey *key) {
    uint32_t number = index->records.count ? find_slot(index, key)->number : 0;
    return number ? index->records.items[number - 1] : NULL;
}

/* The index must not have the record's key. False when memory runs out. */
static bool index_add(RecordIndex *index, const Record *record) {
    if (!hash_table_reserve(&index->table, index->records.count + 1) ||
        !ARRAY_PUSH(index->records, record)) {
        return false;
    }
    *find_slot(index, &record->key) = (HashSlot){record->key.hash, (uint32_t)index->records.count};
    return true;
}

void record_index_prefetch(const RecordIndex *index, const RecordKey *keys, size_t count) {
    if (!index->records.count) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(hash_table_home(&index->table, keys[i].hash));
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t number = hash_table_home(&index->table, keys[i].hash)->number;
        const char *record = (const char *)index->records.items[number ? number - 1 : 0];
        /* A record's word and texts lie just after it. */
        for (size_t line = 0; line < PREFETCHED_LINES; line++) {
            __builtin_prefetch(record + line * CACHE_LINE);
        }
    }
}

void record_index_free(RecordIndex *index) {
    free(index->table.slots);
    free(index->records.items);
}

/* Copies a record and all that it points at into the cache. NULL when memory runs out. */
static const Record *keep_record(Cache *cache, const Record *record) {
    Arena *arena = &cache->arena;
    Record *copy = arena_allocate(arena, sizeof *copy);
    Span *texts = arena_allocate(arena, record->text_count * sizeof *texts);
    if (!copy || !texts) {
        return NULL;
    }
    *copy = *record;
    bool ok = arena_keep(arena, &copy->key.unit);
    for (size_t i = 0; ok && i < record->text_count; i++) {
        texts[i] = record->texts[i];
        ok = arena_keep(arena, &texts[i]);
        cache->size += sizeof *texts + texts[i].size;
    }
    Lost *lost = arena_allocate(arena, record->lost.count * sizeof *lost);
    Symbol *symbols = arena_allocate(arena, record->symbols.count * sizeof *symbols);
    if (!ok || !lost || !symbols) {
        return NULL;
    }
    for (size_t i = 0; i < record->lost.count; i++) {
        lost[i] = lost_in_unit(record, i, copy->key.unit);
    }
    for (size_t i = 0; i < record->symbols.count; i++) {
        symbols[i] = record->symbols.items[i];
    }
    copy->texts = texts;
    copy->lost.items = lost;
    copy->symbols.items = symbols;
    cache->size += sizeof *copy + record->key.unit.size + record->lost.count * sizeof *lost +
                   record->symbols.count * sizeof *symbols;
    return copy;
}

/* Gives the cache's own record for a key, and adds `offered`, unless that is NULL, if it has none.
   `*found` may come out as NULL. False when memory runs out. */
static bool visit_cache(Cache *cache, const RecordKey *key, const Record *offered,
                        const Record **found) {
    /* A thread does not wait for the lock: it goes without the cache this time. */
    if (atomic_exchange_explicit(&cache->locked, true, memory_order_acquire)) {
        return true;
    }
    bool ok = true;
    *found = index_find(&cache->index, key);
    if (!*found && offered && cache->size < LARGEST_CACHE) {
        *found = keep_record(cache, offered);
        ok = *found && index_add(&cache->index, *found);
    }
    atomic_store_explicit(&cache->locked, false, memory_order_release);
    return ok;
}

const Record *cached_record(Recorder *recorder, RecordIndex *known, const RecordKey *key) {
    const Profile *profile = recorder->runner.profile;
    if (profile->reach == REACH_SEGMENT || key->unit.size > LONGEST_UNIT) {
        return record_unit(recorder, *key);
    }
    const Record *cached = index_find(known, key);
    if (cached) {
        return cached;
    }
    visit_cache(profile->cache, key, NULL, &cached);
    const Record *made = cached ? NULL : record_unit(recorder, *key);
    if (made && !visit_cache(profile->cache, key, made, &cached)) {
        return NULL;
    }
    if (!cached) {
        return made;
    }
    return index_add(known, cached) ? cached : NULL;
}

void cache_free(Cache *cache) {
    if (cache) {
        record_index_free(&cache->index);
        arena_free(&cache->arena);
        free(cache);
    }
}
