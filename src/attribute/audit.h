/* What each unmapped character costs, where it stands, and what it might be mapped to. */
#ifndef ORTHOFOLD_SCORE_AUDIT_H
#define ORTHOFOLD_SCORE_AUDIT_H

#include "score/scoring.h"

enum { MAX_CONTEXTS = 3 };

typedef struct {
    Span id, text;
    Span reference; /* the folded word that it aligns with; empty if that is unknown */
} Context;

typedef struct {
    uint32_t letter; /* of the reference; 0 for none, and a space where it has one */
    uint64_t count;
} Vote;

typedef struct {
    uint32_t codepoint;
    uint64_t errors; /* word errors that stay if this character alone is not forgiven */
    Context contexts[MAX_CONTEXTS];
    size_t context_count;
    ARRAY(Vote) votes; /* what the reference has in its place, where its neighbours match */
} Finding;

/* The findings on one transcript. Set `profile` and `is_reference`, and zero the rest. */
typedef struct {
    const Profile *profile;
    bool is_reference;
    bool costed; /* `errors` and `votes` were looked for */
    Dictionary index;
    ARRAY(Finding) findings;
    Dictionary characters; /* each distinct one of the segments that lost any */
    Arena arena;
} Audit;

/* Finds the contexts in a transcript on its own, and fills `log` unless that is NULL. */
bool audit_alone(Audit *audit, const Reference *transcript, UnmappedLog *log, Error *error);

/* Finds the contexts, costs and votes of a system that was scored. */
bool audit_system(Audit *audit, const Scoring *scoring, const System *system, Error *error);

/* Adds "errors", "contexts" and "suggestions" to each character of the log in `owner`, and puts the
   costliest first. */
bool audit_to_json(const Audit *audit, JsonBuilder *json, cJSON *owner, Error *error);

void audit_free(Audit *audit);

#endif
