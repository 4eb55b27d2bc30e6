/* The JSON that a recogniser or a service writes for one recording. */
#pragma once

#include "read/source.h"

/* Reads the file if it is such a result, and sets `*read`. Otherwise it changes nothing. */
bool read_result(Source *source, bool *read);
