/* Showing people what each step did to a text. */
#pragma once

#include "base/buffer.h"
#include "profile/profile.h"

/* Appends indented lines for the first `stage_count` stages, or for the reference's steps when
   that is 0. */
bool profile_trace(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                   Error *error);
