/* Starting and updating the counts that aligning goes by. */
#include "learn/letter_odds.h"

static const double FAINTEST_COUNT = 0.02;
static const double BORROWED_USES = 50; /* of each letter */

static void counts_free(ReadingCounts *counts) {
    sums_free(&counts->letters);
    sums_free(&counts->readings);
}

void letter_odds_free(LetterOdds *odds) {
    sums_free(&odds->targets);
    counts_free(&odds->known);
    counts_free(&odds->gathered);
}

/* A Poisson distribution, drawn in towards its mean by squaring. */
static void expect_lengths(LetterOdds *odds, double mean) {
    odds->longest = size_min((size_t)(2 * mean + 2.25), LONGEST_READING);
    double term = 1;
    double total = 0;
    for (size_t length = 0; length <= odds->longest; length++) {
        total += odds->lengths[length] = term * term;
        term *= (mean + 0.25) / (double)(length + 1);
    }
    for (size_t length = 0; length <= odds->longest; length++) {
        odds->lengths[length] /= total;
    }
}

bool letter_odds_start(LetterOdds *odds, const ParallelText *text) {
    double sources = 1;
    double targets = 1;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        for (size_t at = 0; segment->fate == PAIR_USED && at < segment->source.count; at++) {
            sources += text->letters.items[segment->source.first + at] != ' ';
        }
        for (size_t at = 0; segment->fate == PAIR_USED && at < segment->target.count; at++) {
            uint32_t letter = text->letters.items[segment->target.first + at];
            targets += letter != ' ';
            odds->target_total++;
            if (!sums_add(&odds->targets, letter, 1)) {
                return false;
            }
        }
    }
    expect_lengths(odds, targets / sources);
    return true;
}

bool letter_odds_borrow(LetterOdds *odds, const PairModel *model) {
    const LetterPair *pairs = model->pairs.items;
    for (size_t first = FIRST_LETTER_PAIR, end = first; first < model->pairs.count; first = end) {
        double uses = 0;
        for (; end < model->pairs.count && pairs[end].letter == pairs[first].letter; end++) {
            uses += pairs[end].count;
        }
        for (size_t i = first; i < end; i++) {
            double share = pairs[i].count * BORROWED_USES / (uses + BORROWED_USES);
            uint64_t key = letter_key(pairs[i].letter);
            for (size_t at = 0; at < pairs[i].length; at++) {
                key = longer_key(key, pairs[i].reading[at]);
            }
            if (!sums_add(&odds->gathered.letters, pairs[i].letter, share) ||
                !sums_add(&odds->gathered.readings, key, share)) {
                return false;
            }
        }
    }
    return true;
}

bool letter_odds_turn(LetterOdds *odds, double discount) {
    const KeyedSums *readings = &odds->gathered.readings;
    counts_free(&odds->known);
    odds->known.letters = odds->gathered.letters;
    odds->gathered.letters = (KeyedSums){0};
    for (size_t i = 0; i < readings->sums.count; i++) {
        double count = readings->sums.items[i] - discount;
        if (count > FAINTEST_COUNT &&
            !sums_add(&odds->known.readings, readings->index.keys.items[i], count)) {
            return false;
        }
    }
    counts_free(&odds->gathered);
    return true;
}
