/* A search for each distinct unmapped character. A long segment is first cut along the alignment
   that forgives them all, so that each search covers only a part that has its character. */
#include "attribute/attribution.h"

/* A segment of more than WHOLE_STEPS is cut after SHORT_MOVES, between two matches on either side.
   As the part grows one will do, and then any place. */
enum { WHOLE_STEPS = 200, SHORT_MOVES = 16, LONG_MOVES = 64, MOST_MOVES = 128 };

/* An unmapped character's key is its code point, plus IN_REFERENCE on that side. */
static const uint32_t IN_REFERENCE = 1U << 31;
static const uint32_t NO_CHARACTER = UINT32_MAX;
static const uint32_t EVERY_CHARACTER = UINT32_MAX - 1;

typedef struct {
    Span folded;
    Symbols reference, hypothesis;
} SegmentPart;

/* The symbols of both sides in a row, each with its key in `lost`. */
static Symbol symbol_of(SegmentPart part, size_t at) {
    if (at >= part.reference.count) {
        return part.hypothesis.items[at - part.reference.count];
    }
    Symbol symbol = part.reference.items[at];
    symbol.lost |= IN_REFERENCE;
    return symbol;
}

/* The errors when the character `key` is not forgiven, or `bound` if they are no fewer. */
static bool errors_with(LostCoster *coster, SegmentPart part, uint32_t key, uint32_t bound,
                        uint32_t *errors) {
    Attributor *attributor = &coster->part;
    WordLattice *lattice = &attributor->lattice;
    size_t count = part.reference.count + part.hypothesis.count;
    if (!ARRAY_RESERVE(coster->symbols, count)) {
        return false;
    }
    Symbol *symbols = coster->symbols.items;
    for (size_t i = 0; i < count; i++) {
        symbols[i] = symbol_of(part, i);
        if (symbol_is_lost(symbols[i].kind) && (symbols[i].lost == key || key == EVERY_CHARACTER)) {
            symbols[i].kind = symbols[i].kind == SYMBOL_UNMAPPED ? SYMBOL_LETTER : SYMBOL_SEPARATOR;
        }
        symbols[i].lost &= ~IN_REFERENCE;
    }
    ReferenceForms reference = {part.folded, part.folded, {symbols, part.reference.count}};
    Symbols hypothesis = {symbols + part.reference.count, part.hypothesis.count};
    if (!word_lattice_build(lattice, reference, hypothesis, NULL) ||
        !attributor_step(attributor, FORGIVE_UNMAPPED)) {
        return false;
    }
    LatticeWindow window = {{0, 0}, {lattice->token_count, lattice->node_count - 1}, bound};
    return lattice_align(&attributor->aligner, &attributor->step, window, NULL, errors, NULL);
}

static bool cost_part(LostCoster *coster, SegmentPart part) {
    KeyIndex lost = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < part.reference.count + part.hypothesis.count; i++) {
        Symbol symbol = symbol_of(part, i);
        ok = !symbol_is_lost(symbol.kind) || key_add(&lost, symbol.lost) != NOT_FOUND;
    }
    uint32_t most = 0;
    uint32_t least = 0;
    ok =
        ok && (!lost.keys.count || (errors_with(coster, part, EVERY_CHARACTER, UINT32_MAX, &most) &&
                                    errors_with(coster, part, NO_CHARACTER, most, &least)));
    for (size_t i = 0; ok && least < most && i < lost.keys.count; i++) {
        uint32_t key = (uint32_t)lost.keys.items[i];
        uint32_t errors = most;
        ok = (lost.keys.count == 1 || errors_with(coster, part, key, most, &errors)) &&
             (errors <= least ||
              ARRAY_PUSH(coster->costs,
                         (LostCost){key & ~IN_REFERENCE, errors - least, key >= IN_REFERENCE}));
    }
    key_index_free(&lost);
    return ok;
}

/* Whether to cut after the move at `at`, in a path that is last first. */
static bool cuts_after(const LatticePath *moves, size_t at, size_t length) {
    size_t reach = (size_t)(length < MOST_MOVES) + (length < LONG_MOVES);
    bool cuts = length >= SHORT_MOVES && at >= reach && at + reach <= moves->count;
    for (size_t i = at - reach; cuts && i < at + reach; i++) {
        cuts = !moves->items[i].error;
    }
    return cuts;
}

/* Takes the symbols before `end` off `*rest`, which is what is left of `all`. */
static Symbols take_symbols(Symbols *rest, Symbols all, size_t end) {
    Symbols taken = {rest->items, end - (all.count - rest->count)};
    *rest = (Symbols){end ? all.items + end : all.items, all.count - end};
    return taken;
}

/* Costs all parts but the last, which it leaves in `*rest`. */
static bool cost_first_parts(LostCoster *coster, const AttributionInput *input, SegmentPart *rest) {
    Attributor *attributor = &coster->whole;
    const WordLattice *lattice = &attributor->lattice;
    const Layer *layer = &lattice->headline;
    LatticePath *moves = &attributor->moves;
    bool ok = attributor_start(attributor, input);
    moves->count = 0;
    for (size_t i = attributor->windows.count; ok && i-- > 0;) {
        ok = attributor_align(attributor, &attributor->windows.items[i], FORGIVE_UNMAPPED,
                              &(uint32_t){0}, moves);
    }
    for (size_t at = moves->count, start = at, next = 0, tokens = 0; ok && at-- > 0;) {
        LatticePoint point = moves->items[at].to;
        if (!cuts_after(moves, at, start - at)) {
            continue;
        }
        while (next < layer->tokens.count && layer->tokens.items[next].from < point.node) {
            next++;
        }
        size_t hypothesis_end = next < layer->tokens.count ? layer->tokens.items[next].wide_first
                                                           : input->headline.count;
        size_t reference_end = point.token < lattice->lossy.count
                                   ? lattice->lossy.items[point.token].first
                                   : input->lost.count;
        ok = cost_part(
            coster,
            (SegmentPart){take_tokens(&rest->folded, folded_token(lattice, point.token) - tokens),
                          take_symbols(&rest->reference, input->lost, reference_end),
                          take_symbols(&rest->hypothesis, input->headline, hypothesis_end)});
        tokens = folded_token(lattice, point.token);
        start = at;
    }
    return ok;
}

bool find_lost_costs(LostCoster *coster, const AttributionInput *input) {
    SegmentPart rest = {input->folded, input->lost, input->headline};
    coster->costs.count = 0;
    return (input->path->count <= WHOLE_STEPS || cost_first_parts(coster, input, &rest)) &&
           cost_part(coster, rest);
}
