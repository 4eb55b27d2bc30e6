/* The forward pass over one segment. */
#include "learn/trellis.h"

enum {
    WIDEST_ROW = 64,
    LONGEST_PASSED = 30 /* letters of a word, or words, that can be passed over at one place */
};

static const double PASSING_ODDS = 0.02;  /* of each word that has no partner */
static const double INNER_SPACE = 0.05;   /* the odds against a space in an unknown reading */
static const double KEPT_SPACE = 0.9;     /* the chance that a space reads as one */
static const double NOVELTY = 2;          /* how many uses of a letter the unknown is worth */
static const double FAINTEST_CELL = 1e-7; /* beside the best of its row */

typedef struct {
    Trellis *trellis;
    const LetterOdds *odds;
    const uint32_t *source, *target;
    uint32_t source_count, target_count;
    bool best_only;
} ForwardPass;

void trellis_free(Trellis *trellis) {
    free(trellis->rows.items);
    free(trellis->cells.items);
    free(trellis->edges.items);
    free(trellis->rarities.items);
}

static bool starts_word(const uint32_t *letters, uint32_t at) {
    return !at || letters[at - 1] == ' ';
}

static uint32_t cell_at(const TrellisRow *row, uint32_t target) {
    return row->first + target - row->low;
}

static bool add_edge(const ForwardPass *pass, TrellisEdge edge) {
    Trellis *trellis = pass->trellis;
    TrellisCell *to = &trellis->cells.items[edge.to];
    double forward = trellis->cells.items[edge.from].forward * edge.odds;
    if (!pass->best_only) {
        to->forward += forward;
    } else if (forward > to->forward) {
        to->forward = forward;
        to->best = (uint32_t)trellis->edges.count;
    }
    return forward == 0 || ARRAY_PUSH(trellis->edges, edge);
}

static bool add_row(const ForwardPass *pass, uint32_t low, uint32_t high) {
    Trellis *trellis = pass->trellis;
    high = (uint32_t)size_min(high, pass->target_count + 1);
    TrellisRow row = {.first = (uint32_t)trellis->cells.count, .low = low, .high = high};
    if (!ARRAY_PUSH(trellis->rows, row) || !ARRAY_RESERVE(trellis->cells, row.first + high - low)) {
        return false;
    }
    memset(trellis->cells.items + row.first, 0, (high - low) * sizeof(TrellisCell));
    trellis->cells.count += high - low;
    return true;
}

/* Chooses the cells of the last row that are followed further. */
static void narrow_row(const Trellis *trellis) {
    TrellisRow *row = &trellis->rows.items[trellis->rows.count - 1];
    const TrellisCell *cells = trellis->cells.items + row->first;
    uint32_t best = 0;
    uint32_t low = 0;
    uint32_t high = row->high - row->low;
    for (uint32_t at = 1; at < high; at++) {
        best = cells[at].forward > cells[best].forward ? at : best;
    }
    double least = cells[best].forward * FAINTEST_CELL;
    while (low < best && (cells[low].forward <= least || best - low > WIDEST_ROW / 2)) {
        low++;
    }
    while (high > best + 1 && (cells[high - 1].forward <= least || high - best > WIDEST_ROW / 2)) {
        high--;
    }
    row->live_low = row->low + low;
    row->live_high = row->low + high;
    row->scale = cells[best].forward > 0 ? 1 / cells[best].forward : 1;
}

static bool read_space(const ForwardPass *pass, TrellisEdge edge) {
    const Trellis *trellis = pass->trellis;
    double scale = trellis->rows.items[edge.source].scale;
    bool spaced = pass->target[edge.target] == ' ';
    edge.to += spaced;
    edge.length = spaced;
    edge.odds =
        scale * (spaced ? KEPT_SPACE * trellis->rarities.items[edge.target] : 1 - KEPT_SPACE);
    return add_edge(pass, edge);
}

/* `edge` is that of the empty reading. A word's readings neither start nor end with a space. */
static bool read_letter(const ForwardPass *pass, TrellisEdge edge, double uses) {
    const LetterOdds *odds = pass->odds;
    double scale = pass->trellis->rows.items[edge.source].scale / (uses + NOVELTY);
    double rarity = 1;
    double novelty = NOVELTY;
    bool last = pass->source[edge.source + 1] == ' ';
    for (edge.key = letter_key(pass->source[edge.source]);; edge.length++, edge.to++) {
        uint32_t end = edge.target + edge.length;
        edge.odds = scale * (sums_find(&odds->known.readings, edge.key) * rarity +
                             novelty * odds->lengths[edge.length]);
        if (!(last && starts_word(pass->target, end)) && !add_edge(pass, edge)) {
            return false;
        }
        if (edge.length == odds->longest || end + 1 == pass->target_count) {
            return true;
        }
        edge.key = longer_key(edge.key, pass->target[end]);
        rarity *= pass->trellis->rarities.items[end];
        novelty *= pass->target[end] == ' ' ? INNER_SPACE : 1;
    }
}

