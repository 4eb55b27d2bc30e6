/* The failures that swamp a score: a hypothesis that loops, or is in another script. */
#pragma once

#include "score/scorer.h"

/* A segment has one flag at most; a loop in another script is a loop. */
typedef enum {
    FLAG_NONE,
    FLAG_LOOP,
    FLAG_SCRIPT,
    FLAG_COUNT,
    /* Mostly wrong, and in the reference's script where the profile converts from another. It
       becomes one of the above when the system's own habit is known. */
    FLAG_UNCONVERTED
} Flag;

/* "loop" and "script"; NULL for FLAG_NONE. */
extern const char *const FLAG_NAMES[FLAG_COUNT];

/* The flag of a result that has its counts. */
Flag find_flag(const ProfileInfo *profile, const SegmentResult *result);
