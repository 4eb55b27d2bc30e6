/* Which words and characters were mistaken for which, in the headline's alignments. */
#ifndef ORTHOFOLD_REPORT_CONFUSIONS_H
#define ORTHOFOLD_REPORT_CONFUSIONS_H

#include "report/csv/csv.h"
#include "score/scoring.h"

typedef struct Confusions Confusions;

/* NULL on failure. */
Confusions *confusions_count(const Scoring *scoring, Error *error);
void confusions_free(Confusions *confusions);

typedef struct {
    Edit edit;
    Span reference, hypothesis; /* one is empty for a deletion or an insertion */
    uint64_t count;
    size_t first_segment;
} Confusion;

typedef struct {
    const Confusion *items; /* the commonest first */
    size_t count;
} ConfusionList;

/* One system's confusions of words, or of characters. */
ConfusionList confusions_of(const Confusions *confusions, size_t system, bool of_chars);

/* The whole of confusions.csv. */
bool confusions_write(const Scoring *scoring, const Confusions *confusions, Csv *csv, Error *error);

#endif
