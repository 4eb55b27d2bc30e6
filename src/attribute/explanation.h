/* Forwards until its users have moved. */
#include "attribute/attribution.h"
