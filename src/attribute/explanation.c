/* From the moves of the step that forgives most to pairs of text, each with the first step that
   lets it match. */
#include "attribute/explanation.h"

#include "attribute/pairing.h"

bool explain_plainly(const Alignment *words, Cause cause, Explanation *explanation) {
    if (!ARRAY_RESERVE(*explanation, words->count)) {
        return false;
    }
    for (size_t i = 0; i < words->count; i++) {
        AlignedPair pair = words->items[i];
        explanation->items[i] = (ExplainedPair){pair, pair.edit == EDIT_HIT ? CAUSE_NONE : cause};
    }
    explanation->count = words->count;
    return true;
}

static bool is_free(Attributor *attributor, const Lattice *step, LatticePoint from, LatticePoint to,
                    bool *free_of_cost) {
    uint32_t cost = 0;
    bool ok = lattice_align(&attributor->aligner, step, (LatticeWindow){from, to, 1}, &cost, NULL);
    *free_of_cost = cost == 0;
    return ok;
}

/* Shortens a match to the least that leaves the rest of it a match too. */
static bool shorten(Attributor *attributor, const Lattice *step, LatticeMove *move) {
    LatticePoint end = move->to;
    LatticePoints *stops = &attributor->stops;
    stops->count = 0;
    if (end.token - move->from.token > 1 && !step->matches(step->context, move->from, stops)) {
        return false;
    }
    for (size_t i = 0; i < stops->count; i++) {
        LatticePoint stop = stops->items[i];
        bool splits = false;
        if (stop.token < move->to.token && stop.node < end.node &&
            !is_free(attributor, step, stop, end, &splits)) {
            return false;
        }
        move->to = splits ? stop : move->to;
    }
    return true;
}

/* A point of the counted alignment, and the least cost of reaching it within its window. */
typedef struct {
    LatticePoint point;
    uint32_t cost;
} CountedPoint;

typedef struct {
    CountedPoint *items;
    size_t *starts; /* for each reference token, and two more: the first point at it or after it */
} CountedPoints;

static const uint32_t NOT_REACHED = UINT32_MAX;

/* Each of this many points before a forgiven run is tried as its start, and then ever fewer. */
enum { NEAR_POINTS = 32 };

static bool list_counted(const WordLattice *lattice, const Path *path, CountedPoints *counted) {
    CountedPoint *points = counted->items = array_new(path->count + 2, sizeof *points);
    counted->starts = array_new(lattice->token_count + 2, sizeof *counted->starts);
    if (!points || !counted->starts) {
        return false;
    }
    size_t count = 0;
    points[count++].point = (LatticePoint){0, 0};
    for (size_t at = 0, token = 0, word = 0; at + 1 < path->count; at++) {
        token += path->items[at] != EDIT_INSERTION;
        word += path->items[at] != EDIT_DELETION;
        points[count++].point = (LatticePoint){
            lattice_token(lattice, token), word ? lattice->headline.tokens.items[word - 1].to : 0};
    }
    points[count++].point = (LatticePoint){lattice->token_count, lattice->node_count - 1};
    for (size_t token = 0, at = 0; token < lattice->token_count + 2; token++) {
        while (at < count && points[at].point.token < token) {
            at++;
        }
        counted->starts[token] = at;
    }
    return true;
}

static int compare_nodes(const void *first, const void *second) {
    const LatticePoint *a = first;
    const LatticePoint *b = second;
    return (a->node > b->node) - (a->node < b->node);
}

static CountedPoint *find_counted(const CountedPoints *counted, LatticePoint point) {
    const size_t *start = &counted->starts[point.token];
    return bsearch(&point, counted->items + start[0], start[1] - start[0], sizeof(CountedPoint),
                   compare_nodes);
}

/* Gives their costs to the counted points that a search of the window reaches before its end. */
static bool cost_counted(Attributor *attributor, const Lattice *step, LatticeWindow window,
                         const CountedPoints *counted) {
    size_t kept = attributor->moves.count;
    if (!lattice_align(&attributor->aligner, step, window, &(uint32_t){0}, &attributor->moves)) {
        return false;
    }
    attributor->moves.count = kept;
    for (size_t i = 0; i < attributor->aligner.reached.count; i++) {
        LatticeState state = attributor->aligner.reached.items[i];
        CountedPoint *found = find_counted(counted, state.point);
        if (found) {
            found->cost = state.cost;
        }
    }
    return true;
}

