/* The ids that reading checks and makes up. */
#pragma once

#include "read/source.h"

/* Makes up the ids that one file does not give, and refuses those that it gives badly. */
bool complete_ids(Source *source);

/* Makes every id of the whole corpus unique, as --duplicates says. */
bool settle_duplicates(Source *source);
