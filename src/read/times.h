/* Reading times as people write them. */
#ifndef ORTHOFOLD_READ_TIMES_H
#define ORTHOFOLD_READ_TIMES_H

#include "base/span.h"

/* Reads "12.5", "12,5", "1e-3", "01:02.5" or "00:01:02,500". The unit is that of a bare number,
   and seconds where there is a colon. */
bool parse_time(Span text, double *time);

/* Whether parse_time refuses the text only because a minute or an hour has no such part. */
bool is_impossible_clock(Span text);

#endif