/* Traces back from `*end` to the nearest counted point that is on a least-cost way to it, which
   becomes `*end`. That is the one just before, unless forgiving saves an error in between. */
static bool trace_back(Attributor *attributor, const Lattice *step, const CountedPoints *counted,
                       const CountedPoint *first, const CountedPoint **end) {
    LatticePath *moves = &attributor->moves;
    size_t kept = moves->count;
    for (size_t back = 1;; back += back < NEAR_POINTS ? 1 : back) {
        const CountedPoint *start = *end - size_min(back, (size_t)(*end - first));
        uint32_t cost = 0;
        moves->count = kept;
        /* A search stops at its goal, so it may have missed a point of the same cost. */
        if (!lattice_align(&attributor->aligner, step,
                           (LatticeWindow){start->point, (*end)->point, 0}, &cost, moves) ||
            (start->cost == NOT_REACHED && !cost &&
             !cost_counted(attributor, step, (LatticeWindow){first->point, start->point, 0},
                           counted))) {
            return false;
        }
        if (start == first || (moves->count > kept && start->cost != NOT_REACHED &&
                               start->cost + cost == (*end)->cost)) {
            *end = start;
            break;
        }
    }
    /* The way from a far point may meet a nearer one that was not tried. */
    for (size_t i = kept; i < moves->count; i++) {
        const CountedPoint *met = find_counted(counted, moves->items[i].from);
        if (met && met->cost != NOT_REACHED) {
            *end = met;
            moves->count = i + 1;
        }
    }
    return true;
}

/* Of a window's least-cost alignments, traces the one that keeps to the counted alignment. */
static bool trace_along(Attributor *attributor, const Lattice *step, LatticeWindow window,
                        const CountedPoints *counted) {
    CountedPoint *first = find_counted(counted, window.start);
    const CountedPoint *end = find_counted(counted, window.end);
    for (CountedPoint *point = first; point <= end; point++) {
        point->cost = NOT_REACHED;
    }
    bool ok = cost_counted(attributor, step, window, counted);
    while (ok && end > first) {
        ok = trace_back(attributor, step, counted, first, &end);
    }
    return ok;
}

/* Traces the step that forgives most, from first to last and in the shortest matches. Without
   `counted`, any least-cost alignment will do. */
static bool trace_moves(Attributor *attributor, const CountedPoints *counted) {
    Lattice step;
    attributor->explained.count = 0;
    if (!attributor_step(attributor, FORGIVE_SPACING, &step)) {
        return false;
    }
    for (size_t i = 0; i < attributor->windows.count; i++) {
        LatticeWindow window = attributor->windows.items[i];
        attributor->moves.count = 0;
        if (counted ? !trace_along(attributor, &step, window, counted)
                    : !lattice_align(&attributor->aligner, &step, window, &(uint32_t){0},
                                     &attributor->moves)) {
            return false;
        }
        while (attributor->moves.count) {
            LatticeMove *rest = &attributor->moves.items[attributor->moves.count - 1];
            LatticeMove move = *rest;
            if (!shorten(attributor, &step, &move) || !ARRAY_PUSH(attributor->explained, move)) {
                return false;
            }
            rest->from = move.to;
            attributor->moves.count -= move.to.token == rest->to.token;
        }
    }
    return true;
}

/* A walk along both sides of the plain alignment. */
typedef struct {
    const AlignedPair *reference, *hypothesis;
    const LatticeToken *token, *tokens_end; /* of the headline */
} WordWalk;

static Span through(Span first, Span last) {
    return !first.size  ? last
           : !last.size ? first
                        : (Span){first.data, (size_t)(last.data - first.data) + last.size};
}

/* A word of the hypothesis goes with the move in which it starts. */
static AlignedPair take_words(const WordLattice *lattice, WordWalk *walk, LatticeMove move) {
    AlignedPair pair = {EDIT_HIT, span_of(""), span_of("")};
    for (uint32_t token = folded_token(lattice, move.from.token);
         token < folded_token(lattice, move.to.token); walk->reference++) {
        pair.reference = through(pair.reference, walk->reference->reference);
        token += walk->reference->edit != EDIT_INSERTION;
    }
    for (; walk->token < walk->tokens_end && walk->token->from < move.to.node; walk->hypothesis++) {
        pair.hypothesis = through(pair.hypothesis, walk->hypothesis->hypothesis);
        walk->token += walk->hypothesis->edit != EDIT_DELETION;
    }
    return pair;
}

