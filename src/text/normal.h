#pragma once

#include "text/characters.h"
