#pragma once

#include "profile/profile.h"
