/* Learning a profile from the same speech in two writings. */
#pragma once

#include "learn/pairs/draft.h"
#include "text/unicode.h"

/* Must not move once it is started. */
typedef struct {
    ParallelText text;
    Draft draft;
    double half_wer; /* of the held-out text after learning from half of the rest; NaN if unknown */
    Loader loader;
    Model *origin;      /* the draft's, if the base does not hold it */
    Profile *preparing; /* see draft_preparing */
    Converter *converter;
    ScriptTally references, hypotheses;
} PairLearner;

/* `base` may be NULL. It and `name` must outlive the learner, which the caller frees, also after a
   failure. */
bool pair_learner_start(PairLearner *learner, const char *name, const Profile *base, Error *error);
/* Copies a segment. */
bool pair_learner_add(PairLearner *learner, Span id, Span reference, Span hypothesis, Error *error);
/* Converts both sides to the letters that are to be aligned, once all segments are added. */
bool pair_learner_prepare(PairLearner *learner, Error *error);
/* Gives each segment its status, and fills the draft. An error names no file. */
bool pair_learner_run(PairLearner *learner, const Listener *listener, Error *error);
void pair_learner_free(PairLearner *learner);
