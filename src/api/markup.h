#pragma once
#include "api/input.h"
