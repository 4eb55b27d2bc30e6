/* Moved. */
#include "report/text/describe.h"
