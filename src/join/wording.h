/* What a join needs to know of a recording's words, which only a profile can tell. */
#pragma once

#include "join/placement.h"
#include "text/tokens.h"

/* Both sides of a recording after conversion. The segments' `words` count them. */
typedef struct {
    const Tokens *tokens;        /* of the kept segments, in their order, and of the hypothesis */
    const uint32_t *heard_words; /* for each token of the hypothesis, its word; ascending */
    const Span *hashes;          /* by row: those of the words of a segment that is left out */
    char (*hash)(Span word);
    bool sclite_costs;
    bool partial; /* the hypothesis may cover only some of the segments */
} Wording;
