/* Learning a spelling model from text in the reference's script alone. The profile's "learning"
   steps write each word in the hypothesis's script; the way back shows each choice's answer. */
#pragma once

#include "base/buffer.h"
#include "profile/profile.h"

typedef struct Learner Learner;

typedef struct {
    size_t segments, words;           /* of the text */
    size_t used;                      /* words that some reading spells */
    size_t right_before, right_after; /* of those, the ones that each model gets right */
    Span skipped;                     /* a word that was not used, if there is one */
} Learned;

/* Starts from the profile's model. The profile must outlive the learner. NULL on failure. */
Learner *learner_new(const Profile *profile, Error *error);
void learner_free(Learner *learner);

bool learner_add(Learner *learner, Span segment, Error *error);

/* Appends the new model's file. `summary` lasts as long as the learner. */
bool learner_finish(Learner *learner, Span name, Buffer *out, Learned *summary, Error *error);

/* Whether a file is just as learner_finish wrote it. */
bool is_unedited_model(Span content);
