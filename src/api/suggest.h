/* `audit --suggest`: a profile and its tables, written for the user to review. */
#ifndef ORTHOFOLD_API_SUGGEST_H
#define ORTHOFOLD_API_SUGGEST_H

#include "api/call.h"
#include "profile/profile.h"

/* Writes the suggestions in the call's result, and adds "suggested" to it. `frozen` is the folder
   that the profile may have come from, or NULL. */
bool write_suggestions(Call *call, const Profile *profile, const char *frozen, Document *document);

#endif
