/* The three realignments of a segment's words, and the labels of its errors. */
#include "attribute/attribution.h"

const char *const CAUSE_NAMES[] = {"unmapped", "reading", "spacing", "recognition"};

/* A long segment is cut in the middle of a run of hits once a window has SHORT_WINDOW words. As the
   window grows a shorter run will do, and at the limit any place. */
enum { SHORT_WINDOW = 200, LONG_RUN = 2 * MAX_RUN_WORDS };

/* In bytes. A longer text nearly always has a match that forgives spacing. */
enum { LONGEST_TESTED = 1000 };

/* How well a step's alignment explains a token. */
enum { MARK_NONE, MARK_JOINED, MARK_MATCHED };

bool attribution_cuts(Edits edits) {
    return edits_reference_size(edits) > EXACT_WORDS ||
           edits.hits + edits.substitutions + edits.insertions > 2 * EXACT_WORDS;
}

/* Where each word of a short text starts, and one more start past its end. Returns their number. */
static size_t find_word_starts(Span text, uint16_t *starts) {
    size_t count = 1;
    starts[0] = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < text.size; at++) {
        starts[count] = (uint16_t)(at + 1);
        count += text.data[at] == ' ';
    }
    starts[count] = (uint16_t)(text.size + 1);
    return text.size ? count : 0;
}

/* Whether the texts have the same letters from `i` and `j` up to the end of a word in both. */
static bool spell_alike(Span a, size_t i, Span b, size_t j) {
    for (;; i++, j++) {
        bool a_ends = i == a.size || a.data[i] == ' ';
        bool b_ends = j == b.size || b.data[j] == ' ';
        if (a_ends && b_ends) {
            return true;
        }
        i += a_ends;
        j += b_ends;
        if (i >= a.size || j >= b.size || a.data[i] != b.data[j]) {
            return false;
        }
    }
}

/* The first match that forgives spacing starts with two words of different lengths. If it saves an
   error, fewer than `errors` come before it, so the numbers of those words differ by less. */
bool spacing_may_explain_words(Span reference, Span hypothesis, uint32_t errors) {
    if (size_max(reference.size, hypothesis.size) > LONGEST_TESTED) {
        return true;
    }
    uint16_t rows[LONGEST_TESTED + 2];
    uint16_t columns[LONGEST_TESTED + 2];
    size_t row_count = find_word_starts(reference, rows);
    size_t column_count = find_word_starts(hypothesis, columns);
    for (size_t i = 0; i < row_count; i++) {
        for (size_t j = i + 1 - size_min(i + 1, errors); j < size_min(i + errors, column_count);
             j++) {
            if (reference.data[rows[i]] == hypothesis.data[columns[j]] &&
                rows[i + 1] - rows[i] != columns[j + 1] - columns[j] &&
                spell_alike(reference, rows[i], hypothesis, columns[j])) {
                return true;
            }
        }
    }
    return false;
}

static Edits count_edits(const Path *path) {
    Edits edits = {0};
    for (size_t i = 0; i < path->count; i++) {
        edits.hits += path->items[i] == EDIT_HIT;
        edits.substitutions += path->items[i] == EDIT_SUBSTITUTION;
        edits.deletions += path->items[i] == EDIT_DELETION;
        edits.insertions += path->items[i] == EDIT_INSERTION;
    }
    return edits;
}

/* Whether to cut before step `at` of the path, `length` steps after the last cut. */
static bool cuts_at(const Path *path, size_t at, size_t length) {
    if (length < SHORT_WINDOW) {
        return false;
    }
    size_t reach = length < EXACT_WORDS / 2 ? LONG_RUN / 2 : 1;
    for (size_t i = at - reach; length < EXACT_WORDS && i < at + reach; i++) {
        if (i >= path->count || path->items[i] != EDIT_HIT) {
            return false;
        }
    }
    return true;
}

/* Windows meet at points of the headline's alignment, so none can cost more than it does. */
static bool make_windows(Attributor *attributor, const Path *path) {
    const WordLattice *lattice = &attributor->lattice;
    bool cuts = attribution_cuts(count_edits(path));
    LatticeWindow window = {0};
    attributor->windows.count = 0;
    for (size_t at = 0, start = 0, tokens = 0, words = 0; at < path->count; at++) {
        if (cuts && cuts_at(path, at, at - start)) {
            window.end = counted_point(lattice, tokens, words);
            if (!ARRAY_PUSH(attributor->windows, window)) {
                return false;
            }
            window = (LatticeWindow){.start = window.end};
            start = at;
        }
        tokens += path->items[at] != EDIT_INSERTION;
        words += path->items[at] != EDIT_DELETION;
        window.bound += path->items[at] != EDIT_HIT;
    }
    window.end = (LatticePoint){lattice->token_count, lattice->node_count - 1};
    return ARRAY_PUSH(attributor->windows, window);
}

