/* Logistic regression by coordinate descent, with an elastic-net penalty on the distance from the
   weights that the model had (Friedman, Hastie and Tibshirani, 2010). It uses only the operations
   that IEEE 754 rounds exactly, in a fixed order, so it gives the same weights everywhere. */
#include "spelling/train.h"

#include "spelling/readings.h"

#include <math.h>

enum { SWEEPS = 60 };

/* The penalties on a weight's change and on half its square. */
static const double SPARSITY = 0.2;
static const double SMOOTHNESS = 0.3;

bool observe_word(const Model *model, const Binding *bindings, const TableRun *run,
                  const uint8_t *taken, size_t count, Characters *scratch,
                  Observations *observations) {
    const Character *text = run->text.items;
    size_t at = 0;
    scratch->count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        const Binding *binding = &bindings[choice->rule->number];
        if (!characters_add(scratch, (CharacterSpan){text + at, choice->start - at})) {
            return false;
        }
        at = choice->start + choice->rule->readings[0].count;
        if (binding->site != NO_SITE && taken[i] < choice->rule->candidate_count) {
            /* Common words count for more, but not so much that they drown the others. */
            Observation observation = {
                model_window(model, characters_span(scratch),
                             (CharacterSpan){text + at, run->text.count - at}),
                binding->site, binding->places[0], binding->places[taken[i]], sqrt((double)count)};
            if (!ARRAY_PUSH(*observations, observation)) {
                return false;
            }
        }
        if (!reading_add(choice, taken[i], scratch)) {
            return false;
        }
    }
    return true;
}

/* As (1 + x/n)^n with a second-order term; the C library's exp differs between systems. */
static double exponential(double x) {
    enum { SQUARINGS = 16 };
    double small = fmax(-60, fmin(x, 60)) / (1 << SQUARINGS);
    double result = 1 + small * (1 + small / 2);
    for (int i = 0; i < SQUARINGS; i++) {
        result *= result;
    }
    return result;
}

/* That an observation has a pattern. */
typedef struct {
    uint64_t key;
    size_t observation;
} Occurrence;

/* A pattern, its sightings, and how far its weights have moved. */
typedef struct {
    const Occurrence *occurrences;
    size_t count;
    double changes[MOST_CANDIDATES];
} Feature;

typedef struct {
    double of[MOST_CANDIDATES];
} Odds;

typedef struct {
    const Observation *observations;
    Odds *odds; /* for each observation */
    ARRAY(Occurrence) occurrences;
    ARRAY(Feature) features;
} Fit;

static int compare_occurrences(const void *first, const void *second) {
    const Occurrence *a = first;
    const Occurrence *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->observation > b->observation) - (a->observation < b->observation);
}

/* Lists an observation's patterns, and sets its odds from the weights that there are. */
static bool sight(Fit *fit, const Model *model, size_t number) {
    const Observation *observation = &fit->observations[number];
    const Site *site = &model->sites.items[observation->site];
    int32_t scores[MOST_CANDIDATES] = {0};
    model_score(model, site, &observation->window, observation->first, scores);
    for (size_t reading = 0; reading < site->reading_count; reading++) {
        fit->odds[number].of[reading] = exponential((double)scores[reading] / WEIGHT_UNIT);
    }
    for (size_t i = 0; i < model->context_count; i++) {
        Occurrence occurrence = {window_key(&observation->window, &model->contexts[i]), number};
        if (!ARRAY_PUSH(fit->occurrences, occurrence)) {
            return false;
        }
    }
    return true;
}

static bool find_features(Fit *fit) {
    array_sort(fit->occurrences.items, fit->occurrences.count, sizeof(Occurrence),
               compare_occurrences);
    for (size_t i = 0; i < fit->occurrences.count; i++) {
        const Occurrence *occurrence = &fit->occurrences.items[i];
        if ((!i || occurrence[-1].key != occurrence->key) &&
            !ARRAY_PUSH(fit->features, (Feature){.occurrences = occurrence})) {
            return false;
        }
        fit->features.items[fit->features.count - 1].count++;
    }
    return true;
}

