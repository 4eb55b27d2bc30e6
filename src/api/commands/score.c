/* The command `score`. */
#include "api/commands/score.h"

#include "api/command_line.h"
#include "api/coverage.h"
#include "api/load.h"
#include "report/annotation/timeline.h"
#include "report/csv/segments.h"
#include "report/json/summary.h"
#include "report/text/summary.h"
#include "results/write.h"
#include "score/summarise.h"

#include <math.h>
#include <unistd.h>

/* "26.4%" and 264 / 1000 need not be the same double. */
static const double RATE_TOLERANCE = 1e-12;

/* Sets `*limit` to NaN when there is none. */
static bool read_max_wer(Call *call, double *limit) {
    Span text = span_of(call->settings.max_wer);
    bool percent = span_ends_with(text, "%");
    *limit = NAN;
    if (!text.size) {
        return true;
    }
    if (!span_to_double(span_slice(text, 0, text.size - percent), limit) || *limit < 0) {
        return fail_usage(call->error, "--max-wer takes a rate such as 0.25 or 25%%, not '%s'",
                          text.data);
    }
    if (!percent && *limit > 2) {
        warn_about(&call->listener, NULL, NULL,
                   "--max-wer %s is a WER of %g%%; for a percentage write %s%%", text.data,
                   *limit * 100, text.data);
    }
    *limit /= percent ? 100 : 1;
    return true;
}

static bool check_limits(Call *call, const Scoring *scoring, double max_wer) {
    for (size_t i = 0; !isnan(max_wer) && i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        double rate = totals_rate(system_tally(scoring, system, scoring_headline(scoring)).words);
        if (isnan(rate)) {
            return fail_with(
                call->error, STATUS_THRESHOLD, NULL, 0,
                "the reference has no words, so there is no WER that could meet --max-wer");
        }
        if (rate > max_wer + RATE_TOLERANCE) {
            return fail_with(call->error, STATUS_THRESHOLD, NULL, 0,
                             "%s has a WER of %s%%, which exceeds --max-wer %s", system->name,
                             as_percent(rate).text, call->settings.max_wer);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < scoring->systems.count; i++) {
        ok = check_max_unmapped(call, &scoring->systems.items[i].unmapped,
                                scoring->systems.items[i].name);
    }
    return ok && check_max_unmapped(call, &scoring->reference.unmapped, "the reference");
}

static bool is_recorded(const of_option *option) {
    return !(option->flags & PRESENTS);
}

/* Paths and the values of a selection come from the corpus. */
static bool is_recorded_without_text(const of_option *option) {
    return is_recorded(option) && ((option->flags & SHAPES_RESULTS) ||
                                   (option->kind != OPTION_TEXT && option->kind != OPTION_PATH));
}

static void add_command(const Call *call, bool with_text, Buffer *out) {
    buffer_add_text(out, with_text ? "orthofold score" : "orthofold score REF HYP...");
    for (size_t i = 0; with_text && i < call->argument_count; i++) {
        add_shell_word(out, call->arguments[i].name);
    }
    add_shell_options(call->options, with_text ? is_recorded : is_recorded_without_text, out);
}

static bool write_folder(Call *call, Results *results, Outputs *outputs, Strings *stale) {
    Buffer command = {0};
    cJSON *options = cJSON_CreateObject();
    add_command(call, results->summary->with_text, &command);
    options_to_json(call->options, SHAPES_RESULTS, &call->json, options);
    ResultsPlace place = {call->settings.out, options, buffer_text(&command)};
    bool ok = buffer_check(&command, call->error) && json_check(&call->json, call->error) &&
              results_write(results, place, outputs, stale, call->error);
    cJSON_Delete(options);
    buffer_free(&command);
    return ok;
}

/* Until the reference is read, and not NULL, any column could be one of its own. */
static bool check_csv(Call *call, const Corpus *reference) {
    const char *path = call->settings.csv;
    return !path || strcmp(path, "-") == 0 ||
           outputs_may_replace(path, starts_segments_csv, reference, "a table of segments", "--csv",
                               call->error);
}

static bool write_files(Call *call, const Scoring *scoring, const Summary *summary) {
    const Settings *settings = &call->settings;
    Results results = {scoring, summary, settings->exact_csv,
                       .needs_rows = settings->out && settings->csv};
    Outputs outputs = {.inputs = &call->inputs};
    Strings stale = {0};
    bool ok = check_csv(call, &scoring->reference.corpus) &&
              (!settings->out || write_folder(call, &results, &outputs, &stale));
    if (ok && span_is(span_of(settings->csv), "-")) {
        call->text_wanted = false;
        ok = write_segments(&results, &call->output, call->error);
    } else if (ok && settings->csv) {
        Stream *stream = outputs_begin(&outputs, NULL, settings->csv, call->error);
        ok = stream && write_segments(&results, stream, call->error) &&
             outputs_end(&outputs, call->error);
    }
    ok = ok && outputs_commit(&outputs, call->error);
    for (size_t i = 0; ok && i < stale.count; i++) {
        unlink(stale.items[i]);
    }
    strings_free(&stale);
    outputs_free(&outputs);
    results_free(&results);
    return ok;
}

static bool check_places(Call *call) {
    const Settings *settings = &call->settings;
    if (settings->export && (!settings->out || settings->no_text)) {
        return fail_usage(
            call->error,
            "--export writes transcripts, so it needs --out DIR and cannot go with --no-text");
    }
    if (span_is(span_of(settings->csv), "-") && settings->json) {
        return fail_usage(call->error, "--csv - and --json cannot share standard output");
    }
    return check_csv(call, NULL) && (!settings->out || !settings->no_text ||
                                     results_need_empty_folder(settings->out, call->error));
}

bool score_and_report(Call *call, Scoring *scoring) {
    const Settings *settings = &call->settings;
    bool summarised = call->result_wanted || call->text_wanted || settings->out;
    Summary summary = {0};
    double max_wer = NAN;
    bool ok = call_expect_arguments(call, 2, SIZE_MAX, "score REF HYP...") &&
              read_max_wer(call, &max_wer) && check_places(call) &&
              load_and_score(call, summarised, scoring) && warn_of_losses(call, scoring) &&
              (!settings->export || timeline_check(scoring, call->error)) &&
              (!summarised ||
               (summarise(scoring, OF_VERSION, &summary, call->error) &&
                (summary_keep_warnings(&summary, &call->warnings) || fail_memory(call->error))));
    if (ok && call->result_wanted) {
        put_summary(&call->json, call->result, &summary);
    }
    ok = ok && json_check(&call->json, call->error) &&
         (!(settings->out || settings->csv) || write_files(call, scoring, &summary));
    if (ok && call->text_wanted) {
        Document document = {0};
        describe_summary(&summary,
                         settings->style > PRINT_TEXT ? SUMMARY_PAPER
                         : settings->full             ? SUMMARY_FULL
                                                      : SUMMARY_BRIEF,
                         &document);
        call_show(call, &document);
    }
    summary_free(&summary);
    return ok && check_limits(call, scoring, max_wer);
}

static bool score(Call *call) {
    Scoring scoring = {0};
    bool ok = score_and_report(call, &scoring);
    scoring_free(&scoring);
    return ok;
}

of_status of_score(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_SCORE, score, options, json, error);
}
