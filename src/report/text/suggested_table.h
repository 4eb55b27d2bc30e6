/* An audit's suggestions as a table to review. */
#pragma once

#include "score/audits.h"

/* Appends the rules of a fallback table for one side. Returns how many characters it names. */
size_t add_suggested_rules(const Audits *audits, bool for_reference, Buffer *out);
