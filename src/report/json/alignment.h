/* Moved. */
#include "report/json/put.h"