bool attributor_start(Attributor *attributor, const AttributionInput *input) {
    attributor->lattice.weighing = input->weighing;
    attributor->numbers = input->numbers;
    attributor->tabled = NULL;
    return word_lattice_build(&attributor->lattice,
                              (ReferenceForms){input->folded, input->matching, input->lost},
                              input->headline, input->readings) &&
           (!input->numbers || numbers_place(input->numbers, &attributor->lattice)) &&
           make_windows(attributor, input->path);
}

static bool find_matches(void *context, LatticePoint from, LatticePoints *ends) {
    Attributor *attributor = context;
    WordLattice *lattice = &attributor->lattice;
    return word_matches(lattice, from, ends) &&
           (!attributor->numbers || lattice->forgiveness < FORGIVE_READING ||
            numbers_match(attributor->numbers, lattice, from, ends));
}

bool attributor_step(Attributor *attributor, Forgiveness forgiveness) {
    bool ok = word_lattice_step(&attributor->lattice, forgiveness, &attributor->step);
    attributor->step.matches = find_matches;
    attributor->step.context = attributor;
    return ok;
}

/* Lists the window's candidates, which serve every step. */
static bool start_table(Attributor *attributor, const LatticeWindow *window) {
    WordLattice *lattice = &attributor->lattice;
    Strictness strictness = lattice->strictness;
    LatticeTable *table = &attributor->table;
    lattice->strictness = MATCH_POSSIBLE;
    bool ok = attributor_step(attributor, FORGIVE_SPACING) &&
              find_match_starts(lattice, attributor->numbers, *window) &&
              lattice_table_start(table, &attributor->step, *window, lattice->match_starts.items);
    /* The model refuses most candidates, so it is asked once for all steps. */
    lattice->strictness = MATCH_WIDEST;
    ok = ok && (!lattice->weighing.weights ||
                lattice_table_fill(table, &attributor->step, window->bound, true, &(uint32_t){0}));
    lattice->strictness = strictness;
    attributor->tabled = ok ? window : NULL;
    return ok;
}

bool attributor_align(Attributor *attributor, const LatticeWindow *window, Forgiveness forgiveness,
                      uint32_t *cost, LatticePath *path) {
    LatticeTable *table = lattice_suits_table(*window) ? &attributor->table : NULL;
    LatticeWindow searched = *window;
    if (attributor->lattice.strictness == MATCH_STRICT) {
        searched.bound = window->end.token + window->end.node; /* hits may fail too */
    }
    if ((table && attributor->tabled != window && !start_table(attributor, window)) ||
        !attributor_step(attributor, forgiveness)) {
        return false;
    }
    const Lattice *step = &attributor->step;
    if (table) {
        /* A cost over the limit is that of some alignment, so it is a sure limit for a second try.
         */
        if (!lattice_table_fill(table, step, window->bound, false, cost) ||
            (*cost > window->bound && !lattice_table_fill(table, step, *cost, false, cost))) {
            return false;
        }
        if (!path) {
            *cost = (uint32_t)size_min(*cost, searched.bound);
            return true;
        }
    }
    return lattice_align(&attributor->aligner, step, searched, table, cost, path);
}

/* Starts with the step that forgives most, which often shows that the others need no search. */
static bool add_shares(Attributor *attributor, const LatticeWindow *window, bool has_lost,
                       Shares *shares) {
    const WordLattice *lattice = &attributor->lattice;
    uint32_t errors = window->bound;
    uint32_t spaced = 0;
    if (errors && !attributor_align(attributor, window, FORGIVE_SPACING, &spaced, NULL)) {
        return false;
    }
    uint32_t read = has_lost || lattice->has_readings ? spaced : errors;
    if (read < errors && lattice->forgave_spacing &&
        !attributor_align(attributor, window, FORGIVE_READING, &read, NULL)) {
        return false;
    }
    uint32_t mapped = has_lost ? read : errors;
    if (mapped < errors && lattice->has_readings &&
        !attributor_align(attributor, window, FORGIVE_UNMAPPED, &mapped, NULL)) {
        return false;
    }
    shares_add(shares, errors, mapped, read, spaced);
    return true;
}

