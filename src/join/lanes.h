/* A recording's reference, laid out for the search: a lane for each speaker who is talking. */
#ifndef ORTHOFOLD_JOIN_LANES_H
#define ORTHOFOLD_JOIN_LANES_H

#include "align/assignment.h"
#include "base/sequence.h"
#include "join/placement.h"

/* Both sides of a recording after conversion, as numbers. */
typedef struct {
    Sequence reference;           /* the tokens of the scored stretches, in their order */
    const uint32_t *stretch_ends; /* for each stretch, where its tokens end */
    Sequence heard;
    const uint32_t *heard_words;               /* for each token, its word; in ascending order */
    const Span *reference_texts, *heard_texts; /* of each token */
} Wording;

/* A scored stretch in its lane. */
typedef struct {
    uint32_t stretch, lane;
    PlaceRange places;
    double latest_end; /* of its lane's stretches up to it */
} Turn;

typedef struct {
    double start, end;
    double latest_end; /* of the asides up to this one */
    uint32_t stretch;  /* NOT_FOUND for a gap */
} AsideTime;

/* Zero is empty. */
typedef struct {
    size_t count;
    bool crowded;
    Turn *turns;                         /* lane by lane, and then by their starts */
    uint32_t turn_starts[MAX_LANES + 1]; /* each lane's first */
    uint32_t place_starts[MAX_LANES + 1];
    uint32_t *turn_of; /* for each stretch; NOT_FOUND when it is not scored */
    /* For each place: its token, the end of its segment, its stretch, and a guess at its time. */
    uint32_t *tokens, *segment_ends, *stretches;
    double *times;
    uint64_t *letters; /* for each place, as letters_of gives them */
    ARRAY(Aside) asides;
    ARRAY(AsideTime) aside_times; /* by their starts */
} SpeakerLanes;

/* A bit for each letter of a token, by its hash. */
uint64_t letters_of(Span token);

/* False when memory runs out. */
bool lanes_lay_out(SpeakerLanes *lanes, const Placement *placement, const Wording *wording);
void lanes_free(SpeakerLanes *lanes);

/* The turns of a lane that come within reach of a span. */
PlaceRange lane_turns_near(const SpeakerLanes *lanes, const Placement *placement, size_t lane,
                           double start, double end);

/* The first place of a lane's turn, or the lane's end for the turn after its last. */
static inline uint32_t lane_place_of(const SpeakerLanes *lanes, size_t lane, uint32_t turn) {
    return turn < lanes->turn_starts[lane + 1] ? lanes->turns[turn].places.from
                                               : lanes->place_starts[lane + 1];
}

/* The first place of a lane whose time is not before `time`. */
uint32_t lane_place_at(const SpeakerLanes *lanes, size_t lane, double time);

/* The numbers of the asides that lie in a span, or well into it. */
PlaceRange lanes_asides_in(const SpeakerLanes *lanes, double start, double end);

#endif
