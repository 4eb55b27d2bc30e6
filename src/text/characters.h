/* Text on its way through a profile's steps, in which every character knows its source. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef enum {
    CHARACTER_LETTER,
    CHARACTER_UNMAPPED,
    CHARACTER_UNMAPPED_SPACE,
    CHARACTER_SEPARATOR,
    CHARACTER_SPACE,
    /* These three bracket and divide readings. No step changes them. */
    CHARACTER_OPEN,
    CHARACTER_OR,
    CHARACTER_CLOSE
} CharacterKind;

typedef struct {
    uint32_t value;  /* a space for the three kinds of space, and 0 for a bracket */
    uint32_t origin; /* the input's character that it was made from */
    uint32_t source; /* that character's byte offset; never less than the one before */
    uint8_t kind;
    bool missed;  /* the step that just ran did not map it */
    bool rescued; /* a fallback table gave it */
} Character;

typedef ARRAY(Character) Characters;

typedef struct {
    const Character *items;
    size_t count;
} CharacterSpan;

static inline CharacterSpan characters_span(const Characters *text) {
    return (CharacterSpan){text->items, text->count};
}

static inline bool character_in_word(const Character *character) {
    return character->kind <= CHARACTER_UNMAPPED;
}

static inline bool character_is_space(const Character *character) {
    return character->kind > CHARACTER_UNMAPPED && character->kind <= CHARACTER_SPACE;
}

/* What a step makes of `from`: it keeps the source, and stays unmapped if it was. */
static inline Character character_made(const Character *from, uint32_t value) {
    Character made = *from;
    made.value = value;
    if (value == ' ') {
        made.kind =
            from->kind == CHARACTER_UNMAPPED ? CHARACTER_UNMAPPED_SPACE : CHARACTER_SEPARATOR;
    }
    return made;
}

static inline void characters_swap(Characters *a, Characters *b) {
    Characters held = *a;
    *a = *b;
    *b = held;
}

/* Both append, and are false when memory runs out. */
bool characters_add(Characters *text, CharacterSpan more);
/* A run of white space between words becomes one CHARACTER_SPACE. */
bool characters_decode(Characters *text, Span input);

/* Appends the words, joined by single spaces, and returns their number. `inside` joins two that
   came from one word of the input. */
size_t characters_encode(CharacterSpan text, char inside, Buffer *out);
