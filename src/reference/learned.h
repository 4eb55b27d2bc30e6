/* Leaving out the text that a profile was learned from, on which it scores far too well. */
#pragma once

#include "reference/reference.h"

/* The reference must be folded. Marks such segments LEFT_OUT_LEARNED and indexes the others, which
   must then be folded again if they are fewer. Refuses if that leaves no word, or would change a
   reference that is `frozen`. */
bool reference_leave_out_learned(Reference *reference, const Profile *profile, Error *error);
