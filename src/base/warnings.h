/* Warnings that are kept, in the order in which they were given. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

typedef struct {
    const char *message, *shareable; /* as a Listener gets them */
} Warning;

/* Zero is empty. A failed allocation is remembered, as in a Buffer. */
typedef struct {
    ARRAY(Warning) list;
    Arena arena;
    bool failed;
} Warnings;

static inline void warnings_add(Warnings *warnings, const char *message, const char *shareable) {
    Warning copy = {arena_copy(&warnings->arena, span_of(message)),
                    shareable ? arena_copy(&warnings->arena, span_of(shareable)) : NULL};
    warnings->failed |=
        !copy.message || (shareable && !copy.shareable) || !ARRAY_PUSH(warnings->list, copy);
}

static inline void warnings_free(Warnings *warnings) {
    free(warnings->list.items);
    arena_free(&warnings->arena);
    *warnings = (Warnings){0};
}
