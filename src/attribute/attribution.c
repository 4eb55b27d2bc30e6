/* The three realignments of a segment, and the labels of its errors. */
#include "attribute/attribution.h"

#include "attribute/word_match.h"

const char *const CAUSE_NAMES[] = {"unmapped", "reading", "spacing", "recognition"};

/* A long segment is cut in the middle of a run of hits once a piece has SHORT_PIECE words. As the
   piece grows a shorter run will do, and at the limit any place. */
enum { SHORT_PIECE = 200, LONG_RUN = 2 * MAX_RUN_WORDS };

/* How well a step's alignment explains a token. */
enum { MARK_NONE, MARK_JOINED, MARK_MATCHED };

bool attribution_cuts(Edits edits) {
    return edits_reference_size(edits) > EXACT_WORDS ||
           edits.hits + edits.substitutions + edits.insertions > 2 * EXACT_WORDS;
}

static Edits count_edits(const Path *path) {
    uint32_t counts[EDIT_INSERTION + 1] = {0};
    for (size_t i = 0; i < path->count; i++) {
        counts[path->items[i]]++;
    }
    return (Edits){counts[EDIT_HIT], counts[EDIT_SUBSTITUTION], counts[EDIT_DELETION],
                   counts[EDIT_INSERTION]};
}

/* Whether to cut before step `at` of the path, `length` steps after the last cut. */
static bool cuts_at(const Path *path, size_t at, size_t length) {
    if (length < SHORT_PIECE) {
        return false;
    }
    size_t reach = length >= EXACT_WORDS ? 0 : length >= EXACT_WORDS / 2 ? 1 : LONG_RUN / 2;
    for (size_t i = at - reach; i < at + reach; i++) {
        if (i >= path->count || path->items[i] != EDIT_HIT) {
            return false;
        }
    }
    return true;
}

/* Windows meet at points of the headline's alignment, so none can cost more than it does. */
static bool make_windows(Attributor *attributor, const Path *path) {
    const WordLattice *lattice = &attributor->lattice;
    Edits edits = count_edits(path);
    LatticeWindow window = {.bound = edits_errors(edits)};
    attributor->windows.count = 0;
    if (attribution_cuts(edits)) {
        uint32_t token = 0;
        size_t word = 0;
        window.bound = 0;
        for (size_t at = 0, start = 0; at < path->count; at++) {
            if (cuts_at(path, at, at - start)) {
                window.end = (LatticePoint){lattice_token(lattice, token),
                                            word ? lattice->headline.tokens.items[word - 1].to : 0};
                if (!ARRAY_PUSH(attributor->windows, window)) {
                    return false;
                }
                window = (LatticeWindow){.start = window.end};
                start = at;
            }
            token += path->items[at] != EDIT_INSERTION;
            word += path->items[at] != EDIT_DELETION;
            window.bound += path->items[at] != EDIT_HIT;
        }
    }
    window.end = (LatticePoint){lattice->token_count, lattice->node_count - 1};
    return ARRAY_PUSH(attributor->windows, window);
}

bool attributor_start(Attributor *attributor, const AttributionInput *input) {
    attributor->lattice.weighing = input->weighing;
    attributor->numbers = input->numbers;
    return word_lattice_build(&attributor->lattice,
                              (ReferenceForms){input->folded, input->matching, input->lost},
                              input->headline, input->readings) &&
           (!input->numbers || numbers_place(input->numbers, &attributor->lattice)) &&
           make_windows(attributor, input->path);
}

static bool matches_with_numbers(void *context, LatticePoint from, LatticePoints *ends) {
    Attributor *attributor = context;
    return word_lattice_matches(&attributor->lattice, from, ends) &&
           numbers_match(attributor->numbers, &attributor->lattice, from, ends);
}

bool attributor_step(Attributor *attributor, Forgiveness forgiveness, Lattice *step) {
    bool ok = word_lattice_step(&attributor->lattice, forgiveness, step);
    step->matches = word_lattice_matches;
    if (attributor->numbers && forgiveness >= FORGIVE_READING) {
        step->matches = matches_with_numbers;
        step->context = attributor;
    }
    return ok;
}

/* Sets `*cost` to the errors that one step leaves. */
static bool run_step(Attributor *attributor, Forgiveness forgiveness, bool traced, uint32_t *cost) {
    Lattice step;
    if (!attributor_step(attributor, forgiveness, &step)) {
        return false;
    }
    attributor->moves.count = 0;
    *cost = 0;
    for (size_t i = 0; i < attributor->windows.count; i++) {
        LatticeWindow window = attributor->windows.items[i];
        uint32_t part = 0;
        if (attributor->lattice.strictness == MATCH_STRICT) {
            window.bound = window.end.token + window.end.node; /* hits may fail too */
        }
        if (window.bound && !lattice_align(&attributor->aligner, &step, window, &part,
                                           traced ? &attributor->moves : NULL)) {
            return false;
        }
        *cost += part;
    }
    return true;
}

