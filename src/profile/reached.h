/* Rules of a user's table that text never reaches, because earlier steps or passes have changed it.
 */
#pragma once

#include "base/error.h"
#include "profile/info.h"

/* Refuses one that is reached on neither side, unless its text comes out as it says all the same.
 */
bool check_rules_reached(const Profile *profile, Error *error);
