/* Letting the converted words settle their places in a recording. */
#pragma once

#include "join/wording.h"

/* Gives each word its last segment and gap, and may put the words in another order. False when
   memory runs out. */
bool settle_words(Placement *placement, const Wording *wording);
