/* Scoring held-out pairs under a profile that was learned without them. */
#pragma once

#include "learn/parallel_text.h"
#include "profile/profile.h"

/* The rounds of learning: from half of what is not held out, from all of that, and from everything.
 */
enum { ROUND_HALF, ROUND_REST, ROUND_ALL };

/* Both test on the segments of ROUND_ALL, and free the profile. It may be the NULL of a failure. */

/* Fills `words` and `wer`. */
bool trial_measure(const ParallelText *text, Profile *profile, HeldOut *figures, Error *error);
/* Chooses the margin at which errors are invented about as often as they are hidden, and fills all
   the figures. */
bool trial_calibrate(const ParallelText *text, Profile *profile, int32_t *margin, HeldOut *figures,
                     Error *error);
