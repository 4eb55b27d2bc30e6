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

/* Traces the step that forgives most, from first to last and in the shortest matches. */
static bool trace_moves(Attributor *attributor) {
    Lattice step;
    attributor->explained.count = 0;
    if (!attributor_step(attributor, FORGIVE_SPACING, &step)) {
        return false;
    }
    for (size_t i = 0; i < attributor->windows.count; i++) {
        attributor->moves.count = 0;
        if (!lattice_align(&attributor->aligner, &step, attributor->windows.items[i],
                           &(uint32_t){0}, &attributor->moves)) {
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
    for (size_t i = 0; i < attributor->explained.count; i++) {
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

bool explain(Attributor *attributor, const AttributionInput *input, const Alignment *words,
             Explanation *explanation) {
    if (!attributor_start(attributor, input) || !trace_moves(attributor) ||
        !list_pairs(attributor, words, explanation)) {
        return false;
    }
    pair_alike(explanation);
    return try_cause(attributor, CAUSE_READING, explanation) &&
           try_cause(attributor, CAUSE_UNMAPPED, explanation);
}
