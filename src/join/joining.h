/* What the ways of joining share. */
#pragma once

#include "corpus/recordings.h"
#include "join/joined.h"

typedef struct {
    const Corpus *reference, *hypothesis;
    JoinOptions options;
    Join *join;
    const Listener *listener;
    Error *error;
    bool restarts; /* a side's times were found to start again */
} Joining;

/* Whether the user is to be asked when the join looks wrong. */
static inline bool may_ask(const Joining *joining) {
    return joining->options.text_option && joining->options.method == JOIN_UNSAID;
}

/* Under --nist, sclite's own rules place the words of a CTM. */
static inline bool places_as_sclite(const Joining *joining) {
    return joining->options.nist && corpus_has_format(joining->hypothesis, "ctm");
}

static inline TimeJoin time_join_of(const Joining *joining) {
    JoinOptions options = joining->options;
    if (options.nist && !options.by_recording) {
        return places_as_sclite(joining) ? TIME_JOIN_SCLITE : TIME_JOIN_MIDPOINT;
    }
    return options.time_join && !options.by_recording ? options.time_join : TIME_JOIN_TEXT;
}

/* In what follows, `rows` has the reference's row for each segment of the hypothesis, or
   NOT_FOUND. */

/* recordings.c */

/* Joins recording with recording, by time or as wholes. Leaves `*joined` false, and the join
   untouched, when the two sides have no recording in common. */
bool join_recordings(Joining *joining, bool *joined);

/* For --by-recording after a join by id or line: lists each recording, to be aligned as a whole. */
bool list_whole_recordings(Joining *joining);

/* audio.c */

/* Sets `rows` by the audio that the segments name. `*found` is the number that have a row. */
bool find_rows_by_audio(Joining *joining, uint32_t *rows, size_t *found);

/* Whether both name their audio, and not the same. */
bool names_other_audio(const Joining *joining, size_t row, size_t segment);

/* time_checks.c */

/* Whether the hypothesis's ids end in a count of its rows. */
bool ids_count_rows(const Corpus *hypothesis);

/* Whether both sides cut the same time in other places, and only number their segments. */
bool is_cut_otherwise(const Joining *joining, const uint32_t *rows);

/* Raises an ambiguity where segments of one id are at other times. */
void note_ambiguous_other_times(const Joining *joining, const uint32_t *rows);

/* Raises an ambiguity where a side's times start again. */
void note_ambiguous_restart(Joining *joining, const Corpus *corpus, const Recordings *recordings);

/* Refuses a recording that is on both sides, where each has a channel that the other lacks. */
bool check_channels(const Joining *joining, const Recordings *written, const Recordings *spoken,
                    size_t pairs);

/* row_checks.c */

/* Refuses a join by id or line that the other columns contradict. */
bool check_rows(const Joining *joining, const uint32_t *rows);

/* Refuses joined texts that are a copy of the reference's, if another column may be the output. */
bool check_not_reference(const Joining *joining);
