/* Running a part of a profile: some of the reference's steps, or only the rules for letters. */
#include "profile/partial.h"

#include "profile/runner.h"
#include "text/utf8.h"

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
    bool parted = false;
    buffer_clear(out);
    for (size_t i = 0; ok && i < runner.text.count; i++) {
        const Character *character = &runner.text.items[i];
        if (character_in_word(character)) {
            buffer_add_text(out, parted && out->size ? " " : "");
            utf8_add(out, character->value);
        }
        parted = !character_in_word(character);
    }
    runner_free(&runner);
    return (ok && !out->failed) || fail_memory(error);
}

bool convert_letters(const Profile *profile, bool as_reference, Span letters, Buffer *out,
                     Error *error) {
    Runner runner = {.profile = profile};
    RunMode mode = {.fallbacks = as_reference ? &profile->reference_fallbacks
                                              : &profile->hypothesis_fallbacks,
                    .letters_only = true};
    bool ok = runner_start(&runner, letters, 0);
    for (size_t stage = 0; ok && stage < (as_reference ? 1 : profile->info.stage_count); stage++) {
        const Steps *steps = as_reference ? &profile->reference : &profile->stages[stage];
        ok = runner_run(&runner, steps, 0, steps->count, mode);
    }
    buffer_clear(out);
    if (ok && !runner.losses.count) {
        characters_encode(characters_span(&runner.text), ' ', out);
    }
    ok = (ok || runner_fail(&runner, error)) && buffer_check(out, error);
    runner_free(&runner);
    return ok;
}
