/* Grouping segments by recording, and pairing the recordings of two corpora. */
#pragma once

#include "base/dictionary.h"
#include "corpus/corpus.h"

/* One channel of one recording. */
typedef struct {
    Span name, channel;
    Span audio;     /* the file of its first segment, where a column names that */
    uint32_t *rows; /* in time order if all have a start, and otherwise in the corpus's order */
    size_t count;
    bool timed;          /* all have a start */
    uint32_t restart;    /* the first row at which its times start again, or NOT_FOUND */
    size_t words_behind; /* if they do, the words in time that earlier rows have passed */
    uint32_t partner;    /* its index on the other side, or NOT_FOUND */
} Recording;

/* In order of first appearance. Zero is empty. */
typedef struct {
    ARRAY(Recording) list;
    uint32_t *rows;
} Recordings;

typedef struct {
    bool by_id; /* each segment is a recording, named by its id */
    bool channels;
    bool ignore_case;
    bool as_wholes;       /* a recording whose times start again keeps the corpus's order */
    bool ties_by_speaker; /* orders segments that start together by speaker before row */
} GroupingRule;

/* Without a recording column, all segments are of one recording that has no name. */
bool recordings_group(const Corpus *corpus, GroupingRule grouping, Recordings *recordings,
                      Error *error);

/* Pairs by name, then by name less folders and audio extension, then likewise by the audio
   file, and then, if `lone_names_pair`, the only name of one side with the only name of the other.
   Sets `*pairs` to their number. */
bool recordings_pair(Recordings *a, Recordings *b, bool ignore_case, bool lone_names_pair,
                     size_t *pairs, Error *error);

void recordings_free(Recordings *recordings);

/* The name without a final ".wav", ".mp3" or the like. */
Span without_media_extension(Span name);

/* The last `depth` parts of a path, without a media extension. */
Span short_name(Span name, size_t depth);
