/* Edit distance with a dimension for each stream, as a beam search. Each step takes one token of
   the hypothesis; a token of the reference is deleted by passing it. States are ranked by their
   gain and the lookahead, so where nothing overlaps the first is on the best path. Where turns
   overlap, the beam may lose that path, and the total may then be above the least. */
#include "align/assign/lookahead.h"

enum {
    /* After each token, so many states are kept that may lead to fewer errors, and so many others
 that may only settle ties better. */
    KEPT_STATES = 48,
    KEPT_VARIANTS = 8,
    /* How many errors a state may rank below the best: with overlap, and without. */
    BEAM_ERRORS = 6,
    PLAIN_BEAM_ERRORS = 2,
    /* So many of a stream's next tokens are tried even outside the lookahead's band. */
    NEAR_TOKENS = 128
};

/* How a state came from the one before. The tokens are given by their positions. */
typedef struct {
    uint32_t parent, heard, written;
} SearchStep;

typedef struct {
    Progress written, heard;
    Gain gain, rank;
    uint32_t passed; /* the sum of `written` */
    uint32_t turn;   /* where the first tokens of an unfinished word are paired, or NOT_FOUND */
    uint32_t number; /* in the order of making, which settles the last ties */
    SearchStep step;
} SearchState;

typedef struct {
    const AssignProblem *problem;
    Lookahead lookaheads[MAX_STREAMS]; /* for each stream of the hypothesis */
    Gain width;                        /* of the beam */
    SearchState kept[KEPT_STATES + KEPT_VARIANTS];
    size_t kept_count;
    ARRAY(SearchStep) steps; /* of every state that was kept */
    /* For the step in hand. */
    ARRAY(SearchState) made;
    Gain least_rank;
    bool failed;
} BeamSearch;

/* The rank that a state would have, had it passed so many tokens of the reference. */
static Gain rank_at(const BeamSearch *search, const SearchState *state, uint32_t passed) {
    Gain rank = state->gain;
    for (size_t i = 0; i < search->problem->hypothesis.count; i++) {
        rank += lookahead_at(&search->lookaheads[i], state->heard.passed[i], passed);
    }
    return rank;
}

static void offer(BeamSearch *search, SearchState *state) {
    state->rank = rank_at(search, state, state->passed);
    if (state->rank >= search->least_rank) {
        Gain least = state->rank - search->width;
        search->least_rank = least > search->least_rank ? least : search->least_rank;
        state->number = (uint32_t)search->made.count;
        search->failed |= !ARRAY_PUSH(search->made, *state);
    }
}

/* Pairing a token passes all that was said before it, in every stream. */
static void offer_pair(BeamSearch *search, SearchState state, const StreamToken *heard,
                       size_t stream, uint32_t at, Gain gain) {
    const Streams *reference = &search->problem->reference;
    const StreamToken *written = &reference->streams[stream].tokens.items[at];
    const uint32_t *before = reference->before.items[written->before].passed;
    uint32_t *passed = state.written.passed;
    passed[stream] = at + !written->repeats;
    state.passed = 0;
    for (size_t i = 0; i < reference->count; i++) {
        state.passed += passed[i] = before[i] > passed[i] ? before[i] : passed[i];
    }
    state.gain += gain;
    state.turn = heard[1].glued ? written->turn : NOT_FOUND;
    state.step.written = written->position;
    offer(search, &state);
}

