/* Many small allocations that never move and are freed together. */
#pragma once

#include "base/span.h"

typedef struct ArenaBlock ArenaBlock;

/* Zero is empty. */
typedef struct {
    ArenaBlock *blocks;
    size_t used; /* of the newest block */
} Arena;

/* Each gives NULL when memory runs out. */

/* Zeroed, and aligned for integers, doubles and pointers. */
void *arena_allocate(Arena *arena, size_t size);
/* A terminated copy. */
char *arena_copy(Arena *arena, Span text);

/* Points `*text` at a copy of itself. False when memory runs out. */
bool arena_keep(Arena *arena, Span *text);

/* Moves everything that `from` owns into `arena`. */
void arena_absorb(Arena *arena, Arena *from);
void arena_free(Arena *arena);
