#pragma once

#include "text/unicode.h"
