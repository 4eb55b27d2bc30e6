/* Forwards until its users have moved. */
#include "attribute/audit.h"
