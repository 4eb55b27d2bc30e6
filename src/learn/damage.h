/* Planting errors in correct text, as a recogniser might make them. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"
#include "learn/parallel_text.h"
#include "stats/random.h"

/* New words and letters are drawn from the text's aligned words, of which it must have some. */
typedef struct {
    const ParallelText *text;
    KeyIndex vocabulary; /* the hash of each of them */
    Random random;
} Damager;

/* False when memory runs out. */
bool damager_start(Damager *damager, const ParallelText *text);
void damager_free(Damager *damager);

void write_stretch(const ParallelText *text, ItemRange letters, Buffer *out);

/* Appends the word with one letter changed, dropped or added: as another word of the text, if one
   is so near. */
void damage_word(Damager *damager, ItemRange word, Buffer *out);

/* Fills an empty buffer with the words of a segment's hypothesis, of which half are damaged. */
void damage_segment(Damager *damager, ItemRange source, Buffer *out);
