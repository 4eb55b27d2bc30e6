/* Learning a context model from text in the reference's script alone. The profile's "learning"
   steps write each word in the hypothesis's script, and the way back shows the right reading of
   each choice. */
#pragma once

#include "base/buffer.h"
#include "profile/profile.h"

typedef struct ContextLearner ContextLearner;

typedef struct {
    size_t segments, words;           /* of the text */
    size_t used;                      /* words that some reading spells */
    size_t right_before, right_after; /* of those, the ones that each model gets right */
    Span skipped;                     /* a word that was not used, if there is one */
} Learned;

/* Starts from the profile's model. The profile must outlive the learner. NULL on failure. */
ContextLearner *context_learner_new(const Profile *profile, Error *error);
void context_learner_free(ContextLearner *learner);

bool context_learner_add(ContextLearner *learner, Span segment, Error *error);

/* Appends the new model's file. `summary` lasts as long as the learner. */
bool context_learner_finish(ContextLearner *learner, Span name, Buffer *out, Learned *summary,
                            Error *error);

/* Whether a file is just as context_learner_finish wrote it. */
bool is_unedited_model(Span content);
