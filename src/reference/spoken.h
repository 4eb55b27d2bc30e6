/* From what a transcriber wrote to what was spoken: applying conventions to the reference. */
#pragma once

#include "reference/reference.h"

/* Takes the markup of the reference's `conventions`, which may be NULL, out of its corpus's texts,
   in the place of any that was taken out before. The texts as they were stay in `written`. With
   `selects`, short segments with unintelligible speech are left out, unless that would leave none.
 */
bool reference_remove_markup(Reference *reference, bool selects, Error *error);

/* Sets `*same` to whether other conventions would give each kept segment the words that it has. */
bool reference_keeps_words(const Reference *reference, const Conventions *conventions, bool *same,
                           Error *error);
