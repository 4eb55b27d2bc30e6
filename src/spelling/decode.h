#include "spelling/pairs/decode.h"
