/* Which words of a lattice are plausible spellings of which of the reference, under a profile that
   weighs readings. */
#pragma once

#include "attribute/word_lattice.h"

/* Appends the points that one match in the layer of readings reaches. False when memory runs out.
 */
bool weighed_matches(WordLattice *lattice, LatticePoint from, LatticePoints *ends);

/* Appends, at `node`, the end of each run of reference tokens from `first` that is a plausible
   spelling of all the words of `phrase`, which has the codes of rules. */
bool weighed_phrase_matches(WordLattice *lattice, Symbols phrase, uint32_t first, uint32_t node,
                            LatticePoints *ends);
