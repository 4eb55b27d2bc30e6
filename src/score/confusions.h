/* Which words and characters were mistaken for which, in the headline's alignments. */
#pragma once

#include "score/scorer.h"
#include "score/tally.h"

typedef struct Confusions Confusions;

/* Each is NULL, or false, when memory runs out. */
Confusions *confusions_new(size_t systems, size_t threads);
/* Counts the errors of a result that has its words and characters. */
bool confusions_add(Confusions *confusions, size_t worker, size_t system, size_t segment,
                    const SegmentResult *result);
/* Brings the threads' counts together. Nothing may be added afterwards. */
bool confusions_finish(Confusions *confusions);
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
