/* The ways in which words can be counted as NIST's sclite counts them. */
#pragma once

#include <stdbool.h>

/* Zero is none of them. */
typedef struct {
    bool costs;          /* words only; characters are always aligned at unit costs */
    bool nist;           /* ASCII case folding and choices in braces; implies `costs` */
    bool optional_words; /* sclite -D */
    bool fragments;      /* sclite -F */
} ScliteRules;

/* Whether words are aligned in any way but jiwer's. */
static inline bool follows_sclite_rules(ScliteRules rules) {
    return rules.costs || rules.nist || rules.optional_words || rules.fragments;
}
