/* The rounds of counting, and reading the words off each segment's likeliest alignment. */
#include "learn/align_letters.h"

#include "learn/passing.h"
#include "learn/trellis.h"

/* The first rounds spread their counts too thinly to spare a discount. */
enum { ROUNDS = 12, DIFFUSE_ROUNDS = 3 };

static const double DISCOUNT = 0.8;
static const double FAINTEST_EDGE = 0.002;

typedef struct {
    ParallelText *text;
    LetterOdds odds;
    Trellis trellis;
    ARRAY(uint32_t) path; /* edges, the last first */
} LetterAligner;

/* Adds the chance of each reading in the segment to what is gathered. */
static bool gather(LetterAligner *aligner, const ParallelSegment *segment) {
    Trellis *trellis = &aligner->trellis;
    if (!trellis_fill(trellis, &aligner->odds, aligner->text, segment, false)) {
        return false;
    }
    TrellisCell *cells = trellis->cells.items;
    TrellisCell *end = &cells[trellis->cells.count - 1];
    const uint32_t *source = aligner->text->letters.items + segment->source.first;
    end->backward = end->forward > 1e-200 ? 1 / end->forward : 0;
    for (size_t i = trellis->edges.count; i-- > 0;) {
        const TrellisEdge *edge = &trellis->edges.items[i];
        double onward = edge->odds * cells[edge->to].backward;
        double chance = cells[edge->from].forward * onward;
        cells[edge->from].backward += onward;
        if (edge->key && chance > FAINTEST_EDGE &&
            !(sums_add(&aligner->odds.gathered.readings, edge->key, chance) &&
              sums_add(&aligner->odds.gathered.letters, source[edge->source], chance))) {
            return false;
        }
    }
    return true;
}

/* Keeps each word whose readings are likelier than chance, and counts their letters. */
static bool take_words(LetterAligner *aligner, const ParallelSegment *segment, size_t *explained) {
    ParallelText *text = aligner->text;
    const Trellis *trellis = &aligner->trellis;
    const uint32_t *letters = text->letters.items;
    AlignedWord word = {0};
    double odds = 1;
    for (size_t i = aligner->path.count; i-- > 0;) {
        const TrellisEdge *edge = &trellis->edges.items[aligner->path.items[i]];
        size_t source = segment->source.first + edge->source;
        size_t target = segment->target.first + edge->target;
        if (edge->length == PASSED_OVER) {
            continue;
        }
        if (letters[source] != ' ') {
            if (!word.source.count++) {
                word = (AlignedWord){
                    {source, 1}, target, edge->target && letters[target - 1] != ' ', false};
                odds = 1;
            }
            text->lengths[source] = (uint8_t)edge->length;
            odds *= edge->odds / trellis->rows.items[edge->source].scale;
            continue;
        }
        word.joins_next = !edge->length;
        bool fits = odds > 1 && target > word.target;
        *explained += fits ? word.source.count + 1 + target - word.target + edge->length : 0;
        if (fits && is_own_word(text, word.source) && !ARRAY_PUSH(text->words, word)) {
            return false;
        }
        word.source.count = 0;
    }
    return true;
}

/* A segment matches when its words explain half of its letters. */
static bool settle_segment(LetterAligner *aligner, ParallelSegment *segment) {
    Trellis *trellis = &aligner->trellis;
    ParallelText *text = aligner->text;
    if (!trellis_fill(trellis, &aligner->odds, text, segment, true)) {
        return false;
    }
    aligner->path.count = 0;
    for (size_t at = trellis->cells.count - 1; at && trellis->cells.items[at].forward > 0;
         at = trellis->edges.items[trellis->cells.items[at].best].from) {
        if (!ARRAY_PUSH(aligner->path, trellis->cells.items[at].best)) {
            return false;
        }
    }
    size_t explained = 0;
    size_t first = text->words.count;
    if (!take_words(aligner, segment, &explained)) {
        return false;
    }
    if (2 * explained < segment->source.count + segment->target.count) {
        segment->fate = PAIR_MISMATCHED;
        text->words.count = first;
    }
    segment->words = (ItemRange){first, text->words.count - first};
    return true;
}

bool align_letters(ParallelText *text, const PairModel *base, const Listener *listener) {
    LetterAligner aligner = {.text = text};
    size_t count = text->segments.count;
    text->lengths = array_new(text->letters.count, sizeof *text->lengths);
    bool ok = text->lengths && find_borrowed(text) && letter_odds_start(&aligner.odds, text);
    for (size_t round = 0; ok && round <= ROUNDS; round++) {
        ok = (!base || letter_odds_borrow(&aligner.odds, base)) &&
             letter_odds_turn(&aligner.odds, round > DIFFUSE_ROUNDS ? DISCOUNT : 0);
        for (size_t i = 0; ok && i < count; i++) {
            ParallelSegment *segment = &text->segments.items[i];
            ok = segment->fate != PAIR_USED ||
                 (round < ROUNDS ? gather(&aligner, segment) : settle_segment(&aligner, segment));
            if (i % 256 == 0 || i + 1 == count) {
                report_progress(listener, "Aligning letters", round * count + i + 1,
                                (ROUNDS + 1) * count);
            }
        }
    }
    letter_odds_free(&aligner.odds);
    trellis_free(&aligner.trellis);
    free(aligner.path.items);
    return ok;
}
