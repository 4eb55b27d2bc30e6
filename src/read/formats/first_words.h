/* Whether the first words of plain lines are Kaldi's ids. */
#ifndef ORTHOFOLD_READ_FORMATS_FIRST_WORDS_H
#define ORTHOFOLD_READ_FORMATS_FIRST_WORDS_H

#include "read/source.h"

#define KALDI_READING "Kaldi text: an id, then the words"

/* The corpus holds plain lines, of one file or of a whole folder. Makes their first words the ids
   if they look unlike the other words, and warns or refuses where that is in doubt. */
bool settle_first_words(Source *source);

#endif
