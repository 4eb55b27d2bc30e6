/* NIST's matched-pairs sentence-segment word error test, as sc_stats computes it. What NIST
   calls a segment is a stretch here, since a segment may hold several. */
#pragma once

#include "base/span.h"

/* Sums over stretches of the first system's errors less the second's. Zero is empty. */
typedef struct {
    uint64_t stretches;
    int64_t sum;
    double squares;
} Mapsswe;

/* Adds a segment's two word alignments, as Edit bytes. A stretch opens at either system's error,
   and closes after two words in a row that both got right, or at the end. False when the paths
   differ in their number of reference words. */
bool mapsswe_add(Mapsswe *test, Span a, Span b);

/* 0 when no stretch differs; NaN for under five stretches, and when all differ by the same amount,
 * which leaves no variance. */
double mapsswe_z(const Mapsswe *test);
