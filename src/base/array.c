/* The slow path of growing an array. */
#include "base/array.h"

#include "os/os.h"

#include <string.h>

enum { LARGE_PAGE = 2 << 20 };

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
    if (grown * item_size >= LARGE_PAGE) {
        os_use_large_pages(moved, grown * item_size);
    }
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
    return true;
}
