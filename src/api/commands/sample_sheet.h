/* Moved. */
#include "api/sample_sheet.h"
