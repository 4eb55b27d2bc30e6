/* Planting errors in correct text, as a recogniser might make them. */
#ifndef ORTHOFOLD_LEARN_DAMAGE_H
#define ORTHOFOLD_LEARN_DAMAGE_H

#include "base/buffer.h"
#include "learn/parallel_text.h"
#include "stats/random.h"

typedef enum {
    DAMAGE_NONE,
    DAMAGE_RANDOM, /* another word, a changed letter, a word less or a word more */
    DAMAGE_NEAR,   /* one letter changed, dropped or added */
    DAMAGE_KINDS
} DamageKind;

/* New words and letters are drawn from the text's aligned words, of which it must have some. */
typedef struct {
    const ParallelText *text;
    Random random;
} Damager;

void write_stretch(const ParallelText *text, ItemRange letters, Buffer *out);

/* Appends the word with one letter changed, dropped or added. */
void damage_word(Damager *damager, ItemRange word, Buffer *out);

/* Appends the words of a segment's hypothesis, of which three in ten are damaged. */
void damage_segment(Damager *damager, ItemRange source, DamageKind kind, Buffer *out);

#endif
