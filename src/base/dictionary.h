/* Numbers distinct byte strings from 0, in the order in which they are first seen. */
#ifndef ORTHOFOLD_BASE_DICTIONARY_H
#define ORTHOFOLD_BASE_DICTIONARY_H

#include "base/arena.h"
#include "base/array.h"

#define NOT_FOUND UINT32_MAX

typedef struct {
    uint32_t hash;
    uint32_t number; /* plus one; 0 marks a free slot */
} DictionarySlot;

/* Zero is empty. */
typedef struct {
    ARRAY(Span) keys; /* by number; terminated copies that never move */
    DictionarySlot *slots;
    size_t slot_count;
    Arena arena;
} Dictionary;

/* The key's number, or NOT_FOUND. */
uint32_t dictionary_find(const Dictionary *dictionary, Span key);

/* The key's number, which equals the earlier `keys.count` when the key is new. NOT_FOUND when
   memory runs out. */
uint32_t dictionary_add(Dictionary *dictionary, Span key);

void dictionary_free(Dictionary *dictionary);

#endif
