/* Finding each letter's reading in a parallel text, by expectation maximisation.

   Each segment has a trellis of the ways to give each letter of its hypothesis (the source) some
   letters of its reference (the target). A space reads as a space or as nothing, a reading may hold
   a space, and a word that has no partner may be skipped on either side. Only the ways near the
   likeliest are kept. Each round counts the readings by the forward-backward algorithm, and the
   last takes the likeliest path. An edge's odds say how much likelier its target letters are as
   that reading than they are anywhere. Only + - * and / are used, so every processor agrees. */
#include "learn/pairs/training.h"

enum {
    ROUNDS = 12,
    UNDISCOUNTED_ROUNDS = 3, /* the first rounds spread their counts too thinly to spare any */
    WIDEST_ROW = 64,
    LONGEST_SKIP = 30, /* letters of a word, or words, that can be skipped at one place */
    SPARSENESS = 8     /* most lookups of a reading fail, which is quick only in a sparse table */
};

static const double DISCOUNT = 0.8;     /* off each count, so that no reading vouches for itself */
static const double SKIP_ODDS = 0.02;   /* of each word that has no partner */
static const double INNER_SPACE = 0.05; /* the odds against a space in an unknown reading */
static const double KEPT_SPACE = 0.9;   /* the chance that a space reads as one */
static const double NOVELTY = 2;        /* how many uses of a letter its unknown readings get */
static const double ORIGIN_USES = 50;   /* how many uses of a letter the origin's readings get */
static const double SMALLEST_CELL = 1e-7; /* beside the best of its row */
static const double SMALLEST_EDGE = 0.002;
static const double SMALLEST_COUNT = 0.02;

typedef struct {
    uint32_t from, to; /* cells */
    uint32_t source;   /* the source letters before it */
    uint32_t length;   /* of the reading, or SKIPPED */
    double odds;       /* scaled as its cells are */
    uint64_t key;      /* of the letter with its reading; 0 for a space or a skip */
} TrellisEdge;

#define SKIPPED UINT32_MAX

typedef struct {
    double forward, backward;
    uint32_t best; /* the edge by which the likeliest path comes here */
} TrellisCell;

/* The cells that follow one number of source letters, by the number of target letters. */
typedef struct {
    uint32_t first;               /* cell */
    uint32_t low, high;           /* the target letters at its first cell, and after its last */
    uint32_t live_low, live_high; /* the same for the cells that are followed further */
    double scale;                 /* keeps the next row's numbers near 1 */
} TrellisRow;

/* The expected uses of each letter, and of each letter with a reading. */
typedef struct {
    KeyedSums letters, readings;
} ReadingCounts;

typedef struct {
    ParallelText *text;
    size_t longest;                      /* reading */
    double lengths[LONGEST_READING + 1]; /* the chance of each, for an unknown reading */
    KeyedSums targets;                   /* the uses of each target letter */
    double target_total;
    ReadingCounts known, counted; /* in the last round, and in this one */
    bool best_only;               /* the last round */
    /* The segment at hand. */
    const uint32_t *source, *target;
    uint32_t source_count, target_count;
    ARRAY(double) rarities; /* of each of its target letters: 1 over its frequency */
    ARRAY(TrellisRow) rows;
    ARRAY(TrellisCell) cells; /* the last is the end of both texts */
    ARRAY(TrellisEdge) edges; /* each after those that lead to it */
    ARRAY(uint32_t) path;     /* edges, the last first */
} LetterAligner;

/* The key of a letter that reads as nothing, and of a reading with one more letter. */
static inline uint64_t letter_key(uint32_t letter) {
    return hash_mix(0x5851F42D4C957F2DU, letter);
}

static inline uint64_t longer_key(uint64_t key, uint32_t letter) {
    return hash_mix(key + 1, letter);
}

static bool starts_word(const uint32_t *letters, uint32_t at) {
    return !at || letters[at - 1] == ' ';
}

static uint32_t cell_at(const TrellisRow *row, uint32_t target) {
    return row->first + target - row->low;
}

static inline bool add_edge(LetterAligner *aligner, TrellisEdge edge) {
    TrellisCell *to = &aligner->cells.items[edge.to];
    double forward = aligner->cells.items[edge.from].forward * edge.odds;
    if (!aligner->best_only) {
        to->forward += forward;
    } else if (forward > to->forward) {
        to->forward = forward;
        to->best = (uint32_t)aligner->edges.count;
    }
    return forward == 0 || ARRAY_PUSH(aligner->edges, edge);
}

