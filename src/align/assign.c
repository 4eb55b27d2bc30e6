/* Edit distance with a dimension for each lane, token by token. Of its cells only those are kept
   that no other outdoes and that rank near the best by their gain and their prospects. */
#include "align/assign.h"

#include "align/prospects.h"

enum {
    /* States that may lead to a greater gain, and others that may only settle ties better. */
    KEPT_STATES = 48,
    KEPT_VARIANTS = 16,
    RANK_MARGIN = 5 * GAIN_OF_ERROR,
    LIKENESS_PLACES = 6, /* how far ahead a like token is looked for */
    /* What settles ties, far below the least gain: letters in common, tokens set aside, and then
       tokens at home. */
    SCORE_SHIFT = 32,
    TIE_LETTER = 6,
    TIE_ASIDE = 8,
    TIE_SPARE = 1,
    TIE_AWAY = 2
};

#define SET_ASIDE (UNPAIRED - 1)

/* How a state came from one of the token before. */
typedef struct {
    uint32_t parent, place;
} AssignmentStep;

typedef struct {
    uint32_t next[MAX_LANES]; /* each lane's first place that is still open */
    int64_t score, rank;
    /* While a word has tokens to come: the end of its segment, or SET_ASIDE. Otherwise, and while
       its tokens are all unpaired, UNPAIRED. */
    uint32_t bound;
    uint32_t number; /* in the order of making, which settles the last ties */
    AssignmentStep step;
} AssignmentState;

typedef struct {
    const AssignmentProblem *problem;
    Prospects prospects;
    AssignmentState kept[KEPT_STATES + KEPT_VARIANTS];
    size_t kept_count;
    ARRAY(AssignmentState) made;
    ARRAY(AssignmentStep) steps; /* of every state that was kept */
    /* For the token in hand. */
    const HeardToken *heard;
    const ProspectRow *rows; /* after it */
    bool word_goes_on, failed;
    int64_t best_rank;
} Assigner;

static int64_t score_of_gain(int64_t gain) {
    return gain * ((int64_t)1 << SCORE_SHIFT);
}

static void offer(Assigner *assigner, AssignmentState state) {
    int64_t prospect = 0;
    for (size_t lane = 0; lane < assigner->problem->lane_count; lane++) {
        const ProspectRow *row = &assigner->rows[lane];
        state.next[lane] = state.next[lane] > row->first ? state.next[lane] : row->first;
        prospect += prospect_at(&assigner->prospects, row, state.next[lane]);
    }
    state.rank = state.score + score_of_gain(prospect);
    if (state.rank < assigner->best_rank - score_of_gain(RANK_MARGIN)) {
        return;
    }
    assigner->best_rank = state.rank > assigner->best_rank ? state.rank : assigner->best_rank;
    state.bound = assigner->word_goes_on ? state.bound : UNPAIRED;
    state.number = (uint32_t)assigner->made.count;
    assigner->failed |= !ARRAY_PUSH(assigner->made, state);
}

/* The letters that the token shares with a place, if they are over half of both. */
static int64_t likeness(const Assigner *assigner, uint32_t place) {
    uint64_t written = assigner->problem->letters[place];
    uint64_t heard = assigner->heard->letters;
    int common = __builtin_popcountll(written & heard);
    return 2 * common > __builtin_popcountll(written ^ heard) ? common : 0;
}

static void offer_pair(Assigner *assigner, AssignmentState state, size_t lane, uint32_t place) {
    const HeardToken *heard = assigner->heard;
    bool hit = assigner->problem->reference[place] == heard->token;
    bool at_home = place >= heard->home.from && place < heard->home.to;
    state.score += score_of_gain(hit ? GAIN_OF_HIT : GAIN_OF_SUBSTITUTION);
    state.score += TIE_LETTER * likeness(assigner, place) - (at_home ? 0 : TIE_AWAY);
    state.next[lane] = place + 1;
    state.bound = assigner->problem->segment_ends[place];
    state.step.place = place;
    offer(assigner, state);
}

/* Of places that gain alike, the first leaves the most open. */
static void offer_range(Assigner *assigner, const AssignmentState *state, size_t lane,
                        PlaceRange range) {
    const uint32_t *reference = assigner->problem->reference;
    uint32_t place = range.from;
    while (place < range.to && reference[place] != assigner->heard->token) {
        place++;
    }
    if (place < range.to) {
        offer_pair(assigner, *state, lane, place);
    }
    if (place > range.from) {
        offer_pair(assigner, *state, lane, range.from);
    }
    uint32_t likest = range.from;
    int64_t most = 0;
    for (uint32_t next = range.from; next < place && next < range.from + LIKENESS_PLACES; next++) {
        int64_t letters = likeness(assigner, next);
        likest = letters > most ? next : likest;
        most = letters > most ? letters : most;
    }
    if (likest > range.from) {
        offer_pair(assigner, *state, lane, likest);
    }
}

static void offer_lane(Assigner *assigner, const AssignmentState *state, size_t lane) {
    const AssignmentProblem *problem = assigner->problem;
    PlaceRange open = problem->reaches[assigner->heard->reach].lanes[lane];
    PlaceRange home = assigner->heard->home;
    open.from = state->next[lane] > open.from ? state->next[lane] : open.from;
    if (state->bound == UNPAIRED && !assigner->word_goes_on) {
        offer_range(assigner, state, lane, open);
        home.to = home.to < open.to ? home.to : open.to;
        if (home.from > open.from) {
            offer_range(assigner, state, lane, home);
        }
        return;
    }
    /* For a word of several tokens, a later segment may be better than the first that matches. */
    for (uint32_t end = 0; open.from < open.to; open.from = end) {
        end = problem->segment_ends[open.from];
        if (state->bound == UNPAIRED || state->bound == end) {
            offer_range(assigner, state, lane,
                        (PlaceRange){open.from, end < open.to ? end : open.to});
        }
    }
}

