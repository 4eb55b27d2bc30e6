/* What each unmapped character costs, where it stands, and what it might be mapped to. */
#pragma once

#include "attribute/attribution.h"
#include "reference/reference.h"

enum { MAX_CONTEXTS = 3 };

typedef struct {
    Span id, text;
    Span reference; /* the folded word that it aligns with; empty if that is unknown */
} Context;

typedef struct {
    uint32_t letter; /* of the reference; 0 for none, and a space where it has one */
    uint64_t count;
} Vote;

typedef enum {
    GROUNDS_REFERENCE,
    GROUNDS_DECOMPOSITION,
    GROUNDS_NAME,
    GROUNDS_CONFUSABLE,
    GROUNDS_CATEGORY
} Grounds;

typedef struct {
    const char *text; /* "" deletes the character, and " " makes it a separator */
    Grounds grounds;
    const char *like;   /* the character whose mapping it borrows, or NULL */
    uint64_t count, of; /* under GROUNDS_REFERENCE: its votes, and all votes */
} Suggestion;

typedef struct {
    uint32_t codepoint;
    uint64_t errors; /* word errors that stay if this character alone is not forgiven */
    Context contexts[MAX_CONTEXTS];
    size_t context_count;
    ARRAY(Vote) votes; /* what the reference has in its place, where its neighbours match */
    /* Set by audit_finish. */
    UnmappedEntry entry;
    ARRAY(Suggestion) suggestions; /* the best first */
} Finding;

/* The findings on one transcript. Set the first three, and zero the rest. */
typedef struct {
    const Profile *profile;
    const char *name;
    bool is_reference;
    bool costed; /* `errors` and `votes` were looked for */
    ARRAY(Finding) findings;
    const UnmappedLog *log; /* set by audit_finish */

    KeyIndex index;
    Dictionary characters; /* each distinct one of the segments that lost any */
    LostCoster coster;
    Aligner *aligner;
    Codepoints reference_letters, hypothesis_letters;
    Path path;
    Arena arena;
} Audit;

/* NULL for the reference's side. */
static inline const char *const *audit_stage_names(const Audit *audit) {
    return audit->is_reference ? NULL : profile_info(audit->profile)->stage_names;
}

/* Converts a text with the steps of the audit's side. */
bool audit_convert(const Audit *audit, Converter *converter, Span text, Span *converted,
                   LostList *lost, Error *error);

/* Finds the contexts in a transcript on its own, and fills `log` unless that is NULL. */
bool audit_alone(Audit *audit, const Reference *transcript, UnmappedLog *log, Error *error);

/* A scored segment that lost some characters, on either side. */
typedef struct {
    Span id, text;
    LostList lost;
    const AttributionInput *input; /* NULL when there is no attribution */
    Shares shares;
} AuditedSegment;

/* Adds its contexts, costs and votes, and to `reference` the costs of what that lost. False, or
   NULL, when memory runs out. */
bool audit_add_segment(Audit *audit, Audit *reference, const AuditedSegment *segment);
/* Adds an empty finding if there is none. */
Finding *audit_finding(Audit *audit, uint32_t codepoint);

/* Gives the audit a finding for each entry of `log`, with its suggestions, and puts the costliest
   first. The log must outlive the audit, to which nothing may be added afterwards. */
bool audit_finish(Audit *audit, const UnmappedLog *log, Error *error);

void audit_free(Audit *audit);