static bool mark_moves(Attributor *attributor) {
    const WordLattice *lattice = &attributor->lattice;
    if (!ARRAY_RESERVE(attributor->token_marks, lattice->token_count) ||
        !ARRAY_RESERVE(attributor->node_marks, lattice->node_count)) {
        return false;
    }
    memset(attributor->token_marks.items, MARK_NONE, lattice->token_count);
    memset(attributor->node_marks.items, MARK_NONE, lattice->node_count);
    for (size_t i = 0; i < attributor->moves.count; i++) {
        const LatticeMove *move = &attributor->moves.items[i];
        size_t nodes = move->to.node - move->from.node;
        if (!move->error) {
            memset(attributor->token_marks.items + move->from.token, MARK_MATCHED,
                   move->to.token - move->from.token);
        }
        if (!move->error || nodes > 1) {
            memset(attributor->node_marks.items + move->from.node,
                   move->error ? MARK_JOINED : MARK_MATCHED, nodes);
        }
    }
    return true;
}

/* Gives `cause` to `count` of the errors that still count as recognition: those that the step's
   alignment explains best, and among equals the first. */
static void label(const Attributor *attributor, const Path *path, Cause cause, uint32_t count,
                  uint8_t *causes) {
    const LatticeToken *words = attributor->lattice.headline.tokens.items;
    for (int least = 2 * MARK_MATCHED; least >= 0; least--) {
        size_t token = 0;
        size_t word = 0;
        for (size_t at = 0; count && at < path->count; at++) {
            uint8_t edit = path->items[at];
            int marks =
                edit != EDIT_INSERTION
                    ? attributor->token_marks.items[lattice_token(&attributor->lattice, token++)]
                    : 0;
            marks += edit != EDIT_DELETION ? attributor->node_marks.items[words[word++].from] : 0;
            marks *= edit == EDIT_SUBSTITUTION ? 1 : 2;
            if (causes[at] == CAUSE_RECOGNITION && marks >= least) {
                causes[at] = (uint8_t)cause;
                count--;
            }
        }
    }
}

/* Starts with the step that forgives most, which often shows that the others need no search. */
static bool find_shares(Attributor *attributor, const AttributionInput *input, uint32_t errors,
                        Shares *shares) {
    uint32_t spaced = 0;
    if (!run_step(attributor, FORGIVE_SPACING, false, &spaced)) {
        return false;
    }
    bool lossy = spaced < errors && (input->lost.count || symbols_have_lost(input->headline));
    uint32_t read = lossy || input->readings ? spaced : errors;
    if (read < errors && attributor->lattice.forgave_spacing &&
        !run_step(attributor, FORGIVE_READING, false, &read)) {
        return false;
    }
    uint32_t mapped = lossy ? read : errors;
    if (mapped < errors && input->readings &&
        !run_step(attributor, FORGIVE_UNMAPPED, false, &mapped)) {
        return false;
    }
    *shares = (Shares){{errors - mapped, mapped - read, read - spaced, spaced}};
    return true;
}

bool attribute(Attributor *attributor, const AttributionInput *input, Shares *shares,
               uint8_t *causes) {
    const Path *path = input->path;
    if (!attributor_start(attributor, input) ||
        !find_shares(attributor, input, edits_errors(count_edits(path)), shares)) {
        return false;
    }
    for (size_t at = 0; causes && at < path->count; at++) {
        causes[at] = path->items[at] == EDIT_HIT ? CAUSE_NONE : CAUSE_RECOGNITION;
    }
    for (int step = FORGIVE_UNMAPPED; causes && step <= FORGIVE_SPACING; step++) {
        if (shares->errors[step]) {
            if (!run_step(attributor, (Forgiveness)step, true, &(uint32_t){0}) ||
                !mark_moves(attributor)) {
                return false;
            }
            label(attributor, path, (Cause)step, shares->errors[step], causes);
        }
    }
    return true;
}

bool attributor_count(Attributor *attributor, Strictness strictness, uint32_t *errors) {
    attributor->lattice.strictness = strictness;
    bool ok = run_step(attributor, strictness == MATCH_STRICT ? FORGIVE_READING : FORGIVE_SPACING,
                       false, errors);
    attributor->lattice.strictness = MATCH_USUAL;
    return ok;
}

void attributor_free(Attributor *attributor) {
    word_lattice_free(&attributor->lattice);
    lattice_aligner_free(&attributor->aligner);
    free(attributor->windows.items);
    free(attributor->moves.items);
    free(attributor->explained.items);
    free(attributor->stops.items);
    free(attributor->token_marks.items);
    free(attributor->node_marks.items);
    *attributor = (Attributor){0};
}
