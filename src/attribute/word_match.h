/* Which words of a lattice match which of the reference. */
#pragma once

#include "attribute/word_lattice.h"

/* The `matches` of a step, whose context is the WordLattice. */
bool word_lattice_matches(void *context, LatticePoint from, LatticePoints *ends);
