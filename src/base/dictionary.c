/* The keys of a hash table: byte strings or integers. */
#include "base/dictionary.h"

static bool is_span(const void *keys, uint32_t number, const void *key) {
    return span_equal(((const Span *)keys)[number], *(const Span *)key);
}

static inline HashSlot *span_slot(const Dictionary *dictionary, Span key, uint32_t hash) {
    return hash_table_find(&dictionary->table, hash, is_span, dictionary->keys.items, &key);
}

uint32_t dictionary_find(const Dictionary *dictionary, Span key) {
    return dictionary->table.slots
               ? span_slot(dictionary, key, (uint32_t)hash_bytes(key))->number - 1
               : NOT_FOUND;
}

uint32_t dictionary_add(Dictionary *dictionary, Span key) {
    if (!hash_table_reserve(&dictionary->table, dictionary->keys.count + 1)) {
        return NOT_FOUND;
    }
    uint32_t hash = (uint32_t)hash_bytes(key);
    HashSlot *slot = span_slot(dictionary, key, hash);
    if (!slot->number && arena_keep(&dictionary->arena, &key) &&
        ARRAY_PUSH(dictionary->keys, key)) {
        *slot = (HashSlot){hash, (uint32_t)dictionary->keys.count};
    }
    return slot->number - 1;
}

void dictionary_free(Dictionary *dictionary) {
    free(dictionary->keys.items);
    free(dictionary->table.slots);
    arena_free(&dictionary->arena);
    *dictionary = (Dictionary){0};
}

uint32_t key_add(KeyIndex *index, uint64_t key) {
    if (!hash_table_reserve(&index->table, index->keys.count + 1)) {
        return NOT_FOUND;
    }
    HashSlot *slot = key_slot(index, key);
    if (!slot->number && ARRAY_PUSH(index->keys, key)) {
        *slot = (HashSlot){hash_integer(key), (uint32_t)index->keys.count};
    }
    return slot->number - 1;
}

void key_index_free(KeyIndex *index) {
    free(index->keys.items);
    free(index->table.slots);
    *index = (KeyIndex){0};
}