static bool add_row(LetterAligner *aligner, uint32_t low, uint32_t high) {
    high = (uint32_t)size_min(high, aligner->target_count + 1);
    TrellisRow row = {.first = (uint32_t)aligner->cells.count, .low = low, .high = high};
    if (!ARRAY_PUSH(aligner->rows, row) || !ARRAY_RESERVE(aligner->cells, row.first + high - low)) {
        return false;
    }
    memset(aligner->cells.items + row.first, 0, (high - low) * sizeof(TrellisCell));
    aligner->cells.count += high - low;
    return true;
}

/* Chooses the cells of the last row that are followed further. */
static void narrow_row(const LetterAligner *aligner) {
    TrellisRow *row = &aligner->rows.items[aligner->rows.count - 1];
    const TrellisCell *cells = aligner->cells.items + row->first;
    uint32_t best = 0;
    uint32_t low = 0;
    uint32_t high = row->high - row->low;
    for (uint32_t at = 1; at < high; at++) {
        best = cells[at].forward > cells[best].forward ? at : best;
    }
    double least = cells[best].forward * SMALLEST_CELL;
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

/* `edge` is that of the empty reading, and `at` its place in the target. */
static bool read_space(LetterAligner *aligner, TrellisEdge edge, uint32_t at) {
    bool spaced = aligner->target[at] == ' ';
    edge.to += spaced;
    edge.length = spaced;
    edge.odds = aligner->rows.items[edge.source].scale *
                (spaced ? KEPT_SPACE * aligner->rarities.items[at] : 1 - KEPT_SPACE);
    return add_edge(aligner, edge);
}

/* Likewise for a letter, which has so many `uses`. A word's readings never end with a space. */
static bool read_letter(LetterAligner *aligner, TrellisEdge edge, uint32_t at, double uses) {
    double scale = aligner->rows.items[edge.source].scale / (uses + NOVELTY);
    double rarity = 1;
    double novelty = NOVELTY;
    bool last = aligner->source[edge.source + 1] == ' ';
    for (edge.key = letter_key(aligner->source[edge.source]);; edge.length++, edge.to++, at++) {
        edge.odds = scale * (sums_find(&aligner->known.readings, edge.key) * rarity +
                             novelty * aligner->lengths[edge.length]);
        if (!(last && starts_word(aligner->target, at)) && !add_edge(aligner, edge)) {
            return false;
        }
        if (edge.length == aligner->longest || at + 1 == aligner->target_count) {
            return true;
        }
        edge.key = longer_key(edge.key, aligner->target[at]);
        rarity *= aligner->rarities.items[at];
        novelty *= aligner->target[at] == ' ' ? INNER_SPACE : 1;
    }
}

/* Adds the edges from the row of `source` letters to the next. */
static bool read_row(LetterAligner *aligner, uint32_t source) {
    const TrellisRow *row = &aligner->rows.items[source];
    double uses = sums_find(&aligner->known.letters, aligner->source[source]);
    for (uint32_t at = row->live_low; at < row->live_high && at < aligner->target_count; at++) {
        TrellisEdge edge = {cell_at(row, at), cell_at(row + 1, at), .source = source};
        if (aligner->cells.items[edge.from].forward * row->scale > SMALLEST_CELL &&
            !(aligner->source[source] == ' ' ? read_space(aligner, edge, at)
                                             : read_letter(aligner, edge, at, uses))) {
            return false;
        }
    }
    return true;
}

/* Skips the source word from the row `start` to the last row. */
static bool skip_source_word(LetterAligner *aligner, uint32_t start) {
    const TrellisRow *rows = aligner->rows.items;
    const TrellisRow *last = &rows[aligner->rows.count - 1];
    double odds = SKIP_ODDS;
    for (const TrellisRow *row = &rows[start]; row < last; row++) {
        odds *= row->scale;
    }
    for (uint32_t at = rows[start].live_low; at < rows[start].live_high; at++) {
        TrellisEdge edge = {cell_at(&rows[start], at), cell_at(last, at), start, SKIPPED, odds, 0};
        if (starts_word(aligner->target, at) && !add_edge(aligner, edge)) {
            return false;
        }
    }
    return true;
}

/* Skips target words within the last row. */
static bool skip_target_words(LetterAligner *aligner) {
    uint32_t source = (uint32_t)aligner->rows.count - 1;
    const TrellisRow *row = &aligner->rows.items[source];
    uint32_t start = SKIPPED;
    for (uint32_t at = row->low; at < row->high; at++) {
        if (!starts_word(aligner->target, at)) {
            continue;
        }
        if (start != SKIPPED &&
            !add_edge(aligner, (TrellisEdge){cell_at(row, start), cell_at(row, at), source, SKIPPED,
                                             SKIP_ODDS, 0})) {
            return false;
        }
        start = at;
    }
    return true;
}

/* Adds the row after the letter `source`, whose word starts at `start`. */
static bool take_letter(LetterAligner *aligner, uint32_t source, uint32_t start) {
    const TrellisRow *rows = aligner->rows.items;
    bool ends_word = aligner->source[source] == ' ';
    bool skippable = ends_word && source - start <= LONGEST_SKIP;
    size_t low = size_min(rows[source].live_low, skippable ? rows[start].live_low : SIZE_MAX);
    size_t high = size_max(rows[source].live_high, skippable ? rows[start].live_high : 0) +
                  (ends_word ? LONGEST_SKIP : aligner->longest);
    high = source + 1 == aligner->source_count ? aligner->target_count + 1 : high;
    if (!add_row(aligner, (uint32_t)low, (uint32_t)high) || !read_row(aligner, source) ||
        (skippable && !skip_source_word(aligner, start)) ||
        (ends_word && !skip_target_words(aligner))) {
        return false;
    }
    narrow_row(aligner);
    return true;
}

/* The forward pass. */
static bool fill_trellis(LetterAligner *aligner, const ParallelSegment *segment) {
    aligner->source = aligner->text->letters.items + segment->source.first;
    aligner->target = aligner->text->letters.items + segment->target.first;
    aligner->source_count = (uint32_t)segment->source.count;
    aligner->target_count = (uint32_t)segment->target.count;
    aligner->rows.count = aligner->cells.count = aligner->edges.count = 0;
    if (!ARRAY_RESERVE(aligner->rarities, aligner->target_count) ||
        !add_row(aligner, 0, LONGEST_SKIP)) {
        return false;
    }
    for (size_t at = 0; at < aligner->target_count; at++) {
        aligner->rarities.items[at] =
            aligner->target_total / sums_find(&aligner->targets, aligner->target[at]);
    }
    aligner->cells.items[0].forward = 1;
    bool ok = skip_target_words(aligner);
    narrow_row(aligner);
    for (uint32_t source = 0, start = 0; ok && source < aligner->source_count; source++) {
        ok = take_letter(aligner, source, start);
        start = aligner->source[source] == ' ' ? source + 1 : start;
    }
    return ok;
}

static bool count_reading(LetterAligner *aligner, uint32_t letter, uint64_t key, double uses) {
    return sums_add(&aligner->counted.letters, letter, uses) &&
           sums_add(&aligner->counted.readings, key, uses);
}

/* The backward pass, which counts each reading by its chance. */
static bool count_readings(LetterAligner *aligner) {
    TrellisCell *cells = aligner->cells.items;
    TrellisCell *end = &cells[aligner->cells.count - 1];
    end->backward = end->forward > 1e-200 ? 1 / end->forward : 0;
    for (size_t i = aligner->edges.count; i-- > 0;) {
        const TrellisEdge *edge = &aligner->edges.items[i];
        double onward = edge->odds * cells[edge->to].backward;
        double chance = cells[edge->from].forward * onward;
        cells[edge->from].backward += onward;
        if (chance > SMALLEST_EDGE && edge->key &&
            !count_reading(aligner, aligner->source[edge->source], edge->key, chance)) {
            return false;
        }
    }
    return true;
}

/* Keeps each word of the path whose readings are likelier than chance, and counts its letters. */
static bool take_words(LetterAligner *aligner, const ParallelSegment *segment, size_t *explained) {
    ParallelText *text = aligner->text;
    AlignedWord word = {0};
    double odds = 1;
    for (size_t i = aligner->path.count; i-- > 0;) {
        const TrellisEdge *edge = &aligner->edges.items[aligner->path.items[i]];
        const TrellisRow *row = &aligner->rows.items[edge->source];
        if (edge->length == SKIPPED) {
            continue;
        }
        if (aligner->source[edge->source] != ' ') {
            if (!word.source.count) {
                uint32_t target = row->low + edge->from - row->first;
                word.source.first = segment->source.first + edge->source;
                word.target.first = segment->target.first + target;
                word.joins_last = !starts_word(aligner->target, target);
                odds = 1;
            }
            text->lengths[word.source.first + word.source.count++] = (uint8_t)edge->length;
            word.target.count += edge->length;
            odds *= edge->odds / row->scale;
            continue;
        }
        word.joins_next = !edge->length;
        bool fits = odds > 1 && word.target.count;
        *explained += fits ? word.source.count + 1 + word.target.count + edge->length : 0;
        if (fits && is_own_word(text, word.source) && !ARRAY_PUSH(text->words, word)) {
            return false;
        }
        word = (AlignedWord){0};
    }
    return true;
}

/* A segment's sides match when the words of its likeliest path explain half of its letters. */
static bool take_path(LetterAligner *aligner, ParallelSegment *segment) {
    ParallelText *text = aligner->text;
    const TrellisCell *cells = aligner->cells.items;
    aligner->path.count = 0;
    for (size_t at = aligner->cells.count - 1; at && cells[at].forward > 0;
         at = aligner->edges.items[cells[at].best].from) {
        if (!ARRAY_PUSH(aligner->path, cells[at].best)) {
            return false;
        }
    }
    size_t explained = 0;
    size_t first = text->words.count;
    if (!take_words(aligner, segment, &explained)) {
        return false;
    }
    if (2 * explained < segment->source.count + segment->target.count) {
        segment->status = PAIR_MISMATCHED;
        text->words.count = first;
    }
    segment->words = (ItemRange){first, text->words.count - first};
    return true;
}

/* Counts the target letters. The lengths of unknown readings get a Poisson distribution, drawn in
   towards its mean by squaring. */
static bool count_letters(LetterAligner *aligner) {
    const ParallelText *text = aligner->text;
    double sources = 1;
    double targets = 1;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; segment->status == PAIR_USED && at < segment->source.count; at++) {
            sources += text->letters.items[segment->source.first + at] != ' ';
        }
        for (size_t at = 0; segment->status == PAIR_USED && at < segment->target.count; at++) {
            uint32_t letter = text->letters.items[segment->target.first + at];
            targets += letter != ' ';
            aligner->target_total++;
            if (!sums_add(&aligner->targets, letter, 1)) {
                return false;
            }
        }
    }
    double mean = targets / sources;
    aligner->longest = size_min((size_t)(2 * mean + 2.25), LONGEST_READING);
    double term = 1;
    double total = 0;
    for (size_t length = 0; length <= aligner->longest; length++) {
        total += aligner->lengths[length] = term * term;
        term *= (mean + 0.25) / (double)(length + 1);
    }
    for (size_t length = 0; length <= aligner->longest; length++) {
        aligner->lengths[length] /= total;
    }
    return true;
}

