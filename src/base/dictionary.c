/* A dictionary by open addressing, at most half full. */
#include "base/dictionary.h"

#include "base/hash.h"

static DictionarySlot *probe(const Dictionary *dictionary, Span key, uint32_t hash) {
    size_t mask = dictionary->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        DictionarySlot *slot = &dictionary->slots[at];
        if (!slot->number ||
            (slot->hash == hash && span_equal(dictionary->keys.items[slot->number - 1], key))) {
            return slot;
        }
    }
}

static bool grow(Dictionary *dictionary) {
    size_t count = size_max(dictionary->slot_count * 2, 32);
    DictionarySlot *slots = array_new(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < dictionary->slot_count; i++) {
        DictionarySlot slot = dictionary->slots[i];
        if (slot.number) {
            size_t at = slot.hash & (count - 1);
            while (slots[at].number) {
                at = (at + 1) & (count - 1);
            }
            slots[at] = slot;
        }
    }
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = count;
    return true;
}

uint32_t dictionary_find(const Dictionary *dictionary, Span key) {
    if (!dictionary->slots) {
        return NOT_FOUND;
    }
    return probe(dictionary, key, (uint32_t)hash_bytes(key))->number - 1;
}

uint32_t dictionary_add(Dictionary *dictionary, Span key) {
    if (dictionary->keys.count * 2 >= dictionary->slot_count && !grow(dictionary)) {
        return NOT_FOUND;
    }
    uint32_t hash = (uint32_t)hash_bytes(key);
    DictionarySlot *slot = probe(dictionary, key, hash);
    if (!slot->number) {
        if (!arena_keep(&dictionary->arena, &key) || !ARRAY_PUSH(dictionary->keys, key)) {
            return NOT_FOUND;
        }
        *slot = (DictionarySlot){hash, (uint32_t)dictionary->keys.count};
    }
    return slot->number - 1;
}

void dictionary_free(Dictionary *dictionary) {
    free(dictionary->keys.items);
    free(dictionary->slots);
    arena_free(&dictionary->arena);
    *dictionary = (Dictionary){0};
}
