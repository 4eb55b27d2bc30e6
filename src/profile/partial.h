/* Folding the reference only as far as a stage folds the hypothesis. */
#pragma once

#include "base/buffer.h"
#include "profile/profile.h"

/* Replaces the content of `out` with the text after the longest start of the reference's steps
   that the first `stage_count` stages also take, in the same order. With no stage that is the text
   in NFC. */
bool convert_reference_partly(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                              Error *error);

/* Replaces `out` with what a side's steps make of the letters themselves, without the vowels that
   rules or the model would put between them. It is empty if a step does not map them. */
bool convert_letters(const Profile *profile, bool as_reference, Span letters, Buffer *out,
                     Error *error);