/* Traces a step, and marks each reference token and then each node. */
static bool mark_step(Attributor *attributor, Forgiveness forgiveness) {
    const WordLattice *lattice = &attributor->lattice;
    size_t count = (size_t)lattice->token_count + lattice->node_count;
    bool ok = ARRAY_RESERVE(attributor->marks, count);
    attributor->moves.count = 0;
    for (size_t i = 0; ok && i < attributor->windows.count; i++) {
        const LatticeWindow *window = &attributor->windows.items[i];
        ok = !window->bound ||
             attributor_align(attributor, window, forgiveness, &(uint32_t){0}, &attributor->moves);
    }
    if (!ok) {
        return false;
    }
    uint8_t *marks = memset(attributor->marks.items, MARK_NONE, count);
    for (size_t i = 0; i < attributor->moves.count; i++) {
        const LatticeMove *move = &attributor->moves.items[i];
        size_t nodes = move->to.node - move->from.node;
        if (!move->error) {
            memset(marks + move->from.token, MARK_MATCHED, move->to.token - move->from.token);
        }
        if (!move->error || nodes > 1) {
            memset(marks + lattice->token_count + move->from.node,
                   move->error ? MARK_JOINED : MARK_MATCHED, nodes);
        }
    }
    return true;
}

/* Gives `cause` to `count` of the errors that still count as recognition: those that the step's
   alignment explains best, and among equals the first. */
static void label(const Attributor *attributor, const Path *path, Cause cause, uint32_t count,
                  uint8_t *causes) {
    const WordLattice *lattice = &attributor->lattice;
    const uint8_t *token_marks = attributor->marks.items;
    const uint8_t *node_marks = token_marks + lattice->token_count;
    const LatticeToken *words = lattice->headline.tokens.items;
    for (int least = 2 * MARK_MATCHED; least >= 0; least--) {
        for (size_t at = 0, token = 0, word = 0; count && at < path->count; at++) {
            uint8_t edit = path->items[at];
            int marks = edit != EDIT_INSERTION ? token_marks[lattice_token(lattice, token++)] : 0;
            marks += edit != EDIT_DELETION ? node_marks[words[word++].from] : 0;
            marks *= edit == EDIT_SUBSTITUTION ? 1 : 2;
            if (causes[at] == CAUSE_RECOGNITION && marks >= least) {
                causes[at] = (uint8_t)cause;
                count--;
            }
        }
    }
}

bool attribute(Attributor *attributor, const AttributionInput *input, Shares *shares,
               uint8_t *causes) {
    const Path *path = input->path;
    bool has_lost = input->lost.count || symbols_have_lost(input->headline);
    bool ok = attributor_start(attributor, input);
    *shares = (Shares){{0}};
    for (size_t i = 0; ok && i < attributor->windows.count; i++) {
        ok = add_shares(attributor, &attributor->windows.items[i], has_lost, shares);
    }
    for (size_t at = 0; causes && at < path->count; at++) {
        causes[at] = path->items[at] == EDIT_HIT ? CAUSE_NONE : CAUSE_RECOGNITION;
    }
    for (int step = FORGIVE_UNMAPPED; ok && causes && step <= FORGIVE_SPACING; step++) {
        if (shares->errors[step] && (ok = mark_step(attributor, (Forgiveness)step))) {
            label(attributor, path, (Cause)step, shares->errors[step], causes);
        }
    }
    return ok;
}

bool attributor_range(Attributor *attributor, uint32_t *lenient, uint32_t *strict) {
    bool has_errors = *lenient > 0;
    bool ok = true;
    *lenient = *strict = 0;
    /* From the last window, whose table is still there. */
    for (size_t i = attributor->windows.count; ok && i-- > 0;) {
        const LatticeWindow *window = &attributor->windows.items[i];
        uint32_t fewest = 0;
        uint32_t most = 0;
        attributor->lattice.strictness = MATCH_LENIENT;
        ok = !has_errors || !window->bound ||
             attributor_align(attributor, window, FORGIVE_SPACING, &fewest, NULL);
        attributor->lattice.strictness = MATCH_STRICT;
        ok = ok && attributor_align(attributor, window, FORGIVE_READING, &most, NULL);
        *lenient += fewest;
        *strict += most;
    }
    attributor->lattice.strictness = MATCH_USUAL;
    return ok;
}

void attributor_free(Attributor *attributor) {
    word_lattice_free(&attributor->lattice);
    lattice_aligner_free(&attributor->aligner);
    lattice_table_free(&attributor->table);
    free(attributor->windows.items);
    free(attributor->moves.items);
    free(attributor->explained.items);
    free(attributor->stops.items);
    free(attributor->marks.items);
    free(attributor->folded.items);
    free(attributor->matching.items);
    free(attributor->spare.items);
    free(attributor->lossy.items);
    free(attributor->explanation.items);
    buffer_free(&attributor->substituted_folded);
    buffer_free(&attributor->substituted_matching);
    buffer_free(&attributor->closer.folded);
    buffer_free(&attributor->closer.matching);
    for (size_t i = 0; i < COUNT_OF(attributor->closer.kept); i++) {
        free(attributor->closer.kept[i].items);
    }
    *attributor = (Attributor){0};
}
