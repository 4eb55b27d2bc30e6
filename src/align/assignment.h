/* Tokens of a hypothesis, and the lanes of reference that they are to be shared among. */
#ifndef ORTHOFOLD_ALIGN_ASSIGNMENT_H
#define ORTHOFOLD_ALIGN_ASSIGNMENT_H

#include "base/array.h"

#include <stdint.h>

enum { MAX_LANES = 8 };

#define UNPAIRED UINT32_MAX

/* Places in the reference, from `from` up to `to`. */
typedef struct {
    uint32_t from, to;
} PlaceRange;

/* A range in each lane. */
typedef struct {
    PlaceRange lanes[MAX_LANES];
} TokenReach;

/* A stretch of time that is not scored. A token may be set aside in it while each lane's next
   place is at most `to`, and the lane's places before `from` are then lost. */
typedef struct {
    TokenReach between;
    bool scored; /* its tokens will be insertions after all, so it only settles ties */
} Aside;

typedef struct {
    uint32_t token;
    uint64_t letters; /* a bit for each; like tokens win ties as substitutions */
    uint32_t reach;   /* the number of the TokenReach that holds the places it may be paired with */
    PlaceRange home;  /* the places of the segment that wins ties; may be empty */
    PlaceRange asides; /* the numbers of those that it may be set aside in, at half an error */
    bool spare;        /* it costs nothing when it is unpaired */
    bool glued;        /* it must be in the same segment as the token before */
} HeardToken;

/* The reference is its lanes one after another. A lane is the segments of one speaker, and its
   places are paired in their order. */
typedef struct {
    const uint32_t *reference;
    const uint64_t *letters;      /* for each place, as in HeardToken */
    const uint32_t *segment_ends; /* for each place, the place after its segment's last */
    uint32_t lane_starts[MAX_LANES + 1];
    size_t lane_count;
    const HeardToken *heard;
    size_t heard_count;
    const TokenReach *reaches;
    const Aside *asides;
} AssignmentProblem;

#endif
