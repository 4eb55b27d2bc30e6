/* Whether the first words of plain lines are Kaldi's ids. */
#pragma once

#include "read/source.h"

/* The corpus holds plain lines, of one file or of a whole folder. Makes their first words the ids.
 */
bool take_first_words(Source *source);

/* Likewise, but only if they seem to be ids. Raises a doubt where they could be either. */
bool settle_first_words(Source *source);
