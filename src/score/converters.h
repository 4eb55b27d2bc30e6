/* Converters that are not in use. Each remembers the words that it has converted, so a later pass
   over the same text is quicker with a used one than with a new one. */
#ifndef ORTHOFOLD_SCORE_CONVERTERS_H
#define ORTHOFOLD_SCORE_CONVERTERS_H

#include "profile/convert.h"

/* Any thread may use it. */
typedef struct Converters Converters;

/* NULL when memory runs out. */
Converters *converters_new(const Profile *profile);
void converters_free(Converters *converters);

/* NULL on failure. */
Converter *converters_take(Converters *converters, Error *error);
void converters_give_back(Converters *converters, Converter *converter);

#endif
