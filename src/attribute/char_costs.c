/* Edit distance over a lattice of characters, a column of the table for each symbol. Alternatives
   start from copies of one column and end in the least of theirs, so readings are never listed. */
#include "attribute/char_costs.h"

static const uint32_t UNREACHED = UINT32_MAX;
/* How many symbols from an unmapped character a mapped letter of its word is looked for. */
enum { LETTER_REACH = 64 };

/* The least costs with some of the reference used up. */
typedef struct {
    uint32_t best;
    /* Of the paths that end in a letter's hit and then only skip spaces. Another letter's hit must
       follow, so spacing is forgiven only between two letters that are right. */
    uint32_t joined;
} CostCell;

typedef struct {
    CostCell cells[REGION_ROOM + 1];
} CostColumn;

/* One layer of the hypothesis, and the form of the reference that it is compared with. */
typedef struct {
    Symbols symbols;
    const uint32_t *letters;
    /* Of the last gap that was met: where it ends, and which symbol is the text's one space. */
    size_t gap_end, gap_space;
} CharLayer;

typedef struct {
    size_t length; /* of the reference */
    bool counts_spaces, spacing, lossy;
    Forgiven *forgiven;
    CharLayer headline, readings;
} CharSearch;

static inline uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Only a column's first `length` + 1 cells are ever set or read. The analyser cannot see that the
   length stays the same, and clearing the rest would cost more than the search.
   NOLINTBEGIN(clang-analyzer-core.CallAndMessage,clang-analyzer-core.uninitialized.*) */

static void copy_column(const CharSearch *search, CostColumn *to, const CostColumn *from) {
    memcpy(to->cells, from->cells, (search->length + 1) * sizeof(CostCell));
}

static void merge_column(const CharSearch *search, CostColumn *to, const CostColumn *from) {
    for (size_t i = 0; i <= search->length; i++) {
        to->cells[i].best = least(to->cells[i].best, from->cells[i].best);
        to->cells[i].joined = least(to->cells[i].joined, from->cells[i].joined);
    }
}

static inline bool is_space(uint32_t letter, bool lossy) {
    return letter == ' ' || (lossy && (letter == GONE_SPACE || letter == LOST_SPACE));
}

typedef struct {
    uint32_t letter;
    bool any; /* every character but a space matches */
} CharMatch;

/* `lossy` is the search's, and a constant wherever this is inlined. */
__attribute__((always_inline)) static inline void step_letter(const CharSearch *search,
                                                              const uint32_t *letters,
                                                              CharMatch match, bool lossy,
                                                              CostColumn *column) {
    CostCell *cells = column->cells;
    CostCell diagonal = cells[0];
    CostCell made = cells[0] = (CostCell){diagonal.best + 1, UNREACHED};
    for (size_t i = 0, length = search->length; i < length; i++) {
        CostCell before = cells[i + 1];
        CostCell skipped = made;
        made.best = least(least(diagonal.best, before.best), made.best) + 1;
        if (match.any ? !is_space(letters[i], lossy)
                      : letters[i] == match.letter || (lossy && letters[i] >= GONE_LETTER)) {
            uint32_t hit = least(diagonal.best, diagonal.joined);
            search->forgiven->spacing |= hit < diagonal.best;
            made = (CostCell){least(made.best, hit), search->spacing ? hit : UNREACHED};
        } else {
            made.joined = letters[i] == ' ' ? made.joined : UNREACHED;
        }
        if (lossy && letters[i] >= LOST_SPACE) {
            /* Spacing must not excuse the space of a missing word whose letters were all lost. */
            made.best = least(made.best, skipped.best);
            made.joined =
                letters[i] == LOST_LETTER ? made.joined : least(made.joined, skipped.joined);
        }
        cells[i + 1] = made;
        diagonal = before;
    }
}

static inline void take_letter(const CharSearch *search, const uint32_t *letters, CharMatch match,
                               CostColumn *column) {
    if (search->lossy) {
        step_letter(search, letters, match, true, column);
    } else {
        step_letter(search, letters, match, false, column);
    }
}