static void offer_aside(Assigner *assigner, AssignmentState state, uint32_t number) {
    const AssignmentProblem *problem = assigner->problem;
    const Aside *aside = &problem->asides[number];
    for (size_t lane = 0; lane < assigner->problem->lane_count; lane++) {
        PlaceRange range = aside->between.lanes[lane];
        if (state.next[lane] > range.to && state.next[lane] > assigner->rows[lane].first) {
            return;
        }
        state.next[lane] = state.next[lane] > range.from ? state.next[lane] : range.from;
    }
    state.score += TIE_ASIDE + score_of_gain(aside->scored ? 0 : GAIN_OF_ERROR / 2);
    state.bound = SET_ASIDE;
    state.step.place = problem->lane_starts[problem->lane_count] + number;
    offer(assigner, state);
}

static void offer_moves(Assigner *assigner, AssignmentState state) {
    const HeardToken *heard = assigner->heard;
    for (size_t lane = 0; state.bound != SET_ASIDE && lane < assigner->problem->lane_count;
         lane++) {
        offer_lane(assigner, &state, lane);
    }
    for (uint32_t i = heard->asides.from;
         (!heard->glued || state.bound == SET_ASIDE) && i < heard->asides.to; i++) {
        offer_aside(assigner, state, i);
    }
    state.score +=
        heard->spare && state.bound == UNPAIRED ? score_of_gain(GAIN_OF_ERROR) - TIE_SPARE : 0;
    offer(assigner, state);
}

static int best_rank_first(const void *first, const void *second) {
    const AssignmentState *a = first;
    const AssignmentState *b = second;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

typedef enum { STATE_NEEDED, STATE_VARIANT, STATE_OUTDONE } StateWorth;

/* A place that only `state` still has open can gain it at most a hit over a kept one. */
static StateWorth worth_of(const Assigner *assigner, const AssignmentState *state) {
    StateWorth worth = STATE_NEEDED;
    for (const AssignmentState *kept = assigner->kept; kept < assigner->kept + assigner->kept_count;
         kept++) {
        uint32_t ahead = 0;
        for (size_t lane = 0; lane < MAX_LANES; lane++) {
            ahead +=
                kept->next[lane] > state->next[lane] ? kept->next[lane] - state->next[lane] : 0;
        }
        int64_t lead = kept->score - score_of_gain(GAIN_OF_HIT) * ahead - state->score;
        if (kept->bound == state->bound && lead >= 0) {
            return STATE_OUTDONE;
        }
        worth = kept->bound == state->bound && lead > -score_of_gain(1) / 2 ? STATE_VARIANT : worth;
    }
    return worth;
}

static bool keep_best_states(Assigner *assigner) {
    AssignmentState *made = assigner->made.items;
    int64_t least = assigner->best_rank - score_of_gain(RANK_MARGIN);
    size_t room[] = {
        [STATE_NEEDED] = KEPT_STATES, [STATE_VARIANT] = KEPT_VARIANTS, [STATE_OUTDONE] = 0};
    size_t count = 0;
    for (size_t i = 0; i < assigner->made.count; i++) {
        made[count] = made[i];
        count += made[i].rank >= least;
    }
    array_sort(made, count, sizeof *made, best_rank_first);
    assigner->kept_count = 0;
    for (size_t i = 0; i < count && room[STATE_NEEDED]; i++) {
        StateWorth worth = worth_of(assigner, &made[i]);
        if (room[worth]) {
            room[worth]--;
            assigner->kept[assigner->kept_count] = made[i];
            assigner->kept[assigner->kept_count++].step =
                (AssignmentStep){(uint32_t)assigner->steps.count, UNPAIRED};
            if (!ARRAY_PUSH(assigner->steps, made[i].step)) {
                return false;
            }
        }
    }
    return true;
}

static bool take_next_token(Assigner *assigner, size_t token) {
    const AssignmentProblem *problem = assigner->problem;
    assigner->heard = &problem->heard[token];
    assigner->rows = prospects_before(&assigner->prospects, token + 1);
    assigner->word_goes_on = token + 1 < problem->heard_count && assigner->heard[1].glued;
    assigner->best_rank = INT64_MIN / 2;
    assigner->made.count = 0;
    for (size_t i = 0; i < assigner->kept_count; i++) {
        offer_moves(assigner, assigner->kept[i]);
    }
    return !assigner->failed && keep_best_states(assigner);
}

bool assign_tokens(const AssignmentProblem *problem, uint32_t *places) {
    Assigner assigner = {.problem = problem, .kept = {{.bound = UNPAIRED}}, .kept_count = 1};
    assigner.kept[0].step.place = UNPAIRED;
    bool ok = prospects_find(&assigner.prospects, problem);
    for (size_t token = 0; ok && token < problem->heard_count; token++) {
        ok = take_next_token(&assigner, token);
    }
    uint32_t step = assigner.kept[0].step.parent;
    for (size_t token = problem->heard_count; ok && assigner.steps.items && token-- > 0;) {
        places[token] = assigner.steps.items[step].place;
        step = assigner.steps.items[step].parent;
    }
    prospects_free(&assigner.prospects);
    free(assigner.made.items);
    free(assigner.steps.items);
    return ok;
}
