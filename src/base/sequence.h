/* Borrowed numbers, such as the tokens of a text. */
#ifndef ORTHOFOLD_BASE_SEQUENCE_H
#define ORTHOFOLD_BASE_SEQUENCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint32_t *items;
    size_t count;
} Sequence;

#endif
