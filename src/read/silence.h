/* Moved. */
#pragma once

#include "read/labels/labels.h"
