/* Telling the user that a reference seems to have markup which nothing removes. */
#ifndef ORTHOFOLD_REFERENCE_MARKUP_WARNING_H
#define ORTHOFOLD_REFERENCE_MARKUP_WARNING_H

#include "reference/reference.h"

/* The reference has been folded under `profile`. The warning counts the signs, and says how many
   words the shipped conventions would leave. */
bool warn_of_unread_markup(const Reference *reference, const Profile *profile,
                           const Listener *listener, Error *error);

#endif
