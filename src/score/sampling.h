/* Drawing segments at random, and noticing segments that were not so drawn. Only segments that have
   words are drawn. */
#pragma once

#include "reference/reference.h"

/* Numbers of the reference's segments. */
typedef ARRAY(uint32_t) Drawn;

/* Draws until the segments have `words`, or none is left. Every first part of the list is a fair
   sample too, with each speaker in proportion. False when memory runs out, here and below. */
bool sample_draw(const Reference *reference, uint64_t words, uint64_t seed, Drawn *drawn);

/* Whether chance would hardly give segments of so few speakers. */
bool sample_lacks_speakers(const Reference *reference, const Drawn *drawn, bool *lacks);
/* Whether they follow one another, as chance would hardly have it. They are in ascending order, and
   `population` is how many there were to draw. */
bool sample_is_consecutive(const Reference *reference, const Drawn *drawn, size_t population);
