/* The times of ELAN's annotations. */
#ifndef ORTHOFOLD_READ_FORMATS_EAF_TIMES_H
#define ORTHOFOLD_READ_FORMATS_EAF_TIMES_H

#include "read/formats/eaf/document.h"

/* Sets every annotation's start and end, in the file's unit, or to NaN. */
bool eaf_resolve_times(Eaf *eaf);

#endif
