/* What the ways of joining share. */
#ifndef ORTHOFOLD_JOIN_JOINING_H
#define ORTHOFOLD_JOIN_JOINING_H

#include "corpus/recordings.h"
#include "join/joined.h"

/* A word that is further than this from every reference segment is a stray. */
enum { STRAY_SECONDS = 5 };

typedef struct {
    size_t count;
    uint32_t row; /* of the hypothesis, with the first of them */
    double time;  /* of the first */
} Strays;

typedef struct {
    const Corpus *reference, *hypothesis;
    JoinOptions options;
    Join *join;
    const Listener *listener;
    Error *error;
    Strays strays;
} Joining;

/* Joins recording with recording, by time or as wholes. Leaves `*joined` false, and the join
   untouched, when the two sides have no recording in common. */
bool join_recordings(Joining *joining, bool *joined);

/* Fills `order` and `recording_ends` for segments that are joined already. */
bool order_by_recording(Joining *joining);

/* Warns if the joined texts are the reference's own, and that looks like a slip. */
void warn_of_echo(const Joining *joining);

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

/* Whether words are placed by sclite's rule for CTM. */
bool follows_sclite(const Joining *joining);

/* Refuses a reference recording with more overlap than speech has. */
bool check_overlap(Joining *joining, const Recording *written);

#endif
