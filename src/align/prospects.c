/* Aligning each lane by itself, backwards and within the tokens' reaches. Lanes compete for
   tokens, so each pays a price for those it takes: a Lagrangian relaxation with fixed prices. */
#include "align/prospects.h"

/* Less than a substitution gains, so that a place keeps some worth where nothing matches it. */
enum { PRICE = 4 };

static PlaceRange reach_in(const AssignmentProblem *problem, size_t token, size_t lane) {
    return problem->reaches[problem->heard[token].reach].lanes[lane];
}

static void bound_rows(Prospects *prospects, const AssignmentProblem *problem, size_t lane) {
    ProspectRow *rows = prospects->rows + lane;
    size_t count = problem->heard_count;
    uint32_t first = problem->lane_starts[lane + 1];
    for (size_t token = count + 1; token-- > 0;) {
        PlaceRange range = token < count ? reach_in(problem, token, lane) : (PlaceRange){0};
        first = range.from < range.to && range.from < first ? range.from : first;
        rows[token * problem->lane_count].first = first;
    }
    uint32_t last = 0;
    for (size_t token = 0; token <= count; token++) {
        ProspectRow *row = &rows[token * problem->lane_count];
        PlaceRange range = token < count ? reach_in(problem, token, lane) : (PlaceRange){0};
        row->last = last > row->first ? last : row->first;
        last = range.from < range.to && range.to > last ? range.to : last;
    }
}

/* Makes `best`, each place's gain from the tokens after this one, count this one too. */
static void take_token(const AssignmentProblem *problem, const HeardToken *heard, PlaceRange range,
                       uint32_t first, uint32_t *best) {
    uint32_t price = heard->spare ? GAIN_OF_ERROR : PRICE;
    uint32_t diagonal = best[range.to];
    uint32_t gain = diagonal;
    for (uint32_t place = range.to; place-- > first;) {
        bool hit = problem->reference[place] == heard->token;
        uint32_t paired = diagonal + (hit ? GAIN_OF_HIT : GAIN_OF_SUBSTITUTION) - price;
        diagonal = best[place];
        gain = place >= range.from && paired > gain ? paired : gain;
        best[place] = gain = diagonal > gain ? diagonal : gain;
    }
}

static void fill_lane(Prospects *prospects, const AssignmentProblem *problem, size_t lane,
                      uint32_t *best) {
    uint32_t known = problem->lane_starts[lane + 1];
    best[known] = 0;
    for (size_t token = problem->heard_count; token-- > 0;) {
        const ProspectRow *row = prospects_before(prospects, token) + lane;
        PlaceRange range = reach_in(problem, token, lane);
        for (; known > row->first; known--) {
            best[known - 1] = best[known];
        }
        if (range.from < range.to) {
            take_token(problem, &problem->heard[token], range, row->first, best);
        }
        uint16_t *gains = prospects->gains + row->offset;
        for (uint32_t place = row->first; place <= row->last; place++) {
            *gains++ = (uint16_t)size_min(best[place] - best[row->last], UINT16_MAX);
        }
    }
}

bool prospects_find(Prospects *prospects, const AssignmentProblem *problem) {
    size_t row_count = (problem->heard_count + 1) * problem->lane_count;
    prospects->lane_count = problem->lane_count;
    prospects->rows = array_new(row_count, sizeof *prospects->rows);
    if (!prospects->rows) {
        return false;
    }
    for (size_t lane = 0; lane < problem->lane_count; lane++) {
        bound_rows(prospects, problem, lane);
    }
    size_t size = 0;
    for (ProspectRow *row = prospects->rows; row < prospects->rows + row_count; row++) {
        row->offset = size;
        size += row->last - row->first + 1;
    }
    prospects->gains = array_new(size, sizeof *prospects->gains);
    uint32_t *best = array_new((size_t)problem->lane_starts[problem->lane_count] + 1, sizeof *best);
    bool ok = prospects->gains && best;
    for (size_t lane = 0; ok && lane < problem->lane_count; lane++) {
        fill_lane(prospects, problem, lane, best);
    }
    free(best);
    return ok;
}

void prospects_free(Prospects *prospects) {
    free(prospects->rows);
    free(prospects->gains);
    *prospects = (Prospects){0};
}
