/* An arena as a list of blocks that double in size up to a ceiling. */
#include "base/arena.h"

#include "base/array.h"

enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *take(Arena *arena, size_t size, size_t alignment) {
    ArenaBlock *block = arena->blocks;
    size_t at = (arena->used + alignment - 1) & ~(alignment - 1);
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    if (!block || at + size > block->size) {
        size_t room =
            size_max(size, block ? size_min(block->size * 2, LARGEST_BLOCK) : FIRST_BLOCK);
        block = malloc(sizeof *block + room);
        if (!block) {
            return NULL;
        }
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
        at = 0;
    }
    arena->used = at + size;
    return block->bytes + at;
}

void *arena_allocate(Arena *arena, size_t size) {
    char *bytes = take(arena, size, ALIGNMENT);
    return bytes ? memset(bytes, 0, size) : NULL;
}

char *arena_copy(Arena *arena, Span text) {
    char *copy = take(arena, text.size + 1, 1);
    if (copy) {
        if (text.size) {
            memcpy(copy, text.data, text.size);
        }
        copy[text.size] = '\0';
    }
    return copy;
}

bool arena_keep(Arena *arena, Span *text) {
    const char *copy = arena_copy(arena, *text);
    if (copy) {
        text->data = copy;
    }
    return copy != NULL;
}

void arena_absorb(Arena *arena, Arena *from) {
    if (!arena->blocks) {
        *arena = *from;
    } else if (from->blocks) {
        ArenaBlock *last = from->blocks;
        while (last->next) {
            last = last->next;
        }
        last->next = arena->blocks->next;
        arena->blocks->next = from->blocks;
    }
    *from = (Arena){0};
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->used = 0;
}
