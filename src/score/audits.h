/* The audits of a scoring. */
#pragma once

#include "attribute/audit.h"
#include "score/scoring.h"

/* Zero is empty. */
typedef struct {
    Audit reference; /* its `profile` is NULL when the reference is not audited */
    ARRAY(Audit) systems;
} Audits;

/* Adds a transcript that goes through the hypothesis's stages with no reference to be scored
   against, and fills its `unmapped`. */
bool audit_lone_hypothesis(Audits *audits, const Profile *profile, const char *name,
                           Reference *transcript, Error *error);
/* Audits the reference, and each system if the scoring has run. The cost of what the reference lost
   is the sum over the systems. */
bool audit_scoring(Audits *audits, const Profile *profile, const Scoring *scoring, Error *error);

void audits_free(Audits *audits);
