/* The conventions that a call's options and profile ask for, and what is left in doubt by them. */
#pragma once

#include "api/call.h"
#include "reference/reference.h"

/* Sets `*conventions` to those that --markup names, or else the profile, or else to the common
   ones; with those of --drop-tags added. It is NULL when there are none. The caller frees them,
   also after a failure. The profile may be not yet open. */
bool call_open_conventions(Call *call, Conventions **conventions);

/* Gives the reference its conventions, and takes its markup out. A frozen reference keeps its own
   unless an option names others. */
bool reference_apply_conventions(Call *call, Reference *reference);

/* Asks about brackets that may hold speech: { a / b } outside --nist, and [overlaps]. */
bool reference_check_brackets(Call *call, const Reference *reference);
