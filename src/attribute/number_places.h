/* Where a text has numbers as they are written: with their points, signs and endings. */
#pragma once

#include "text/characters.h"

enum { MOST_NUMBER_ENDS = 4 };

/* Places among the text's characters. A sign or a short word beside a number may belong to it or
   not, so it has several ends. */
typedef struct {
    size_t sign;  /* a sign such as $ before it, or else `first` */
    size_t first; /* of the word that has the digits */
    size_t ends[MOST_NUMBER_ENDS];
    size_t end_count;
} NumberPlace;

/* Finds the first word with digits from `at`. Only `as_written` does it reach past that word, and
   then its first end is past every sign that stands between two digits. */
bool find_number(CharacterSpan text, size_t at, bool as_written, NumberPlace *place);
