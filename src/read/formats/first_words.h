/* Whether the first words of plain lines are Kaldi's ids. */
#ifndef ORTHOFOLD_READ_FORMATS_FIRST_WORDS_H
#define ORTHOFOLD_READ_FORMATS_FIRST_WORDS_H

#include "read/source.h"

/* The corpus holds plain lines, of one file or of a whole folder. Makes their first words the ids.
 */
bool take_first_words(Source *source);

/* Likewise, but only if they seem to be ids. Raises a doubt where they could be either. */
bool settle_first_words(Source *source);

#endif
