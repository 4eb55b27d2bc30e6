/* A hash table of rows. Ids are hashed in batches, so that their cache misses overlap. */
#include "corpus/index.h"

#include "base/hash.h"
#include "text/name.h"

enum { BATCH = 32 };

static uint32_t hash_id(const IdIndex *index, Span id) {
    id = trim_name(id);
    if (!index->ignore_case) {
        return (uint32_t)hash_bytes(id);
    }
    uint64_t state = id.size;
    for (size_t i = 0; i < id.size; i++) {
        state = hash_mix(state, (uint8_t)lower_ascii(id.data[i]));
    }
    return (uint32_t)hash_mix(state, 0);
}

static bool has_id(const void *keys, uint32_t row, const void *key) {
    const IdIndex *index = keys;
    Span a = trim_name(*(const Span *)key);
    Span b = trim_name(segment_id(&index->segments[row]));
    if (!index->ignore_case || a.size != b.size) {
        return span_equal(a, b);
    }
    for (size_t i = 0; i < a.size; i++) {
        if (lower_ascii(a.data[i]) != lower_ascii(b.data[i])) {
            return false;
        }
    }
    return true;
}

static HashSlot *find_slot(const IdIndex *index, uint32_t hash, Span id) {
    return hash_table_find(&index->table, hash, has_id, index, &id);
}

static void hash_batch(const IdIndex *index, const Segment *segments, size_t count,
                       uint32_t *hashes) {
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(segments[i].id);
    }
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_id(index, segment_id(&segments[i]));
        __builtin_prefetch(hash_table_home(&index->table, hashes[i]));
    }
}

bool id_index_start(IdIndex *index, const Segment *segments, size_t count, bool ignore_case) {
    *index = (IdIndex){.segments = segments, .ignore_case = ignore_case};
    return hash_table_reserve(&index->table, count);
}

size_t id_index_add(IdIndex *index, size_t from, size_t to) {
    uint32_t hashes[BATCH];
    /* Batches start small, so that a caller who goes on after each repeat wastes little. */
    for (size_t count = 0; from < to; from += count) {
        count = size_min(size_min(2 * count + 1, BATCH), to - from);
        hash_batch(index, index->segments + from, count, hashes);
        for (size_t i = 0; i < count; i++) {
            HashSlot *slot = find_slot(index, hashes[i], segment_id(&index->segments[from + i]));
            if (slot->number) {
                return from + i;
            }
            *slot = (HashSlot){hashes[i], (uint32_t)(from + i + 1)};
        }
    }
    return to;
}

/* A free slot has the number 0, which gives NOT_FOUND. */
uint32_t id_index_find(const IdIndex *index, Span id) {
    return find_slot(index, hash_id(index, id), id)->number - 1;
}

/* Accepts the first row that has the hash, and starts to load its segment. */
static bool prefetch_row(const void *keys, uint32_t row, const void *key) {
    (void)key;
    __builtin_prefetch(&((const IdIndex *)keys)->segments[row]);
    return true;
}

static void find_batch(const IdIndex *index, const Segment *segments, size_t count,
                       uint32_t *rows) {
    uint32_t hashes[BATCH];
    hash_batch(index, segments, count, hashes);
    for (size_t i = 0; i < count; i++) {
        rows[i] = hash_table_find(&index->table, hashes[i], prefetch_row, index, NULL)->number - 1;
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(rows[i] == NOT_FOUND ? NULL : index->segments[rows[i]].id);
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = find_slot(index, hashes[i], segment_id(&segments[i]))->number - 1;
    }
}

void id_index_find_all(const IdIndex *index, const Segment *segments, size_t count,
                       uint32_t *rows) {
    for (size_t from = 0; from < count; from += BATCH) {
        find_batch(index, segments + from, size_min(BATCH, count - from), rows + from);
    }
}

void id_index_free(IdIndex *index) {
    free(index->table.slots);
    *index = (IdIndex){0};
}
