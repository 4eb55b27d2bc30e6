/* The ways in which a word with digits can be said, from the profile's table of numbers. */
#pragma once

#include "base/dictionary.h"
#include "profile/profile.h"

/* Of each wording, by the readings of the table's rules. */
enum { MOST_SPOKEN_VARIANTS = 256 };

/* Adds each way to `forms`, in the hypothesis's writing. The profile must have `says_numbers`.
   False when memory runs out. */
bool profile_spoken_forms(const Profile *profile, Span word, Dictionary *forms);
