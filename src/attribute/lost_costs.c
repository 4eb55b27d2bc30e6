/* A search for each distinct unmapped character. A long segment is first cut along the alignment
   that forgives them all, so that each search covers only a piece that has its character. */
#include "attribute/lost_costs.h"

#include "base/dictionary.h"

/* A segment of more than WHOLE_STEPS is cut after SHORT_MOVES, between two matches on either side.
   As the piece grows one will do, and then any place. */
enum { WHOLE_STEPS = 200, SHORT_MOVES = 16, LONG_MOVES = 64, MOST_MOVES = 128 };

/* In place of a code point. */
static const uint32_t NO_CHARACTER = UINT32_MAX;
static const uint32_t EVERY_CHARACTER = UINT32_MAX - 1;

/* Whether to cut after the move at `at`, in a path that is last first. */
static bool cuts_after(const LatticePath *moves, size_t at, size_t length) {
    size_t reach = length >= MOST_MOVES ? 0 : length >= LONG_MOVES ? 1 : 2;
    bool cuts = length >= SHORT_MOVES && at >= reach && at + reach <= moves->count;
    for (size_t i = at - reach; cuts && i < at + reach; i++) {
        cuts = !moves->items[i].error;
    }
    return cuts;
}

static bool cut_pieces(LostCoster *coster, const AttributionInput *input) {
    Attributor *attributor = &coster->attributor;
    const Layer *layer = &attributor->lattice.headline;
    LatticePath *moves = &attributor->moves;
    Lattice step;
    if (!attributor_start(attributor, input) ||
        !attributor_step(attributor, FORGIVE_UNMAPPED, &step)) {
        return false;
    }
    moves->count = 0;
    for (size_t i = attributor->windows.count; i-- > 0;) {
        if (!lattice_align(&attributor->aligner, &step, attributor->windows.items[i],
                           &(uint32_t){0}, moves)) {
            return false;
        }
    }
    for (size_t at = moves->count, start = at, next = 0; at-- > 0;) {
        LatticePoint point = moves->items[at].to;
        if (!cuts_after(moves, at, start - at)) {
            continue;
        }
        while (next < layer->tokens.count && layer->tokens.items[next].from < point.node) {
            next++;
        }
        size_t symbol = next < layer->tokens.count ? layer->tokens.items[next].wide_first
                                                   : input->headline.count;
        if (!ARRAY_PUSH(coster->ends, (PieceEnd){point.token, symbol})) {
            return false;
        }
        start = at;
    }
    return true;
}

static bool is_unmapped(const Symbol *symbol) {
    return symbol->kind == SYMBOL_UNMAPPED || symbol->kind == SYMBOL_UNMAPPED_SPACE;
}

/* The errors when `codepoint` is not forgiven, or `bound` if they are no fewer. */
static bool errors_with(LostCoster *coster, Span folded, Symbols heard, uint32_t codepoint,
                        uint32_t bound, uint32_t *errors) {
    Attributor *attributor = &coster->attributor;
    WordLattice *lattice = &attributor->lattice;
    Lattice step;
    if (!ARRAY_RESERVE(coster->symbols, heard.count)) {
        return false;
    }
    for (size_t i = 0; i < heard.count; i++) {
        Symbol symbol = heard.items[i];
        if (is_unmapped(&symbol) && (symbol.lost == codepoint || codepoint == EVERY_CHARACTER)) {
            symbol.kind = symbol.kind == SYMBOL_UNMAPPED ? SYMBOL_LETTER : SYMBOL_SEPARATOR;
        }
        coster->symbols.items[i] = symbol;
    }
    return word_lattice_build(lattice, folded, folded,
                              (Symbols){coster->symbols.items, heard.count}, NULL) &&
           attributor_step(attributor, FORGIVE_UNMAPPED, &step) &&
           lattice_align(
               &attributor->aligner, &step,
               (LatticeWindow){{0, 0}, {lattice->token_count, lattice->node_count - 1}, bound},
               errors, NULL);
}

static bool cost_piece(LostCoster *coster, Span folded, Symbols heard) {
    Dictionary lost = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < heard.count; i++) {
        const Symbol *symbol = &heard.items[i];
        ok = !is_unmapped(symbol) ||
             dictionary_add(&lost, (Span){(const char *)&symbol->lost, sizeof symbol->lost}) !=
                 NOT_FOUND;
    }
    uint32_t most = 0;
    uint32_t least = 0;
    ok = ok && (!lost.keys.count ||
                (errors_with(coster, folded, heard, EVERY_CHARACTER, UINT32_MAX, &most) &&
                 errors_with(coster, folded, heard, NO_CHARACTER, most, &least)));
    for (size_t i = 0; ok && least < most && i < lost.keys.count; i++) {
        uint32_t codepoint = 0;
        uint32_t errors = most;
        memcpy(&codepoint, lost.keys.items[i].data, sizeof codepoint);
        ok = (lost.keys.count == 1 ||
              errors_with(coster, folded, heard, codepoint, most, &errors)) &&
             (errors <= least || ARRAY_PUSH(coster->costs, (LostCost){codepoint, errors - least}));
    }
    dictionary_free(&lost);
    return ok;
}

/* Takes `count` words off `*rest`, or all that it has. */
static Span take_words(Span *rest, uint32_t count) {
    size_t end = 0;
    for (; count && rest->data && end < rest->size; end++) {
        count -= rest->data[end] == ' ';
    }
    Span taken = span_slice(*rest, 0, end - (end && rest->data[end - 1] == ' '));
    *rest = span_slice(*rest, end, rest->size);
    return taken;
}

bool find_lost_costs(LostCoster *coster, const AttributionInput *input) {
    coster->costs.count = coster->ends.count = 0;
    bool ok = (input->path->count <= WHOLE_STEPS || cut_pieces(coster, input)) &&
              ARRAY_PUSH(coster->ends, (PieceEnd){UINT32_MAX, input->headline.count});
    Span rest = input->folded;
    PieceEnd start = {0, 0};
    for (size_t i = 0; ok && i < coster->ends.count; i++) {
        PieceEnd end = coster->ends.items[i];
        ok = cost_piece(coster, take_words(&rest, end.token - start.token),
                        (Symbols){input->headline.items + start.symbol, end.symbol - start.symbol});
        start = end;
    }
    return ok;
}

void lost_coster_free(LostCoster *coster) {
    free(coster->costs.items);
    attributor_free(&coster->attributor);
    free(coster->ends.items);
    free(coster->symbols.items);
    *coster = (LostCoster){0};
}
