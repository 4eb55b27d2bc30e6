/* Letters that keyboards give different code points. The shipped table `keyboards` lists those that
   may be one, and the pairs show which of them are. */
#pragma once

#include "learn/parallel_text.h"
#include "profile/convert.h"

/* The stage of a learned profile that has the letter table. */
enum { TRANSLIT_STAGE = 1 };

/* Fills the `forms` of an aligned text, and gives its hypotheses the usual form of each letter.
   `converter` prepared the text, and `origin` may be NULL. */
bool unify_keyboards(ParallelText *text, const PairModel *origin, Converter *converter,
                     Error *error);
