/* Interpolated Kneser-Ney smoothing, with one more level below the pair before: its last letter. */
#include "spelling/smoothing.h"

#include <math.h>

/* After those of the two pairs without a letter. */
enum { SILENCE = FIRST_LETTER_PAIR, FIRST_SOUND };

/* A last letter's own meetings are mixed with this many that go by the first letter alone. */
static const double ASSUMED_MEETINGS = 10;

typedef struct {
    PairModel *model;
    double *chances; /* of each gram's last pair */
    double *ratios;  /* what `meetings` are the costs of */
} Smoother;

/* The C library's log differs between processors, so this sums the series of 2 artanh x. */
int32_t cost_of(double probability) {
    int exponent = 0;
    double fraction = frexp(probability, &exponent);
    double x = (fraction - 1) / (fraction + 1);
    double square = x * x;
    double series = 2 * x * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7))));
    return (int32_t)floor(0.5 - COST_UNIT * (series + exponent * 0.6931471805599453));
}

/* Where there are too many letters, the last number stands for all the rest. */
static uint8_t number_sound(uint32_t *letters, uint32_t letter) {
    uint8_t sound = FIRST_SOUND;
    while (sound + 1 < SOUND_LIMIT && letters[sound] && letters[sound] != letter) {
        sound++;
    }
    letters[sound] = letter;
    return sound;
}

static void find_sounds(const PairModel *model) {
    uint32_t letters[SOUND_LIMIT] = {0};
    for (size_t i = 0; i < model->pairs.count; i++) {
        const LetterPair *pair = &model->pairs.items[i];
        PairSounds *sounds = &model->sounds[i];
        sounds->first = sounds->last = (uint8_t)size_min(i, SILENCE);
        if (pair->length) {
            sounds->first = number_sound(letters, pair->reading[0]);
            sounds->last = number_sound(letters, pair->reading[pair->length - 1]);
        }
    }
}

static size_t meeting_at(const PairModel *model, size_t before, size_t pair) {
    return (size_t)model->sounds[before].last * SOUND_LIMIT + model->sounds[pair].first;
}

/* How much likelier each first sound is after each last one than it is anywhere. The chances in the
   empty context must be known. */
static void find_meetings(const Smoother *smoother) {
    const PairModel *model = smoother->model;
    const Gram *grams = model->grams.items;
    double anywhere[SOUND_LIMIT] = {0};
    double totals[SOUND_LIMIT] = {0};
    for (size_t pair = 0; pair < model->pairs.count; pair++) {
        anywhere[model->sounds[pair].first] += smoother->chances[1 + pair];
        for (size_t i = grams[1 + pair].first_child; i < grams[2 + pair].first_child; i++) {
            smoother->ratios[meeting_at(model, pair, grams[i].pair)]++;
            totals[model->sounds[pair].last]++;
        }
    }
    for (size_t at = 0; at < (size_t)SOUND_LIMIT * SOUND_LIMIT; at++) {
        double expected = anywhere[at % SOUND_LIMIT];
        if (expected > 0) {
            smoother->ratios[at] = (smoother->ratios[at] / expected + ASSUMED_MEETINGS) /
                                   (totals[at / SOUND_LIMIT] + ASSUMED_MEETINGS);
            model->meetings[at] = cost_of(smoother->ratios[at]);
        }
    }
}

static double discount(const Discounts *discounts, const Gram *gram) {
    return discounts->by_count[size_min(gram->count, DISCOUNT_CLASSES) - 1];
}

static void smooth_context(const Smoother *smoother, size_t context, const Discounts *discounts) {
    const PairModel *model = smoother->model;
    Gram *grams = model->grams.items;
    Gram *own = &grams[context];
    double total = own->dropped;
    double spare = own->dropped;
    for (size_t i = own->first_child; i < own[1].first_child; i++) {
        total += grams[i].count;
        spare += discount(discounts, &grams[i]);
    }
    for (size_t i = own->first_child; i < own[1].first_child; i++) {
        double lower = context == EMPTY_CONTEXT ? 1 / (double)model->pairs.count
                                                : smoother->chances[grams[i].shorter];
        if (context != EMPTY_CONTEXT && own->shorter == EMPTY_CONTEXT) {
            lower *= smoother->ratios[meeting_at(model, own->pair, grams[i].pair)];
        }
        smoother->chances[i] =
            (grams[i].count - discount(discounts, &grams[i]) + spare * lower) / total;
        grams[i].cost = cost_of(smoother->chances[i]);
    }
    own->backoff = own[1].first_child > own->first_child ? cost_of(spare / total) : 0;
}

bool smooth_model(PairModel *model, const Discounts *by_length) {
    size_t meetings = (size_t)SOUND_LIMIT * SOUND_LIMIT;
    Smoother smoother = {model, array_new(model->grams.count, sizeof(double)),
                         array_new(meetings, sizeof(double))};
    model->sounds = array_new(model->pairs.count, sizeof *model->sounds);
    model->meetings = array_new(meetings, sizeof *model->meetings);
    bool ok = smoother.chances && smoother.ratios && model->sounds && model->meetings;
    if (ok) {
        const Gram *grams = model->grams.items;
        find_sounds(model);
        smooth_context(&smoother, EMPTY_CONTEXT, by_length);
        find_meetings(&smoother);
        for (size_t at = 1, end = 1; at < grams[at].first_child; at++) {
            if (at == end) {
                end = grams[at].first_child;
                by_length++;
            }
            if (grams[at].first_child < grams[at + 1].first_child) {
                smooth_context(&smoother, at, by_length);
            }
        }
    }
    free(smoother.chances);
    free(smoother.ratios);
    return ok;
}
