/* Preparing a profile whose model was learned from pairs. */
#pragma once

#include "profile/steps.h"

/* Ties the profile's pair model to its letter table, the first of its steps that has counts. */
bool profile_bind_pairs(Profile *profile, Error *error);
