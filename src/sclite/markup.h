/* Moved. */
#pragma once

#include "sclite/sclite.h"
