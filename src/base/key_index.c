/* Growing an index of keys. */
#include "base/key_index.h"

static bool grow(KeyIndex *index) {
    KeyIndex grown = {.count = index->count, .slot_count = size_max(index->slot_count * 2, 64)};
    grown.slots = array_new(grown.slot_count, sizeof(KeySlot));
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; index->slots && i < index->slot_count; i++) {
        if (index->slots[i].number) {
            *key_slot(&grown, index->slots[i].key) = index->slots[i];
        }
    }
    free(index->slots);
    *index = grown;
    return true;
}

uint32_t key_add(KeyIndex *index, uint64_t key) {
    if ((!index->slots || index->count * 2 >= index->slot_count) && !grow(index)) {
        return NOT_FOUND;
    }
    KeySlot *slot = key_slot(index, key);
    if (!slot->number) {
        *slot = (KeySlot){key, (uint32_t)++index->count};
    }
    return slot->number - 1;
}
