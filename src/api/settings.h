/* See api/options.h. */
#pragma once

#include "api/options.h"
