/* Running the examples of tables and profiles. */
#pragma once

#include "profile/profile.h"
#include "table/table.h"

/* Each adds the examples that passed to `*passed`, and fails at the first that does not. */

/* A table's examples run through that table alone, with each rule's first reading. */
bool table_check(const Table *table, size_t *passed, Error *error);
/* Checks the profile's own examples, and those of its tables. */
bool profile_check(const Profile *profile, size_t *passed, Error *error);