static void take_space(const CharSearch *search, const uint32_t *letters, CostColumn *column) {
    CostCell *cells = column->cells;
    uint32_t diagonal = cells[0].best;
    uint32_t made = ++cells[0].best;
    for (size_t i = 0, length = search->length; i < length; i++) {
        uint32_t before = cells[i + 1].best;
        cells[i + 1].best = made = least(least(before + 1, made + (letters[i] < LOST_SPACE)),
                                         diagonal + !is_space(letters[i], search->lossy));
        diagonal = before;
    }
}

static bool parts_words(uint8_t kind) {
    return kind == SYMBOL_SEPARATOR || kind == SYMBOL_SPACE;
}

static bool word_has_letter(Symbols symbols, size_t at) {
    size_t first = at;
    while (first > 0 && at - first < LETTER_REACH && !parts_words(symbols.items[first - 1].kind)) {
        first--;
    }
    for (size_t end = size_min(symbols.count, at + LETTER_REACH);
         first < end && !parts_words(symbols.items[first].kind); first++) {
        if (symbols.items[first].kind == SYMBOL_LETTER) {
            return true;
        }
    }
    return false;
}

/* A gap is one space of the text, or none at its ends. That is the input's white space if it has
   any, which both layers have in the same place; an unmapped character is the last choice. */
static bool is_the_space(CharLayer *layer, size_t at) {
    const Symbol *items = layer->symbols.items;
    if (at >= layer->gap_end) {
        size_t first = at;
        while (first > 0 && symbol_is_gap(items[first - 1].kind)) {
            first--;
        }
        size_t space = first;
        size_t end = first;
        for (; end < layer->symbols.count && symbol_is_gap(items[end].kind); end++) {
            space = items[end].kind > items[space].kind ? end : space;
        }
        layer->gap_end = end;
        layer->gap_space = first > 0 && end < layer->symbols.count ? space : SIZE_MAX;
    }
    return at == layer->gap_space;
}

/* Takes a symbol that is no bracket as the text has it. */
static void take_plainly(const CharSearch *search, CharLayer *layer, size_t at,
                         CostColumn *column) {
    const Symbol *symbol = &layer->symbols.items[at];
    if (!symbol_is_gap(symbol->kind)) {
        take_letter(search, layer->letters, (CharMatch){symbol->value, false}, column);
    } else if (search->counts_spaces && is_the_space(layer, at)) {
        take_space(search, layer->letters, column);
    }
}

/* It may also be any one letter, or none. */
static void take_unmapped(const CharSearch *search, CharLayer *layer, size_t at,
                          CostColumn *column) {
    CostColumn forgiven;
    copy_column(search, &forgiven, column);
    take_letter(search, layer->letters, (CharMatch){0, true}, &forgiven);
    merge_column(search, &forgiven, column);
    take_plainly(search, layer, at, column);
    merge_column(search, column, &forgiven);
    search->forgiven->unmapped = true;
}

static void take_symbols(const CharSearch *search, CharLayer *layer, size_t at, size_t end,
                         CostColumn *column) {
    CostColumn before_group;
    CostColumn after_group;
    bool has_reading = false; /* `after_group` has one */
    for (; at < end; at++) {
        uint8_t kind = layer->symbols.items[at].kind;
        if (kind == SYMBOL_OPEN) {
            copy_column(search, &before_group, column);
            has_reading = false;
        } else if (kind == SYMBOL_OR) {
            (has_reading ? merge_column : copy_column)(search, &after_group, column);
            copy_column(search, column, &before_group);
            has_reading = true;
        } else if (kind == SYMBOL_CLOSE) {
            if (has_reading) {
                merge_column(search, column, &after_group);
            }
        } else if (symbol_is_lost(kind) && word_has_letter(layer->symbols, at)) {
            take_unmapped(search, layer, at, column);
        } else {
            take_plainly(search, layer, at, column);
        }
    }
}

/* A place in both layers. */
typedef struct {
    size_t headline, readings;
} LayerPlace;

