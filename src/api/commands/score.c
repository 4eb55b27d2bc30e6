/* The command `score`. */
#include "api/commands/commands.h"

#include "api/input.h"
#include "base/file.h"
#include "report/annotation/timeline.h"
#include "report/json/put.h"
#include "report/text/describe.h"
#include "results/results.h"
#include "score/figures.h"
#include "text/unicode.h"

#include <math.h>
#include <stdio.h>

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
    if (!percent && *limit > 1) {
        char values[2][sizeof(Figure)];
        snprintf(values[0], sizeof values[0], "%.12g%%", *limit);
        snprintf(values[1], sizeof values[1], "%.12g%%", *limit * 100);
        fail_input(call->error, NULL, 0,
                   "--max-wer %s has no %% and is above 1, so it may be a percentage or a fraction",
                   text.data);
        error_offer(call->error, "max-wer", span_of(values[0]), "%.12g errors in 100 words",
                    *limit);
        error_offer(call->error, "max-wer", span_of(values[1]), "%.12g errors for every word",
                    *limit);
        return false;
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
    return !(option->flags & PRESENTS) && option != option_find("audio");
}

/* Paths and the values of a selection come from the corpus. */
static bool is_recorded_without_text(const of_option *option) {
    return is_recorded(option) && ((option->flags & SHAPES_RESULTS) ||
                                   (option->kind != OPTION_TEXT && option->kind != OPTION_PATH));
}

/* A file goes by its name alone. NULL when memory runs out. */
static of_options *options_without_folders(const of_options *given) {
    of_options *options = options_copy(given);
    for (size_t i = 0; options && i < OPTION_TOTAL; i++) {
        for (size_t j = 0; j < options->values[i].count; j++) {
            char *value = options->values[i].items[j];
            Span name = path_name(span_of(value));
            if (OPTIONS[i].kind != OPTION_PATH) {
                remove_folders(value);
            } else if (value[0]) {
                memmove(value, name.data, name.size);
                value[name.size] = '\0';
            }
        }
    }
    return options;
}

static bool write_folder(Call *call, Results *results, Outputs *outputs) {
    bool with_text = results->summary->with_text;
    of_options *shown = options_without_folders(call->options);
    if (!shown) {
        return fail_memory(call->error);
    }
    Buffer command = {0};
    buffer_add_text(&command, with_text ? "orthofold score" : "orthofold score REF HYP...");
    for (size_t i = 0; with_text && i < call->argument_count; i++) {
        add_shell_word(&command, path_name(span_of(call->arguments[i].name)).data);
    }
    add_shell_options(shown, with_text ? is_recorded : is_recorded_without_text, &command);
    buffer_add_text(&command,
                    call->settings.reading[SIDE_REFERENCE].audio_folder ? " --audio DIR" : "");
    cJSON *options = cJSON_CreateObject();
    options_to_json(shown, SHAPES_RESULTS, &call->json, options);
    ResultsPlace place = {call->settings.out, options, buffer_text(&command)};
    bool ok = buffer_check(&command, call->error) && json_check(&call->json, call->error) &&
              results_write(results, place, outputs, call->error);
    cJSON_Delete(options);
    of_options_free(shown);
    buffer_free(&command);
    return ok;
}

static bool write_files(Call *call, const Scoring *scoring, const Summary *summary) {
    const Settings *settings = &call->settings;
    Results results = {scoring, summary, settings->exact_csv,
                       .needs_rows = settings->out && settings->csv};
    Outputs outputs = {.inputs = &call->inputs};
    bool ok = !settings->out || write_folder(call, &results, &outputs);
    if (ok && span_is(span_of(settings->csv), "-")) {
        call->text_wanted = false;
        ok = write_segments(&results, &call->output, call->error);
    } else if (ok && settings->csv) {
        Stream *stream = outputs_begin(&outputs, NULL, settings->csv, call->error);
        ok = stream && write_segments(&results, stream, call->error) &&
             outputs_end(&outputs, call->error) && replace_table(&outputs, settings, call->error);
    }
    ok = ok && outputs_commit(&outputs, call->error);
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
    return (!settings->csv || strcmp(settings->csv, "-") == 0 ||
            outputs_may_replace(settings->csv, "word_hits", "a table of segments for --csv",
                                call->error)) &&
           (!settings->out || !settings->no_text ||
            results_need_empty_folder(settings->out, call->error));
}

/* A results folder and a summary for a paper are made to be published. */
static bool make_summary(Call *call, const Scoring *scoring, Summary *summary) {
    bool published = call->settings.out || call->settings.style > PRINT_TEXT;
    return summarise(scoring, OF_VERSION, summary, call->error) &&
           (!published || summary_add_fold(scoring, summary, call->error)) &&
           ((summary_keep_warnings(summary, &call->warnings) &&
             (!(published || call->settings.no_text) || summary_hide_folders(summary))) ||
            fail_memory(call->error));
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
              (!(settings->out || settings->no_text) || scoring_hide_folders(scoring) ||
               fail_memory(call->error)) &&
              (!summarised || make_summary(call, scoring, &summary));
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
