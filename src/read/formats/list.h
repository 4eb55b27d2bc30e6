/* The former home of part of readers.h. */
#include "read/formats/readers.h"
