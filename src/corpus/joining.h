/* What the ways of joining share. */
#ifndef ORTHOFOLD_CORPUS_JOINING_H
#define ORTHOFOLD_CORPUS_JOINING_H

#include "corpus/join.h"
#include "corpus/recordings.h"

typedef struct {
    const Corpus *reference, *hypothesis;
    JoinOptions options;
    Join *join;
    const Listener *listener;
    Error *error;
} Joining;

/* Joins recording with recording, by time or as wholes. Leaves `*joined` false, and the join
   untouched, when the two sides have no recording in common. */
bool join_recordings(Joining *joining, bool *joined);

/* Fills `order` and `recording_ends` for segments that are joined already. */
bool order_by_recording(Joining *joining);

/* A word of the hypothesis and the place, among the rows of a reference recording, that it goes
   to. */
typedef struct {
    Span word;
    uint32_t place;
} PlacedWord;

typedef ARRAY(PlacedWord) PlacedWords;

/* Appends every word of `spoken`, in order, placed by time among the segments of `written`. */
bool place_words(Joining *joining, const Recording *written, const Recording *spoken,
                 PlacedWords *words);

/* Refuses a reference recording with more overlap than speech has. */
bool check_overlap(Joining *joining, const Recording *written);

#endif
