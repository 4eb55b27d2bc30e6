/* A set of characters, made of ranges, Unicode categories, scripts and other classes. */
#pragma once

#include "base/array.h"
#include "base/span.h"

/* Characters below this, which take in the Latin, Cyrillic and Arabic blocks, are looked up
   directly. */
enum { DIRECT_LIMIT = 0x800, MOST_CLASSES = 256 };

typedef struct {
    uint32_t first, last;
} Range;

/* Zero is empty. */
typedef struct {
    Span name;
    ARRAY(Range) ranges;
    uint32_t categories; /* ICU's mask of general categories */
    bool has_scripts;
    bool scripts[256];
    bool parts[MOST_CLASSES];           /* the table's classes that this one takes in */
    uint64_t direct[DIRECT_LIMIT / 64]; /* set by classes_compile */
} Class;

/* Makes the class of a built-in name: "any", a category such as "Lu", or a script such as "Latin".
   False if the name is none of these. */
bool class_built_in(Span name, Class *class);

/* Flattens the parts and fills `direct`. False when memory runs out. */
bool classes_compile(Class *classes, size_t count);

bool class_search(const Class *class, uint32_t value);

static inline bool class_has(const Class *class, uint32_t value) {
    return value < DIRECT_LIMIT ? class->direct[value / 64] >> (value % 64) & 1
                                : class_search(class, value);
}

/* Punctuation and symbols, which end a word as a space does. */
bool is_word_edge(uint32_t value);
