/* The JSON that a recogniser or a service writes for one recording: its result. */
#pragma once

#include "read/json_scan.h"

/* Reads the file if it is such a result, and sets `*read`. Otherwise it changes nothing. */
bool read_result(Source *source, bool *read);

/* A segment, or an entry of its "words". Either may be a fragment: part of a word, or several. */
typedef struct {
    Span text, speaker;
    double start, end; /* NaN where unknown */
    bool in_seconds;   /* otherwise the unit is not stated */
    bool is_punctuation;
    size_t first_word, word_count; /* of a segment */
    size_t line;
} TimedText;

typedef ARRAY(TimedText) TimedTexts;

/* Joins the fragments' texts in `*joined`, and gives each fragment the words that start in it.
   Where `text`, the result's own, has the same letters, it says where words end. Otherwise each
   fragment starts a word, unless it is punctuation, or has no space before it where other fragments
   do: that tells among single words, and if `may_cut_words` among longer fragments too. */
bool join_fragments(Source *source, TimedText *fragments, size_t count, Span text,
                    bool may_cut_words, Span *joined);

/* Adds the segments to the corpus, in seconds and with the times of their words. */
bool add_timed_texts(Source *source, const TimedTexts *segments, const TimedTexts *words);
