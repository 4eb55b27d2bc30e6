/* Growing a hash table. */
#include "base/hash_table.h"

static bool never(const void *keys, uint32_t number, const void *key) {
    (void)keys, (void)number, (void)key;
    return false;
}

bool hash_table_grow(HashTable *table, size_t count) {
    HashTable grown = {.slot_count = size_max(count + count / 2 + 32, 2 * table->slot_count)};
    grown.slots = count < NOT_FOUND / 2 ? array_new(grown.slot_count, sizeof(HashSlot)) : NULL;
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; table->slots && i < table->slot_count; i++) {
        if (table->slots[i].number) {
            *hash_table_find(&grown, table->slots[i].hash, never, NULL, NULL) = table->slots[i];
        }
    }
    free(table->slots);
    *table = grown;
    return true;
}