/* Adds the edges from the row of `source` letters to the next. */
static bool read_row(const ForwardPass *pass, uint32_t source) {
    const Trellis *trellis = pass->trellis;
    const TrellisRow *row = &trellis->rows.items[source];
    double uses = sums_find(&pass->odds->known.letters, pass->source[source]);
    for (uint32_t at = row->live_low; at < row->live_high && at < pass->target_count; at++) {
        TrellisEdge edge = {cell_at(row, at), cell_at(row + 1, at), source, at, 0, 0, 0};
        if (trellis->cells.items[edge.from].forward * row->scale > FAINTEST_CELL &&
            !(pass->source[source] == ' ' ? read_space(pass, edge)
                                          : read_letter(pass, edge, uses))) {
            return false;
        }
    }
    return true;
}

/* Passes over the hypothesis's word from the row `start` to the last row. */
static bool pass_source(const ForwardPass *pass, uint32_t start) {
    const TrellisRow *rows = pass->trellis->rows.items;
    const TrellisRow *last = &rows[pass->trellis->rows.count - 1];
    double odds = PASSING_ODDS;
    for (const TrellisRow *row = &rows[start]; row < last; row++) {
        odds *= row->scale;
    }
    for (uint32_t at = rows[start].live_low; at < rows[start].live_high; at++) {
        TrellisEdge edge = {
            cell_at(&rows[start], at), cell_at(last, at), start, at, PASSED_OVER, odds, 0};
        if (starts_word(pass->target, at) && !add_edge(pass, edge)) {
            return false;
        }
    }
    return true;
}

/* Passes over the reference's words within the last row. */
static bool pass_targets(const ForwardPass *pass) {
    uint32_t source = (uint32_t)pass->trellis->rows.count - 1;
    const TrellisRow *row = &pass->trellis->rows.items[source];
    uint32_t start = PASSED_OVER;
    for (uint32_t at = row->low; at < row->high; at++) {
        if (!starts_word(pass->target, at)) {
            continue;
        }
        if (start != PASSED_OVER &&
            !add_edge(pass, (TrellisEdge){cell_at(row, start), cell_at(row, at), source, start,
                                          PASSED_OVER, PASSING_ODDS, 0})) {
            return false;
        }
        start = at;
    }
    return true;
}

/* Adds the row after the hypothesis's letter `source`, whose word starts at `start`. */
static bool take_letter(const ForwardPass *pass, uint32_t source, uint32_t start) {
    const TrellisRow *rows = pass->trellis->rows.items;
    bool ends_word = pass->source[source] == ' ';
    bool passable = ends_word && source - start <= LONGEST_PASSED;
    size_t low = size_min(rows[source].live_low, passable ? rows[start].live_low : SIZE_MAX);
    size_t high = size_max(rows[source].live_high, passable ? rows[start].live_high : 0) +
                  (ends_word ? LONGEST_PASSED : pass->odds->longest);
    high = source + 1 == pass->source_count ? pass->target_count + 1 : high;
    if (!add_row(pass, (uint32_t)low, (uint32_t)high) || !read_row(pass, source) ||
        (passable && !pass_source(pass, start)) || (ends_word && !pass_targets(pass))) {
        return false;
    }
    narrow_row(pass->trellis);
    return true;
}

bool trellis_fill(Trellis *trellis, const LetterOdds *odds, const ParallelText *text,
                  const ParallelSegment *segment, bool best_only) {
    ForwardPass pass = {trellis,
                        odds,
                        text->letters.items + segment->source.first,
                        text->letters.items + segment->target.first,
                        (uint32_t)segment->source.count,
                        (uint32_t)segment->target.count,
                        best_only};
    trellis->rows.count = trellis->cells.count = trellis->edges.count = 0;
    if (!ARRAY_RESERVE(trellis->rarities, pass.target_count) ||
        !add_row(&pass, 0, LONGEST_PASSED)) {
        return false;
    }
    for (size_t at = 0; at < pass.target_count; at++) {
        trellis->rarities.items[at] =
            odds->target_total / sums_find(&odds->targets, pass.target[at]);
    }
    trellis->cells.items[0].forward = 1;
    bool ok = pass_targets(&pass);
    narrow_row(trellis);
    for (uint32_t source = 0, start = 0; ok && source < pass.source_count; source++) {
        ok = take_letter(&pass, source, start);
        start = pass.source[source] == ' ' ? source + 1 : start;
    }
    return ok;
}
