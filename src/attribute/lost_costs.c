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

/* Added to a code point that the reference lost. */
static const uint32_t IN_REFERENCE = 1U << 31;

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
        const WrittenTokens *tokens = &attributor->lattice.written;
        size_t written =
            point.token < tokens->count ? tokens->items[point.token].first : input->lost.count;
        if (!ARRAY_PUSH(coster->ends, (PieceEnd){folded_token(&attributor->lattice, point.token),
                                                 written, symbol})) {
            return false;
        }
        start = at;
    }
    return true;
}

typedef struct {
    Span folded;
    Symbols written, heard;
} CostedPiece;

/* The symbols of both sides in a row. */
static Symbol symbol_of(CostedPiece piece, size_t at) {
    Symbol symbol = at < piece.written.count ? piece.written.items[at]
                                             : piece.heard.items[at - piece.written.count];
    symbol.lost |= at < piece.written.count ? IN_REFERENCE : 0;
    return symbol;
}

/* The errors when `codepoint` is not forgiven, or `bound` if they are no fewer. */
static bool errors_with(LostCoster *coster, CostedPiece piece, uint32_t codepoint, uint32_t bound,
                        uint32_t *errors) {
    Attributor *attributor = &coster->attributor;
    WordLattice *lattice = &attributor->lattice;
    size_t count = piece.written.count + piece.heard.count;
    Lattice step;
    if (!ARRAY_RESERVE(coster->symbols, count)) {
        return false;
    }
    Symbol *symbols = coster->symbols.items;
    for (size_t i = 0; i < count; i++) {
        symbols[i] = symbol_of(piece, i);
        if (symbol_is_lost(symbols[i].kind) &&
            (symbols[i].lost == codepoint || codepoint == EVERY_CHARACTER)) {
            symbols[i].kind = symbols[i].kind == SYMBOL_UNMAPPED ? SYMBOL_LETTER : SYMBOL_SEPARATOR;
        }
        symbols[i].lost &= ~IN_REFERENCE;
    }
    ReferenceForms reference = {piece.folded, piece.folded, {symbols, piece.written.count}};
    return word_lattice_build(lattice, reference,
                              (Symbols){symbols + piece.written.count, piece.heard.count}, NULL) &&
           attributor_step(attributor, FORGIVE_UNMAPPED, &step) &&
           lattice_align(
               &attributor->aligner, &step,
               (LatticeWindow){{0, 0}, {lattice->token_count, lattice->node_count - 1}, bound},
               errors, NULL);
}

static bool cost_piece(LostCoster *coster, CostedPiece piece) {
    Dictionary lost = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < piece.written.count + piece.heard.count; i++) {
        Symbol symbol = symbol_of(piece, i);
        ok = !symbol_is_lost(symbol.kind) ||
             dictionary_add(&lost, (Span){(const char *)&symbol.lost, sizeof symbol.lost}) !=
                 NOT_FOUND;
    }
    uint32_t most = 0;
    uint32_t least = 0;
    ok = ok &&
         (!lost.keys.count || (errors_with(coster, piece, EVERY_CHARACTER, UINT32_MAX, &most) &&
                               errors_with(coster, piece, NO_CHARACTER, most, &least)));
    for (size_t i = 0; ok && least < most && i < lost.keys.count; i++) {
        uint32_t codepoint = 0;
        uint32_t errors = most;
        memcpy(&codepoint, lost.keys.items[i].data, sizeof codepoint);
        ok = (lost.keys.count == 1 || errors_with(coster, piece, codepoint, most, &errors)) &&
             (errors <= least ||
              ARRAY_PUSH(coster->costs, (LostCost){codepoint & ~IN_REFERENCE, errors - least,
                                                   codepoint >= IN_REFERENCE}));
    }
    dictionary_free(&lost);
    return ok;
}

static Symbols symbols_between(Symbols symbols, size_t first, size_t end) {
    return (Symbols){first ? symbols.items + first : symbols.items, end - first};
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
    bool ok =
        (input->path->count <= WHOLE_STEPS || cut_pieces(coster, input)) &&
        ARRAY_PUSH(coster->ends, (PieceEnd){UINT32_MAX, input->lost.count, input->headline.count});
    Span rest = input->folded;
    PieceEnd start = {0};
    for (size_t i = 0; ok && i < coster->ends.count; i++) {
        PieceEnd end = coster->ends.items[i];
        ok = cost_piece(coster,
                        (CostedPiece){take_words(&rest, end.token - start.token),
                                      symbols_between(input->lost, start.written, end.written),
                                      symbols_between(input->headline, start.heard, end.heard)});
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
