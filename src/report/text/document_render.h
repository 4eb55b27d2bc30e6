/* Moved. */
#include "report/text/document.h"
