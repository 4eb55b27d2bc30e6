/* From the moves of the step that forgives most to pairs of text, each with the first step that
   lets it match. */
#include "attribute/attribution.h"

#include "text/bytes.h"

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

static bool is_free(Attributor *attributor, LatticePoint from, LatticePoint to,
                    bool *free_of_cost) {
    uint32_t cost = 0;
    bool ok = lattice_align(&attributor->aligner, &attributor->step, (LatticeWindow){from, to, 1},
                            NULL, &cost, NULL);
    *free_of_cost = cost == 0;
    return ok;
}

/* Shortens a match to the least that leaves the rest of it a match too. */
static bool shorten(Attributor *attributor, LatticeMove *move) {
    const Lattice *step = &attributor->step;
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
            !is_free(attributor, stop, end, &splits)) {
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
        points[count++].point = counted_point(lattice, token, word);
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

/* Gives their costs to the counted points that the last search reached. */
static void keep_costs(const LatticeAligner *aligner, const CountedPoints *counted) {
    for (size_t i = 0; i < aligner->reached.count; i++) {
        CountedPoint *found = find_counted(counted, aligner->reached.items[i].point);
        if (found) {
            found->cost = aligner->reached.items[i].cost;
        }
    }
}

/* The counted points of one window. */
typedef struct {
    const CountedPoints *all;
    const CountedPoint *first, *last;
    const LatticeTable *table; /* may be NULL */
} CountedWindow;

static bool align_between(Attributor *attributor, const CountedWindow *window,
                          const CountedPoint *start, const CountedPoint *end, uint32_t *cost) {
    return lattice_align(&attributor->aligner, &attributor->step,
                         (LatticeWindow){start->point, end->point, 0}, window->table, cost,
                         &attributor->moves);
}

/* Traces back from `*end` to the nearest counted point that is on a least-cost way to it, which
   becomes `*end`. That is the one just before, unless forgiving saves an error in between. */
static bool trace_back(Attributor *attributor, const CountedWindow *window,
                       const CountedPoint **end) {
    LatticePath *moves = &attributor->moves;
    size_t kept = moves->count;
    for (size_t back = 1;; back += back < NEAR_POINTS ? 1 : back) {
        const CountedPoint *start = *end - size_min(back, (size_t)(*end - window->first));
        uint32_t cost = 0;
        /* A search stops at its goal, so it may have missed a point of the same cost. */
        bool missed = false;
        if ((start->cost == NOT_REACHED && (*end)->cost == window->last->cost &&
             !is_free(attributor, start->point, (*end)->point, &missed)) ||
            (missed && !align_between(attributor, window, window->first, start, &cost))) {
            return false;
        }
        if (missed) {
            keep_costs(&attributor->aligner, window->all);
        }
        moves->count = kept;
        if (start->cost <= (*end)->cost && !align_between(attributor, window, start, *end, &cost)) {
            return false;
        }
        if (start == window->first || (moves->count > kept && start->cost + cost == (*end)->cost)) {
            *end = start;
            break;
        }
    }
    /* The way from a far point may meet a nearer one that was not tried. */
    for (size_t i = kept; i < moves->count; i++) {
        const CountedPoint *met = find_counted(window->all, moves->items[i].from);
        if (met && met->cost != NOT_REACHED) {
            *end = met;
            moves->count = i + 1;
        }
    }
    return true;
}

/* Fills `moves` with a least-cost alignment of the window under the step that forgives most. It
   is the one that keeps to the counted alignment, unless that is NULL. */
static bool trace_window(Attributor *attributor, const LatticeWindow *window,
                         const CountedPoints *counted) {
    attributor->moves.count = 0;
    bool ok =
        attributor_align(attributor, window, FORGIVE_SPACING, &(uint32_t){0}, &attributor->moves);
    if (!ok || !counted) {
        return ok;
    }
    CountedPoint *first = find_counted(counted, window->start);
    const CountedPoint *end = find_counted(counted, window->end);
    CountedWindow points = {counted, first, end,
                            attributor->tabled == window ? &attributor->table : NULL};
    for (CountedPoint *point = first; point <= end; point++) {
        point->cost = NOT_REACHED;
    }
    keep_costs(&attributor->aligner, counted);
    attributor->moves.count = 0;
    while (ok && end > first) {
        ok = trace_back(attributor, &points, &end);
    }
    return ok;
}

/* Fills `explained` with the moves of all windows, from first to last and in the shortest matches.
 */
static bool trace_moves(Attributor *attributor, const CountedPoints *counted) {
    attributor->explained.count = 0;
    for (size_t i = 0; i < attributor->windows.count; i++) {
        if (!trace_window(attributor, &attributor->windows.items[i], counted)) {
            return false;
        }
        while (attributor->moves.count) {
            LatticeMove *rest = &attributor->moves.items[attributor->moves.count - 1];
            LatticeMove move = *rest;
            if (!shorten(attributor, &move) || !ARRAY_PUSH(attributor->explained, move)) {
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

/* From the start of one text to the end of a later one. Either may be empty. */
static Span through(Span first, Span last) {
    if (!first.size || !last.size) {
        return first.size ? first : last;
    }
    return (Span){first.data, (size_t)(last.data - first.data) + last.size};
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
    if (!pair.reference.size || !pair.hypothesis.size) {
        return pair.reference.size ? EDIT_DELETION : EDIT_INSERTION;
    }
    return error || !span_equal(pair.reference, pair.hypothesis) ? EDIT_SUBSTITUTION : EDIT_HIT;
}

/* In a longer run of errors, the words have too little in common to be worth pairing. */
enum { LONGEST_RUN = 32 };

typedef struct {
    Span longer[LONGEST_RUN], shorter[LONGEST_RUN];
    size_t pairs, gaps;
} ErrorRun;

static size_t likeness(Span a, Span b) {
    size_t prefix = common_prefix(a, b);
    return prefix + common_suffix(a, b, size_min(a.size, b.size) - prefix);
}

/* False unless the run is substitutions and `gap` edits, with some of each. */
static bool read_run(const ExplainedPair *items, size_t count, Edit gap, ErrorRun *run) {
    run->pairs = run->gaps = 0;
    for (size_t i = 0; i < count; i++) {
        AlignedPair pair = items[i].pair;
        run->longer[i] = gap == EDIT_DELETION ? pair.reference : pair.hypothesis;
        if (pair.edit == EDIT_SUBSTITUTION) {
            run->shorter[run->pairs++] = gap == EDIT_DELETION ? pair.hypothesis : pair.reference;
        } else if (pair.edit == gap && run->longer[i].size) {
            run->gaps++;
        } else {
            return false;
        }
    }
    return run->pairs && run->gaps;
}

static void pair_run(ExplainedPair *items, Edit gap, const ErrorRun *run) {
    /* The most likeness to come, after so many pairs and gaps. */
    size_t best[LONGEST_RUN + 1][LONGEST_RUN + 1] = {{0}};
    for (size_t pairs = run->pairs; pairs-- > 0;) {
        for (size_t gaps = run->gaps + 1; gaps-- > 0;) {
            size_t paired = likeness(run->longer[pairs + gaps], run->shorter[pairs]);
            best[pairs][gaps] = size_max(paired + best[pairs + 1][gaps], best[pairs][gaps + 1]);
        }
    }
    for (size_t at = 0, pairs = 0; at < run->pairs + run->gaps; at++) {
        size_t gaps = at - pairs;
        Span word = run->longer[at];
        bool takes =
            pairs < run->pairs &&
            likeness(word, run->shorter[pairs]) + best[pairs + 1][gaps] == best[pairs][gaps];
        Span other = takes ? run->shorter[pairs++] : span_of("");
        items[at].pair =
            (AlignedPair){takes ? EDIT_SUBSTITUTION : gap, gap == EDIT_DELETION ? word : other,
                          gap == EDIT_DELETION ? other : word};
    }
}

/* In each run of the recogniser's errors where one side has more words, pairs those that share the
   most at their starts and ends. The edits stay the same in number and kind. */
static void pair_alike(ExplainedPair *items, size_t count) {
    ErrorRun run;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && items[end].cause == CAUSE_RECOGNITION) {
            end++;
        }
        for (Edit gap = EDIT_DELETION; end - first <= LONGEST_RUN && gap <= EDIT_INSERTION; gap++) {
            if (read_run(items + first, end - first, gap, &run)) {
                pair_run(items + first, gap, &run);
            }
        }
    }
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
    if (!attributor_step(attributor, (Forgiveness)cause)) {
        return false;
    }
    for (size_t i = 0; i < explanation->count; i++) {
        LatticeMove move = attributor->explained.items[i];
        bool matches = false;
        if (explanation->items[i].cause == cause + 1 &&
            !is_free(attributor, move.from, move.to, &matches)) {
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

bool explain_freely(Attributor *attributor, const Alignment *words, Explanation *explanation) {
    return explain_along(attributor, NULL, words, explanation);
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