/* One Newton step on one weight, held back so that it cannot overshoot far. */
static void improve(Fit *fit, Feature *feature, size_t reading) {
    double change = feature->changes[reading];
    double slope = SMOOTHNESS * change;
    double curvature = SMOOTHNESS;
    for (size_t i = 0; i < feature->count; i++) {
        const Observation *observation = &fit->observations[feature->occurrences[i].observation];
        const double *odds = fit->odds[feature->occurrences[i].observation].of;
        double chance = odds[reading] / (odds[0] + odds[1] + odds[2] + odds[3]);
        slope += observation->weight * (chance - (observation->right == reading));
        curvature += observation->weight * chance * (1 - chance);
    }
    double target = change - slope / curvature;
    target = copysign(fmax(fabs(target) - SPARSITY / curvature, 0), target);
    double step = fmax(-0.25, fmin(target - change, 0.25));
    if (step != 0) {
        double factor = exponential(step);
        feature->changes[reading] += step;
        for (size_t i = 0; i < feature->count; i++) {
            fit->odds[feature->occurrences[i].observation].of[reading] *= factor;
        }
    }
}

static bool keep_weights(const Fit *fit, Site *site) {
    for (size_t i = 0; i < fit->features.count; i++) {
        const Feature *feature = &fit->features.items[i];
        WeightRow row = site->rows ? *site_row(site, feature->occurrences->key) : (WeightRow){0};
        bool moved = false;
        row.key = feature->occurrences->key;
        for (size_t reading = 1; reading < site->reading_count; reading++) {
            double change = round(feature->changes[reading] * WEIGHT_UNIT);
            double weight = fmin(row.weights[reading - 1] + change, LARGEST_WEIGHT);
            row.weights[reading - 1] = (int16_t)fmax(weight, -LARGEST_WEIGHT);
            moved |= change != 0;
        }
        if (moved && !site_put(site, row)) {
            return false;
        }
    }
    return true;
}

static bool train_site(Fit *fit, Model *model, size_t number, size_t observation_count) {
    Site *site = &model->sites.items[number];
    fit->occurrences.count = fit->features.count = 0;
    for (size_t i = 0; i < observation_count; i++) {
        if (fit->observations[i].site == number && !sight(fit, model, i)) {
            return false;
        }
    }
    if (!find_features(fit)) {
        return false;
    }
    for (size_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t i = 0; i < fit->features.count; i++) {
            for (size_t reading = 1; reading < site->reading_count; reading++) {
                improve(fit, &fit->features.items[i], reading);
            }
        }
    }
    return keep_weights(fit, site);
}

bool model_train(Model *model, const Observations *observations) {
    Fit fit = {.observations = observations->items,
               .odds = array_new(observations->count, sizeof(Odds))};
    bool ok = fit.odds != NULL;
    for (size_t site = 0; ok && site < model->sites.count; site++) {
        ok = train_site(&fit, model, site, observations->count);
    }
    free(fit.odds);
    free(fit.occurrences.items);
    free(fit.features.items);
    return ok;
}

static int compare_rows(const void *a, const void *b) {
    uint64_t first = ((const WeightRow *)a)->key;
    uint64_t second = ((const WeightRow *)b)->key;
    return (first > second) - (first < second);
}

static void write_site(const Model *model, const Site *site, Buffer *out) {
    WeightRow *rows = array_new(site->row_count, sizeof *rows);
    size_t count = 0;
    out->failed |= !rows;
    for (size_t i = 0; rows && i < site->capacity; i++) {
        if (site->rows[i].used) {
            rows[count++] = site->rows[i];
        }
    }
    array_sort(rows, count, sizeof *rows, compare_rows);
    buffer_add_text(out, "\nchoice");
    for (size_t i = 0; i < site->reading_count; i++) {
        buffer_add_byte(out, ' ');
        buffer_add(out, site->readings[i].size ? site->readings[i] : span_of("{nothing}"));
    }
    buffer_add_byte(out, '\n');
    for (size_t i = 0; i < count; i++) {
        model_write_row(model, &rows[i], site->reading_count, out);
    }
    free(rows);
}

void model_write(const Model *model, Buffer *out) {
    for (size_t i = 0; i < model->preamble.count; i++) {
        buffer_format(out, "%.*s\n", SPAN_ARGS(model->preamble.items[i]));
    }
    for (size_t i = 0; i < model->sites.count; i++) {
        write_site(model, &model->sites.items[i], out);
    }
}
