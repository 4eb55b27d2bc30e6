/* Moved. */
#pragma once

#include "reference/reference.h"