/* Counts what a model knows, as if from a page or two of text. */
static bool count_origin(LetterAligner *aligner, const PairModel *model) {
    const LetterPair *pairs = model->pairs.items;
    LetterEntry entry = {0};
    for (size_t i = FIRST_LETTER_PAIR; i < model->pairs.count; i++) {
        entry = i < entry.end ? entry : find_letter(&model->pairs, pairs[i].letter);
        double share = pairs[i].count * ORIGIN_USES / ((double)entry.uses + ORIGIN_USES);
        uint64_t key = letter_key(pairs[i].letter);
        for (size_t at = 0; at < pairs[i].length; at++) {
            key = longer_key(key, pairs[i].reading[at]);
        }
        if (!count_reading(aligner, pairs[i].letter, key, share)) {
            return false;
        }
    }
    return true;
}

static void counts_free(ReadingCounts *counts) {
    sums_free(&counts->letters);
    sums_free(&counts->readings);
}

/* Makes what was counted known, and starts counting afresh. */
static bool start_round(LetterAligner *aligner, double discount) {
    const KeyedSums *counted = &aligner->counted.readings;
    KeyedSums *known = &aligner->known.readings;
    counts_free(&aligner->known);
    aligner->known.letters = aligner->counted.letters;
    aligner->counted.letters = (KeyedSums){0};
    for (size_t i = 0; i < counted->sums.count; i++) {
        double count = counted->sums.items[i] - discount;
        if (count > SMALLEST_COUNT && !sums_add(known, counted->index.keys.items[i], count)) {
            return false;
        }
    }
    counts_free(&aligner->counted);
    return hash_table_reserve(&known->index.table, SPARSENESS * known->sums.count);
}

