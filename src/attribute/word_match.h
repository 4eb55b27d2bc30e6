/* Which words of a lattice match which of the reference. */
#ifndef ORTHOFOLD_ATTRIBUTE_WORD_MATCH_H
#define ORTHOFOLD_ATTRIBUTE_WORD_MATCH_H

#include "attribute/word_lattice.h"

/* The `matches` of a step, whose context is the WordLattice. */
bool word_lattice_matches(void *context, LatticePoint from, LatticePoints *ends);

#endif
