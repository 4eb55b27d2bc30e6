#include "spelling/pairs/weights.h"