bool align_letters(ParallelText *text, const PairModel *origin, const Listener *listener) {
    LetterAligner aligner = {.text = text};
    size_t count = text->segments.count;
    text->lengths = array_new(text->letters.count, sizeof *text->lengths);
    bool ok = text->lengths && find_borrowed(text) && count_letters(&aligner);
    for (size_t round = 0; ok && round <= ROUNDS; round++) {
        aligner.best_only = round == ROUNDS;
        ok = (!origin || count_origin(&aligner, origin)) &&
             start_round(&aligner, round > UNDISCOUNTED_ROUNDS ? DISCOUNT : 0);
        for (size_t i = 0; ok && i < count; i++) {
            ParallelSegment *segment = &text->segments.items[i];
            if (segment->status == PAIR_USED) {
                ok = fill_trellis(&aligner, segment) &&
                     (aligner.best_only ? take_path(&aligner, segment) : count_readings(&aligner));
            }
            if (i % 256 == 0 || i + 1 == count) {
                report_progress(listener, "Aligning letters", round * count + i + 1,
                                (ROUNDS + 1) * count);
            }
        }
    }
    sums_free(&aligner.targets);
    counts_free(&aligner.known);
    counts_free(&aligner.counted);
    free(aligner.rarities.items);
    free(aligner.rows.items);
    free(aligner.cells.items);
    free(aligner.edges.items);
    free(aligner.path.items);
    return ok;
}
