/* The audits of a scoring. */
#ifndef ORTHOFOLD_SCORE_AUDITS_H
#define ORTHOFOLD_SCORE_AUDITS_H

#include "attribute/audit.h"
#include "score/scoring.h"

/* Zero is empty. */
typedef struct {
    Audit reference; /* its `profile` is NULL when the reference is not audited */
    ARRAY(Audit) systems;
} Audits;

bool audit_reference(Audits *audits, const Profile *profile, const Reference *reference,
                     Error *error);
/* Adds a transcript that goes through the hypothesis's stages with no reference to be scored
   against, and fills its `unmapped`. */
bool audit_lone_hypothesis(Audits *audits, const Profile *profile, const char *name,
                           Reference *transcript, Error *error);
/* Adds each system of a scoring that has run. */
bool audit_systems(Audits *audits, const Scoring *scoring, Error *error);

void audits_free(Audits *audits);

#endif
