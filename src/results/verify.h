/* Whether a results folder holds what it says: every file by its hash, and every figure and CSV
   table by making it again. The pages for people have only their hashes checked. */
#pragma once

#include "results/differences.h"

/* `settings` are those that the manifest records, and `version` is the program's. The error lists
   what differs. */
bool verify_results(const StoredResults *stored, const Settings *settings, const char *version,
                    const Listener *listener, Error *error);

/* Which of the folder's figures are only checked against its other figures. */
EarlierRules earlier_rules(const StoredResults *stored);
