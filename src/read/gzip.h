/* The former home of part of source.h. */
#include "read/source.h"
