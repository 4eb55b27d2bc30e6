/* The times of ELAN's annotations. */
#pragma once

#include "read/formats/eaf/document.h"

/* Sets every annotation's start and end, in the file's unit, or to NaN. */
bool eaf_resolve_times(Eaf *eaf);
