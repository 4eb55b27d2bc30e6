/* The lines of `convert --trace`. */
#include "profile/trace.h"

#include "base/file.h"
#include "profile/runner.h"
#include "text/unicode.h"

static void trace_firings(const TableRun *run, Buffer *out) {
    for (size_t i = 0; i < run->firings.count; i++) {
        const Rule *rule = run->firings.items[i];
        if (rule->action != ACTION_KEEP) {
            buffer_format(out, "      %.*s:%zu  ",
                          SPAN_ARGS(path_name(span_of(rule->source->place))), rule->line);
            add_displayed(out, rule->text);
            buffer_add_byte(out, '\n');
        }
    }
}

static void trace_step(const Runner *runner, const Step *step, size_t first_loss) {
    Buffer *out = runner->trace;
    Buffer text = {0};
    if (step->kind == STEP_MATCHING_FORM) {
        return;
    }
    characters_encode(runner_text(runner), ' ', &text);
    buffer_format(out, "    %s: ", step->name);
    add_displayed(out, buffer_span(&text));
    buffer_add_byte(out, '\n');
    out->failed |= text.failed;
    buffer_free(&text);
    if (step->kind == STEP_TABLE) {
        trace_firings(&runner->table_run, out);
    }
    for (size_t i = first_loss; i < runner->losses.count; i++) {
        uint32_t codepoint = runner->losses.items[i].codepoint;
        buffer_format(out, "      unmapped  %s %s\n", codepoint_label(codepoint).text,
                      character_name(codepoint).text);
    }
}

bool profile_trace(const Profile *profile, Span text, size_t stage_count, Buffer *out,
                   Error *error) {
    Runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        return fail_memory(error);
    }
    runner->profile = profile;
    runner->trace_step = trace_step;
    runner->trace = out;
    bool ok = runner_start(runner, text, 0);
    for (size_t stage = 0; ok && stage < size_max(stage_count, 1); stage++) {
        const Steps *steps = stage_count ? &profile->stages[stage] : &profile->reference;
        RunMode mode = {.fallbacks = stage_count ? &profile->hypothesis_fallbacks
                                                 : &profile->reference_fallbacks};
        if (steps->count) {
            buffer_format(out, "  %s\n",
                          stage_count ? profile->info.stage_names[stage] : "reference");
        }
        ok = runner_run(runner, steps, 0, steps->count, mode);
    }
    ok = (ok || runner_fail(runner, error)) && buffer_check(out, error);
    runner_free(runner);
    free(runner);
    return ok;
}
