/* Running one text through a part of a profile, without the cache. */
#include "profile/runner.h"

/* Finishes with the runner, whose run went well if `ran`. */
static bool finish(Runner *runner, bool ran, const Buffer *out, Error *error) {
    bool ok = (ran || runner_fail(runner, error)) && buffer_check(out, error);
    runner_free(runner);
    return ok;
}

static size_t count_shared_steps(const Profile *profile, size_t stage_count) {
    const Steps *own = &profile->reference;
    size_t shared = 0;
    for (size_t stage = 0; stage < stage_count; stage++) {
        for (size_t i = 0; i < profile->stages[stage].count; i++) {
            const Step *step = &profile->stages[stage].items[i];
            shared += shared < own->count && own->items[shared].kind == STEP_MATCHING_FORM;
            shared += shared < own->count && own->items[shared].kind == step->kind &&
                      strcmp(own->items[shared].name, step->name) == 0;
        }
    }
    return shared;
}

bool convert_reference_partly(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                              Error *error) {
    Runner runner = {.profile = profile};
    bool ok = runner_start(&runner, text, 0) &&
              runner_run(&runner, &profile->reference, 0, count_shared_steps(profile, stage_count),
                         (RunMode){.fallbacks = &profile->reference_fallbacks});
    buffer_clear(out);
    if (ok) {
        characters_encode(characters_span(&runner.text), ' ', out);
    }
    return finish(&runner, ok, out, error);
}

bool convert_letters(const Profile *profile, bool as_reference, Span letters, Buffer *out,
                     Error *error) {
    Runner runner = {.profile = profile};
    const Steps *steps = as_reference ? &profile->reference : &profile->hypothesis;
    RunMode mode = {.fallbacks = as_reference ? &profile->reference_fallbacks
                                              : &profile->hypothesis_fallbacks,
                    .letters_only = true};
    bool ok =
        runner_start(&runner, letters, 0) && runner_run(&runner, steps, 0, steps->count, mode);
    buffer_clear(out);
    if (ok && !runner.losses.count) {
        characters_encode(characters_span(&runner.text), ' ', out);
    }
    return finish(&runner, ok, out, error);
}

bool profile_trace(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                   Error *error) {
    Runner runner = {.profile = profile, .trace = out};
    RunMode mode = {.fallbacks = stage_count ? &profile->hypothesis_fallbacks
                                             : &profile->reference_fallbacks};
    bool ok = runner_start(&runner, text, 0);
    for (size_t stage = 0; ok && stage < size_max(stage_count, 1); stage++) {
        const Steps *steps = stage_count ? &profile->stages[stage] : &profile->reference;
        if (steps->count) {
            buffer_format(out, "  %s\n",
                          stage_count ? profile->info.stage_names[stage] : "reference");
        }
        ok = runner_run(&runner, steps, 0, steps->count, mode);
    }
    return finish(&runner, ok, out, error);
}
