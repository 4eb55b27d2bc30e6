/* An open-addressed table of rows. Work goes in batches, so that cache misses overlap. */
#include "corpus/index.h"

#include "base/hash.h"
#include "text/name.h"

enum { BATCH = 32 };

static uint64_t hash_id(const IdIndex *index, Span id) {
    id = trim_name(id);
    if (!index->ignore_case) {
        return hash_bytes(id);
    }
    uint64_t state = id.size;
    for (size_t i = 0; i < id.size; i++) {
        state = hash_mix(state, (uint8_t)lower_ascii(id.data[i]));
    }
    return hash_mix(state, 0);
}

static bool same_id(const IdIndex *index, Span a, Span b) {
    a = trim_name(a);
    b = trim_name(b);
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

static size_t home(const IdIndex *index, uint64_t hash) {
    return (size_t)(((hash >> 32) * index->slot_count) >> 32);
}

static size_t after(const IdIndex *index, size_t slot) {
    return slot + 1 == index->slot_count ? 0 : slot + 1;
}

/* NOT_FOUND for a free slot. */
static uint32_t row_in(const IdIndex *index, size_t slot) {
    return (index->slots[slot] & index->row_mask) - 1;
}

/* The first slot from `slot` on that is free or has the hash's bits. */
static size_t likely_slot(const IdIndex *index, size_t slot, uint64_t hash) {
    while (index->slots[slot] && ((index->slots[slot] ^ (uint32_t)hash) & ~index->row_mask)) {
        slot = after(index, slot);
    }
    return slot;
}

/* The slot that holds the id, or the free one where it belongs. */
static size_t find_slot(const IdIndex *index, size_t slot, uint64_t hash, Span id) {
    for (;; slot = after(index, slot)) {
        slot = likely_slot(index, slot, hash);
        if (!index->slots[slot] ||
            same_id(index, id, segment_id(&index->segments[row_in(index, slot)]))) {
            return slot;
        }
    }
}

static void hash_batch(const IdIndex *index, const Segment *segments, size_t count,
                       uint64_t *hashes) {
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(segments[i].id);
    }
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_id(index, segment_id(&segments[i]));
        __builtin_prefetch(&index->slots[home(index, hashes[i])]);
    }
}

bool id_index_start(IdIndex *index, const Segment *segments, size_t count, bool ignore_case) {
    *index = (IdIndex){.segments = segments,
                       .slot_count = count + count / 2 + 1,
                       .row_mask = 1,
                       .ignore_case = ignore_case};
    while (index->row_mask < count) {
        index->row_mask = index->row_mask << 1 | 1;
    }
    index->slots = array_new(index->slot_count, sizeof *index->slots);
    return index->slots != NULL;
}

size_t id_index_add(IdIndex *index, size_t from, size_t to) {
    uint64_t hashes[BATCH];
    /* Batches start small, so that a caller who goes on after each repeat wastes little. */
    for (size_t count = 0; from < to; from += count) {
        count = size_min(size_min(2 * count + 1, BATCH), to - from);
        hash_batch(index, index->segments + from, count, hashes);
        for (size_t i = 0; i < count; i++) {
            Span id = segment_id(&index->segments[from + i]);
            size_t slot = find_slot(index, home(index, hashes[i]), hashes[i], id);
            if (index->slots[slot]) {
                return from + i;
            }
            index->slots[slot] =
                ((uint32_t)hashes[i] & ~index->row_mask) | (uint32_t)(from + i + 1);
        }
    }
    return to;
}

uint32_t id_index_find(const IdIndex *index, Span id) {
    uint64_t hash = hash_id(index, id);
    return row_in(index, find_slot(index, home(index, hash), hash, id));
}

static void find_batch(const IdIndex *index, const Segment *segments, size_t count,
                       uint32_t *rows) {
    uint64_t hashes[BATCH];
    size_t slots[BATCH];
    hash_batch(index, segments, count, hashes);
    for (size_t i = 0; i < count; i++) {
        slots[i] = likely_slot(index, home(index, hashes[i]), hashes[i]);
        rows[i] = row_in(index, slots[i]);
        if (rows[i] != NOT_FOUND) {
            __builtin_prefetch(&index->segments[rows[i]]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i] != NOT_FOUND) {
            __builtin_prefetch(index->segments[rows[i]].id);
        }
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = row_in(index, find_slot(index, slots[i], hashes[i], segment_id(&segments[i])));
    }
}

void id_index_find_all(const IdIndex *index, const Segment *segments, size_t count,
                       uint32_t *rows) {
    for (size_t from = 0; from < count; from += BATCH) {
        find_batch(index, segments + from, size_min(BATCH, count - from), rows + from);
    }
}

void id_index_free(IdIndex *index) {
    free(index->slots);
    *index = (IdIndex){0};
}