/* The first token of a stream, from `at` on, that is not before `position`. */
static uint32_t skip_to(const TokenStream *stream, uint32_t at, uint32_t position) {
    for (uint32_t end = (uint32_t)stream->tokens.count - 1;
         stream->tokens.items[at].position < position;) {
        uint32_t middle = at + (end - at) / 2;
        if (stream->tokens.items[middle].position < position) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

/* Of tokens that gain alike the first leaves the most to come, so only a better one is offered
   after it. For a word of several tokens that holds only within a turn. */
static void offer_stream(BeamSearch *search, const SearchState *state, const StreamToken *heard,
                         const LookaheadRow *row, size_t number) {
    const TokenStream *stream = &search->problem->reference.streams[number];
    const StreamToken *tokens = stream->tokens.items;
    uint32_t elsewhere = state->passed - state->written.passed[number];
    uint32_t at = skip_to(stream, state->written.passed[number], row->collar.from);
    Gain best = 0;
    for (uint32_t near = at + NEAR_TOKENS;
         tokens[at].position < (at < near ? row->collar.to : row->band.to);
         at = at + 1 == near ? skip_to(stream, near, row->band.from) : at + 1) {
        Gain hope = rank_at(search, state, elsewhere + at);
        if (hope + GAIN_OF_HIT + TIE_HIT < search->least_rank || tokens[at].turn > state->turn) {
            return;
        }
        Gain gain = gain_of_pair(search->problem, &tokens[at], heard);
        if (gain > best && hope + gain >= search->least_rank &&
            (state->turn == NOT_FOUND || state->turn == tokens[at].turn)) {
            offer_pair(search, *state, heard, number, at, gain);
            best = gain;
        }
        best = heard[1].glued && tokens[at + 1].turn != tokens[at].turn ? 0 : best;
    }
}

/* A stream's next token, if all that was said before it has been taken and no other stream is in
   the middle of a word; or NULL. */
static const StreamToken *next_heard(const Streams *hypothesis, const Progress *heard,
                                     size_t stream) {
    const StreamToken *token = &hypothesis->streams[stream].tokens.items[heard->passed[stream]];
    for (size_t i = 0; token && i < hypothesis->count; i++) {
        if (token->position == UINT32_MAX ||
            heard->passed[i] < hypothesis->before.items[token->before].passed[i] ||
            (i != stream && hypothesis->streams[i].tokens.items[heard->passed[i]].glued)) {
            token = NULL;
        }
    }
    return token;
}

static void offer_moves(BeamSearch *search, const SearchState *from) {
    const AssignProblem *problem = search->problem;
    for (size_t stream = 0; stream < problem->hypothesis.count; stream++) {
        const StreamToken *heard = next_heard(&problem->hypothesis, &from->heard, stream);
        if (!heard) {
            continue;
        }
        SearchState state = *from;
        state.heard.passed[stream]++;
        state.step.heard = heard->position;
        SearchState inserted = state;
        inserted.turn = heard[1].glued ? state.turn : NOT_FOUND;
        offer(search, &inserted);
        for (size_t i = 0; i < problem->reference.count; i++) {
            offer_stream(search, &state, heard,
                         &search->lookaheads[stream].rows[from->heard.passed[stream]], i);
        }
    }
}

static int best_rank_first(const void *first, const void *second) {
    const SearchState *a = first;
    const SearchState *b = second;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

/* What `a` is sure to keep of its lead. A token that only `b` still has to come can gain it at most
   a hit, unless it repeats. */
static Gain sure_lead(const AssignProblem *problem, const SearchState *a, const SearchState *b) {
    Gain lead = a->turn == b->turn ? a->gain - b->gain : -GAIN_OF_HIT;
    for (size_t i = 0; lead > -GAIN_OF_HIT && i < problem->reference.count; i++) {
        const StreamToken *tokens = problem->reference.streams[i].tokens.items;
        uint32_t ahead = a->written.passed[i];
        uint32_t behind = b->written.passed[i];
        if (ahead > behind) {
            lead = tokens[ahead].repeats_before > tokens[behind].repeats_before
                       ? -GAIN_OF_HIT
                       : lead - (GAIN_OF_HIT + TIE_HIT) * (ahead - behind);
        }
    }
    return lead > -GAIN_OF_HIT && memcmp(&a->heard, &b->heard, sizeof a->heard) == 0 ? lead
                                                                                     : -GAIN_OF_HIT;
}

typedef enum { STATE_NEEDED, STATE_VARIANT, STATE_OUTDONE } StateWorth;

static StateWorth worth_of(const BeamSearch *search, const SearchState *state) {
    StateWorth worth = STATE_NEEDED;
    for (size_t i = 0; i < search->kept_count; i++) {
        Gain lead = sure_lead(search->problem, &search->kept[i], state);
        if (lead >= 0) {
            return STATE_OUTDONE;
        }
        worth = lead > -GAIN_OF_ERROR / 8 ? STATE_VARIANT : worth;
    }
    return worth;
}

static bool keep_best_states(BeamSearch *search) {
    SearchState *made = search->made.items;
    size_t room[] = {
        [STATE_NEEDED] = KEPT_STATES, [STATE_VARIANT] = KEPT_VARIANTS, [STATE_OUTDONE] = 0};
    size_t count = 0;
    for (size_t i = 0; i < search->made.count; i++) {
        if (made[i].rank >= search->least_rank) {
            made[count++] = made[i];
        }
    }
    array_sort(made, count, sizeof *made, best_rank_first);
    search->kept_count = 0;
    for (size_t i = 0; i < count && room[STATE_NEEDED]; i++) {
        StateWorth worth = worth_of(search, &made[i]);
        if (room[worth]) {
            room[worth]--;
            search->kept[search->kept_count] = made[i];
            search->kept[search->kept_count++].step =
                (SearchStep){.parent = (uint32_t)search->steps.count, .written = NOT_FOUND};
            if (!ARRAY_PUSH(search->steps, made[i].step)) {
                return false;
            }
        }
    }
    return true;
}

static bool take_step(BeamSearch *search) {
    search->least_rank = INT64_MIN;
    search->made.count = 0;
    for (size_t i = 0; i < search->kept_count; i++) {
        offer_moves(search, &search->kept[i]);
    }
    return !search->failed && keep_best_states(search);
}

bool assign_tokens(const AssignProblem *problem, TokenPair *pairs, size_t *mistimed) {
    bool overlap = problem->reference.count > 1 || problem->hypothesis.count > 1;
    BeamSearch search = {.problem = problem,
                         .width = GAIN_OF_ERROR * (overlap ? BEAM_ERRORS : PLAIN_BEAM_ERRORS),
                         .kept = {{.turn = NOT_FOUND, .step.written = NOT_FOUND}},
                         .kept_count = 1};
    size_t count = problem->hypothesis.merged.count;
    Arena arena = {0};
    Guide guide = {0};
    bool ok = guide_find(&guide, problem, &arena);
    for (size_t i = 0; ok && i < problem->hypothesis.count; i++) {
        ok = lookahead_find(&search.lookaheads[i], problem, &problem->hypothesis.streams[i], &guide,
                            &arena);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = take_step(&search);
    }
    for (uint32_t at = search.kept[0].step.parent; ok && search.steps.items && count--;) {
        SearchStep step = search.steps.items[at];
        pairs[count] = (TokenPair){
            problem->hypothesis.merged.items[step.heard],
            step.written == NOT_FOUND ? NULL : problem->reference.merged.items[step.written]};
        at = step.parent;
    }
    ok = ok && count_mistimed(&guide, problem, pairs, &arena, mistimed);
    arena_free(&arena);
    free(search.made.items);
    free(search.steps.items);
    return ok;
}
