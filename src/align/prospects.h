/* What each lane of an assignment could still gain if it had the hypothesis to itself. */
#ifndef ORTHOFOLD_ALIGN_PROSPECTS_H
#define ORTHOFOLD_ALIGN_PROSPECTS_H

#include "align/assignment.h"

/* Gains are errors saved, against deleting every place and inserting every token. */
enum { GAIN_OF_ERROR = 6, GAIN_OF_SUBSTITUTION = GAIN_OF_ERROR, GAIN_OF_HIT = 2 * GAIN_OF_ERROR };

/* One lane before one token. No later token reaches a place before `first`, and no earlier one has
   passed `last`. */
typedef struct {
    uint32_t first, last;
    size_t offset; /* of the gain at `first` */
} ProspectRow;

/* Zero is empty. */
typedef struct {
    size_t lane_count;
    ProspectRow *rows; /* lane by lane for each token, and then for the end */
    uint16_t *gains;   /* less the gain at the row's last place */
} Prospects;

/* False when memory runs out. */
bool prospects_find(Prospects *prospects, const AssignmentProblem *problem);
void prospects_free(Prospects *prospects);

static inline const ProspectRow *prospects_before(const Prospects *prospects, size_t token) {
    return prospects->rows + token * prospects->lane_count;
}

/* `place` is at least the row's first. */
static inline uint16_t prospect_at(const Prospects *prospects, const ProspectRow *row,
                                   uint32_t place) {
    return prospects->gains[row->offset + (place < row->last ? place : row->last) - row->first];
}

#endif