/* Whether the counted alignment has, at some point, taken the same words of both sides. */
static bool is_on_counted(WordWalk walk) {
    while (walk.reference < walk.hypothesis && walk.reference->edit == EDIT_INSERTION) {
        walk.reference++;
    }
    while (walk.hypothesis < walk.reference && walk.hypothesis->edit == EDIT_DELETION) {
        walk.hypothesis++;
    }
    return walk.reference == walk.hypothesis;
}

static Edit edit_between(AlignedPair pair, bool error) {
    return !pair.reference.size                                    ? EDIT_INSERTION
           : !pair.hypothesis.size                                 ? EDIT_DELETION
           : error || !span_equal(pair.reference, pair.hypothesis) ? EDIT_SUBSTITUTION
                                                                   : EDIT_HIT;
}

/* Leaves one move for each pair. Every forgiven pair has the last step's cause. */
static bool list_pairs(Attributor *attributor, const Alignment *words, Explanation *explanation) {
    const Layer *headline = &attributor->lattice.headline;
    const LatticeToken *first = headline->tokens.items;
    WordWalk walk = {words->items, words->items, first,
                     first ? first + headline->tokens.count : NULL};
    LatticeMove *moves = attributor->explained.items;
    if (!ARRAY_RESERVE(*explanation, attributor->explained.count)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0, parted = 0; i < attributor->explained.count; i++) {
        LatticeMove move = moves[i];
        /* One word of the hypothesis may have a reading of several. */
        bool continues = count && !move.error && !moves[count - 1].error && walk.token != first &&
                         walk.token[-1].to > move.from.node;
        AlignedPair pair = take_words(&attributor->lattice, &walk, move);
        if (!move.error && !pair.reference.size && !pair.hypothesis.size) {
            continue;
        }
        if (continues) {
            AlignedPair start = explanation->items[--count].pair;
            pair.reference = through(start.reference, pair.reference);
            pair.hypothesis = through(start.hypothesis, pair.hypothesis);
            move.from = moves[count].from;
        }
        pair.edit = edit_between(pair, move.error);
        Cause forgiven = pair.edit == EDIT_HIT ? CAUSE_NONE : CAUSE_SPACING;
        explanation->items[count] =
            (ExplainedPair){pair, move.error ? CAUSE_RECOGNITION : forgiven};
        moves[count++] = move;
        if (is_on_counted(walk)) {
            pair_alike(explanation->items + parted, count - parted);
            parted = count;
        }
    }
    explanation->count = attributor->explained.count = count;
    return true;
}

/* Gives `cause` to the pairs that its step already matches, of those that the next one does. */
static bool try_cause(Attributor *attributor, Cause cause, Explanation *explanation) {
    Lattice step;
    if (!attributor_step(attributor, (Forgiveness)cause, &step)) {
        return false;
    }
    for (size_t i = 0; i < explanation->count; i++) {
        LatticeMove move = attributor->explained.items[i];
        bool matches = false;
        if (explanation->items[i].cause == cause + 1 &&
            !is_free(attributor, &step, move.from, move.to, &matches)) {
            return false;
        }
        explanation->items[i].cause = matches ? cause : explanation->items[i].cause;
    }
    return true;
}

static bool explain_along(Attributor *attributor, const CountedPoints *counted,
                          const Alignment *words, Explanation *explanation) {
    return trace_moves(attributor, counted) && list_pairs(attributor, words, explanation) &&
           try_cause(attributor, CAUSE_READING, explanation) &&
           try_cause(attributor, CAUSE_UNMAPPED, explanation);
}

bool explain_freely(Attributor *attributor, const AttributionInput *input, const Alignment *words,
                    Explanation *explanation) {
    return attributor_start(attributor, input) &&
           explain_along(attributor, NULL, words, explanation);
}

bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation) {
    CountedPoints counted = {0};
    bool ok = attributor_start(attributor, input) &&
              list_counted(&attributor->lattice, input->path, &counted) &&
              explain_along(attributor, &counted, words, explanation);
    free(counted.items);
    free(counted.starts);
    return ok;
}
