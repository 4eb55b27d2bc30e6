/* The JSON that a recogniser or a service writes for one recording. */
#ifndef ORTHOFOLD_READ_FORMATS_JSON_RESULT_H
#define ORTHOFOLD_READ_FORMATS_JSON_RESULT_H

#include "read/source.h"

/* Reads the file if it is such a result, and sets `*read`. Otherwise it changes nothing. */
bool read_result(Source *source, bool *read);

#endif
