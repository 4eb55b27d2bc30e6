/* The slow path of growing an array. */
#include "base/array.h"

#include <stdint.h>
#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = size_max(size_max(needed, *capacity + *capacity / 2), 16);
    if (grown > SIZE_MAX / 2 / item_size) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    void *moved = realloc(old, grown * item_size);
    if (!moved) {
        return false;
    }
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
    return true;
}
