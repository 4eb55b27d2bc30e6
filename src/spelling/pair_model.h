#include "spelling/pairs/pair_model.h"
