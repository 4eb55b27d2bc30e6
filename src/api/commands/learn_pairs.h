/* The command `learn` with --pairs. */
#pragma once

#include "api/call.h"

bool check_pairs_usage(Call *call);
/* `name` is the new profile's. */
bool learn_from_pairs(Call *call, Span name);
