/* Learning a profile from the same speech in two writings. */
#pragma once

#include "learn/draft.h"
#include "profile/convert.h"
#include "text/unicode.h"

/* Must not move once it is started. */
typedef struct {
    ParallelText text;
    Draft draft;
    double half_wer; /* of the held-out text after learning from half of the rest; NaN if unknown */
    Loader loader;
    Model *origin; /* the draft's, if the base does not hold it */
    Profile *preparing;
    Converter *converter;
    ScriptTally references, hypotheses;
} Lesson;

/* `base` may be NULL. It and `name` must outlive the lesson, which the caller frees, also after a
   failure. */
bool lesson_start(Lesson *lesson, const char *name, const Profile *base, Error *error);
/* Copies a segment. */
bool lesson_add(Lesson *lesson, Span id, Span reference, Span hypothesis, Error *error);
/* Converts both sides to the letters that are to be aligned, once all segments are added. */
bool lesson_prepare(Lesson *lesson, Error *error);
/* Gives each segment its fate, and fills the draft. An error names no file. */
bool lesson_learn(Lesson *lesson, const Listener *listener, Error *error);
void lesson_free(Lesson *lesson);
