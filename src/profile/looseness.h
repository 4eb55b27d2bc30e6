/* How much a profile's readings leave open. */
#pragma once

#include "profile/info.h"

/* In how many ways a letter and the place after it can be read: the geometric mean over the letters
   that the tables rewrite, each where it has most readings. 1 when there is no choice. */
double profile_looseness(const Profile *profile);
