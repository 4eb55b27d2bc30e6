/* Finding a profile's letter table, and what each of its readings matches in a reference. */
#include "profile/runner.h"

#include "spelling/readings.h"

/* A reading matches itself, and what the later steps make of it, so that a change to the fold needs
   none to the letter table. */
static bool spell_reading(Runner *runner, Weights *weights, size_t step, uint32_t number) {
    const Steps *steps = &runner->profile->readings;
    uint32_t rule = weights->readings.items[number].rule;
    Choice choice = {.rule = &weights->table->rules.items[rule]};
    return runner_start(runner, span_of(""), 0) &&
           reading_add(&choice, number - weights->rules[rule].first_reading, &runner->text) &&
           weights_add_spelling(weights, number, characters_span(&runner->text)) &&
           runner_run(runner, steps, step + 1, steps->count, (RunMode){0}) &&
           weights_add_spelling(weights, number, characters_span(&runner->text));
}

bool profile_bind_pairs(Profile *profile, Error *error) {
    Steps *steps = &profile->readings;
    size_t step = 0;
    while (step < steps->count && !(steps->items[step].kind == STEP_TABLE &&
                                    profile->tables.items[steps->items[step].index]->has_counts)) {
        step++;
    }
    if (step == steps->count) {
        return fail_input(error, profile->model->source->place, 0,
                          "this model was learned from pairs, and %s has no letter table with "
                          "counts for it; use the profile that was written with it",
                          profile->info.id);
    }
    Weights *weights = &profile->weights;
    Runner *runner = calloc(1, sizeof *runner);
    if (!runner || !weights_bind(weights, &profile->model->pairs,
                                 profile->tables.items[steps->items[step].index])) {
        free(runner);
        return fail_memory(error);
    }
    weights->spellings = profile->model->seen.spellings.count ? &profile->model->seen : NULL;
    runner->profile = profile;
    bool ok = true;
    for (uint32_t i = 0; ok && i < weights->readings.count; i++) {
        ok = spell_reading(runner, weights, step, i) || runner_fail(runner, error);
    }
    runner_free(runner);
    free(runner);
    steps->count = step + 1;
    weights->joins_words = profile->joins_words;
    profile->info.weighs_readings = profile->info.has_readings = true;
    profile->info.weighing.weights = weights;
    return ok;
}