/* Takes either layer's symbols between two places where they meet. */
static void take_either(CharSearch *search, LayerPlace from, LayerPlace to, CostColumn *column) {
    const Symbol *headline = search->headline.symbols.items;
    const Symbol *readings = search->readings.symbols.items;
    /* A letter that matches the matching form matches the folded one too. */
    for (; from.headline < to.headline && from.readings < to.readings; from.readings++) {
        const Symbol *own = &headline[from.headline];
        if ((own->kind != SYMBOL_LETTER && own->kind != SYMBOL_SPACE) ||
            own->kind != readings[from.readings].kind ||
            own->value != readings[from.readings].value ||
            (own->kind == SYMBOL_SPACE && is_the_space(&search->headline, from.headline) !=
                                              is_the_space(&search->readings, from.readings))) {
            break;
        }
        take_plainly(search, &search->headline, from.headline++, column);
    }
    if (from.headline < to.headline || from.readings < to.readings) {
        CostColumn other;
        copy_column(search, &other, column);
        take_symbols(search, &search->headline, from.headline, to.headline, column);
        take_symbols(search, &search->readings, from.readings, to.readings, &other);
        merge_column(search, column, &other);
        search->forgiven->reading = true;
    }
}

static size_t first_from(Symbols symbols, uint32_t source) {
    size_t low = 0;
    for (size_t high = symbols.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (symbols.items[middle].source < source) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The layers meet at their ends, and where both start on the same character of the input. Moves
   the place in the readings forward to that in the headline. */
static inline bool layers_meet(const CharSearch *search, LayerPlace *place) {
    Symbols headline = search->headline.symbols;
    Symbols readings = search->readings.symbols;
    if (place->headline == headline.count) {
        place->readings = readings.count;
        return true;
    }
    uint32_t source = headline.items[place->headline].source;
    while (place->readings < readings.count && readings.items[place->readings].source < source) {
        place->readings++;
    }
    return headline.items[place->headline - 1].source < source &&
           place->readings < readings.count && readings.items[place->readings].source == source;
}

/* A path may change layers wherever they meet. Before the first such place in the region and
   after the last, there is only the headline. */
static void take_layers(CharSearch *search, size_t first, size_t end, CostColumn *column) {
    Symbols headline = search->headline.symbols;
    LayerPlace from = {first, 0};
    if (first > 0 && first < headline.count) {
        from.readings = first_from(search->readings.symbols, headline.items[first].source);
    }
    bool met = first == 0 || layers_meet(search, &from);
    for (LayerPlace to = from; to.headline < end;) {
        to.headline++;
        if (layers_meet(search, &to)) {
            if (met) {
                take_either(search, from, to, column);
            } else {
                take_symbols(search, &search->headline, from.headline, to.headline, column);
            }
            from = to;
            met = true;
        }
    }
    if (headline.count) {
        take_symbols(search, &search->headline, from.headline, end, column);
    } else {
        take_either(search, from, (LayerPlace){0, search->readings.symbols.count}, column);
    }
}

uint32_t char_cost(const ErrorRegion *region, Forgiveness forgiveness, Forgiven *forgiven) {
    CharSearch search = {region->length,
                         region->counts_spaces,
                         forgiveness == FORGIVE_SPACING,
                         region->lossy,
                         forgiven,
                         {region->headline, region->folded, 0, 0},
                         {region->readings, region->matching, 0, 0}};
    CostColumn column;
    uint32_t deleted = 0;
    for (size_t i = 0; i <= search.length; i++) {
        column.cells[i] = (CostCell){deleted, UNREACHED};
        deleted += i < search.length && region->folded[i] < LOST_SPACE;
    }
    forgiven->unmapped |= deleted < search.length;
    if (region->has_readings && forgiveness >= FORGIVE_READING) {
        take_layers(&search, region->first, region->end, &column);
    } else {
        take_symbols(&search, &search.headline, region->first, region->end, &column);
    }
    return column.cells[search.length].best;
}

/* NOLINTEND(clang-analyzer-core.CallAndMessage,clang-analyzer-core.uninitialized.*) */
