/* Finding a run of text that is said again and again. */
#pragma once

#include "base/span.h"

/* A run is copies of one unit, end to end; the last may be cut short. Its surplus is all that
   follows the first copy. */
typedef struct {
    size_t copies;  /* at least 2; the last may lack one byte, as a phrase's space */
    size_t surplus; /* in characters; at least 8 */
    size_t spaces;  /* in the surplus, which tells its words */
} RunRule;

enum { LONGEST_REPEATED_UNIT = 1024 }; /* bytes */

/* The largest surplus, in characters, of a run that reaches every figure of `rule` and whose unit
   has a letter or digit. 0 when there is none. */
size_t largest_surplus(Span text, RunRule rule);
