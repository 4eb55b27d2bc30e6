/* From a call's first argument and options to a folded reference and its profile. */
#pragma once

#include "api/call.h"
#include "reference/reference.h"

/* Reads the reference, frozen or not, opens the profile and selects the segments. With `to_score`,
   it is settled too, and options that would change a frozen reference are refused; without, they
   make a new one from its source. The caller frees the reference, also after a failure. */
bool reference_read(Call *call, bool to_score, Reference *reference);

/* Folds what reference_read gave, and leaves out the text that the profile was learned from. A
   frozen reference that is to be scored stays as it is; under another profile it is folded only to
   see that the hash is the same. Any other is hashed only `with_hash`; `settled` tells whether it
   has its hash. */
bool reference_settle(Call *call, bool with_forms, bool with_hash, Reference *reference);

/* Appends "N unmapped characters" and a line for each, with the command that shows more. */
void describe_reference_losses(const Call *call, const Reference *reference, Buffer *out);
