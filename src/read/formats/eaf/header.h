/* The former path of eaf.h. */
#include "read/formats/eaf.h"
