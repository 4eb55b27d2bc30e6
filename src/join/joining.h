/* What the ways of joining share. */
#ifndef ORTHOFOLD_JOIN_JOINING_H
#define ORTHOFOLD_JOIN_JOINING_H

#include "corpus/recordings.h"
#include "join/joined.h"

/* A word that is further than this from every reference segment is a stray. */
enum { STRAY_SECONDS = 5 };

typedef struct {
    size_t count, of; /* and all the words that were placed by time */
    uint32_t row;     /* of the hypothesis, with the first of them */
    double time;      /* of the first */
} Strays;

typedef struct {
    const Corpus *reference, *hypothesis;
    JoinOptions options;
    Join *join;
    const Listener *listener;
    Error *error;
    Strays strays;
    size_t guessed_gap_words; /* those that --by-recording left out on a guess at their time */
} Joining;

/* recordings.c */

/* Joins recording with recording, by time or as wholes. Leaves `*joined` false, and the join
   untouched, when the two sides have no recording in common. */
bool join_recordings(Joining *joining, bool *joined);

/* whole.c */

/* Lists as unsettled wholes the recordings of segments that are joined already. `written` may be
   NULL, and is then found. */
bool list_wholes(Joining *joining, const Recordings *written);

/* audio.c */

/* For each hypothesis segment, sets the reference's row that names the same audio, or NOT_FOUND.
   `*found` is the number of them that have one. */
bool find_rows_by_audio(Joining *joining, uint32_t *rows, size_t *found);

/* place.c */

/* Fills an empty placement with the segments of `written`, and every word of `spoken` where the
   clock puts it. */
bool place_words(Joining *joining, const Recording *written, const Recording *spoken,
                 Placement *placement);

/* Whether words are placed by sclite's rule for CTM. */
bool follows_sclite(const Joining *joining);

/* sclite takes the segments of an STM in their own order. */
static inline bool breaks_ties_by_speaker(const Joining *joining) {
    return joining->options.by_recording && !follows_sclite(joining);
}

TimeJoin time_join_of(const Joining *joining);

/* Refuses a reference recording with more overlap than speech has. */
bool check_overlap(Joining *joining, const Recording *written);

/* unscored.c */

/* Marks the stretches that a partial transcript's words do not cover. False when memory runs out.
 */
bool mark_absent(Placement *placement);

/* Says of each word whether it is in a gap, floats, or has a claimant. */
void mark_unscored_words(Placement *placement, TimeJoin rule);

/* The time between the first start and the last end on either side that no stretch covers. */
double gap_seconds(const Placement *placement);

/* doubts.c */

/* Ids that are only each file's own numbering show in times that have nothing in common, or in
   durations. `rows` is NULL when the two sides are in the same order. */
void warn_of_other_times(const Joining *joining, const uint32_t *rows);

/* Warns of ids that do not match, of strays, of guessed gaps, and of times that start again. */
void warn_of_doubts(const Joining *joining, const Recordings *written, const Recordings *spoken);
void warn_of_restart(const Joining *joining, const Corpus *corpus, const Recordings *recordings);

/* Refuses or warns where a recording is on both sides, and each has a channel that the other
   lacks. */
bool check_channels(const Joining *joining, const Recordings *written, const Recordings *spoken,
                    size_t pairs);

/* echo.c */

/* Warns if the joined texts are the reference's own, and that looks like a slip. */
void warn_of_echo(const Joining *joining);

/* own_references.c */

/* The column that is named as references are, or `or_text` as any text is; or NULL. */
const Column *column_of_references(const Corpus *corpus, bool or_text);

/* Warns if the hypothesis has a column of references that are not those it was joined with. `rows`
   has the reference's row for each of its segments, or is NULL when they are in the same order. */
bool warn_of_own_references(const Joining *joining, const uint32_t *rows);

#endif
