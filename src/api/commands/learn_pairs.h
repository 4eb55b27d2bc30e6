/* The command `learn` with --pairs. */
#ifndef ORTHOFOLD_API_COMMANDS_LEARN_PAIRS_H
#define ORTHOFOLD_API_COMMANDS_LEARN_PAIRS_H

#include "api/call.h"

bool check_pairs_usage(Call *call);
/* `name` is the new profile's. */
bool learn_from_pairs(Call *call, Span name);

#endif
