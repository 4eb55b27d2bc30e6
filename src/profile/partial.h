/* Folding the reference only as far as a stage folds the hypothesis. */
#ifndef ORTHOFOLD_PROFILE_PARTIAL_H
#define ORTHOFOLD_PROFILE_PARTIAL_H

#include "base/buffer.h"
#include "profile/profile.h"

/* Replaces the content of `out` with the text after the longest start of the reference's steps
   that the first `stage_count` stages also take, in the same order. With no stage that is the text
   in NFC. */
bool convert_reference_partly(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                              Error *error);

#endif
