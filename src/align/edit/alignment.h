/* Moved. */
#pragma once

#include "align/edit/align.h"
