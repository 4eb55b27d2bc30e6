/* The command `score`. */
#include "api/command_line.h"
#include "api/load.h"
#include "results/write.h"
#include "report/text/summary.h"
#include "score/summary.h"

#include <math.h>
#include <unistd.h>

/* "26.4%" and 264 / 1000 need not be the same double. */
static const double RATE_TOLERANCE = 1e-12;

/* Sets `*limit` to NaN when there is none. */
static bool read_max_wer(Call *call, double *limit) {
    Span text = span_of(option_text(call->options, "max-wer"));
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
        warn(&call->listener, "--max-wer %s is a WER of %g%%; for a percentage write %s%%",
             text.data, *limit * 100, text.data);
    }
    *limit /= percent ? 100 : 1;
    return true;
}

static bool check_max_wer(Call *call, double limit) {
    JSON_EACH(system, isnan(limit) ? NULL : json_get(call->result, "systems")) {
        const cJSON *words = json_get(headline_of(system), "words");
        double rate = json_number(words, "rate");
        if (isnan(rate)) {
            return fail_with(
                call->error, STATUS_THRESHOLD, NULL, 0,
                "the reference has no words, so there is no WER that could meet --max-wer");
        }
        if (rate > limit + RATE_TOLERANCE) {
            return fail_with(call->error, STATUS_THRESHOLD, NULL, 0,
                             "%s has a WER of %s%%, which exceeds --max-wer %s",
                             json_text(system, "name"), as_percent(rate).text,
                             option_text(call->options, "max-wer"));
        }
    }
    return true;
}

/* All but those that only say where and how results appear. */
static bool is_recorded(const of_option *option) {
    static const char *const SILENT[] = {"threads", "color", "json", "style", "csv", "out"};
    bool recorded = true;
    for (size_t i = 0; i < COUNT_OF(SILENT); i++) {
        recorded &= strcmp(option->name, SILENT[i]) != 0;
    }
    return recorded;
}

/* Paths and the values of a selection come from the corpus. */
static bool is_recorded_without_text(const of_option *option) {
    return is_recorded(option) && ((option->flags & SHAPES_RESULTS) ||
                                   (option->kind != OPTION_TEXT && option->kind != OPTION_PATH));
}

static void add_command(const of_options *options, bool with_text, Buffer *out) {
    buffer_add_text(out, with_text ? "orthofold score" : "orthofold score REF HYP...");
    for (size_t i = 0; with_text && i < options->arguments.count; i++) {
        add_shell_word(out, options->arguments.items[i].name);
    }
    add_shell_options(options, with_text ? is_recorded : is_recorded_without_text, out);
}

static bool write_folder(Call *call, Results *results, Outputs *outputs, Strings *stale) {
    Buffer command = {0};
    cJSON *options = cJSON_CreateObject();
    add_command(call->options, results->with_text, &command);
    options_to_json(call->options, SHAPES_RESULTS, &call->json, options);
    ResultsPlace place = {option_text(call->options, "out"), options, buffer_text(&command)};
    bool ok = buffer_check(&command, call->error) && json_check(&call->json, call->error) &&
              results_write(results, place, outputs, stale, call->error);
    cJSON_Delete(options);
    buffer_free(&command);
    return ok;
}

static bool write_files(Call *call, const Scoring *scoring) {
    Results results = {.scoring = scoring,
                       .summary = call->result,
                       .with_text = !option_given(call->options, "no-text"),
                       .exact_csv = option_given(call->options, "exact-csv")};
    Outputs outputs = {.inputs = &call->inputs};
    Strings stale = {0};
    const char *table = option_text(call->options, "csv");
    bool ok = !option_given(call->options, "out") || write_folder(call, &results, &outputs, &stale);
    if (ok && table && strcmp(table, "-") == 0) {
        call->text_wanted = false;
        ok = report_find(SEGMENTS_FILE)->write(&results, &call->output, call->error);
    } else if (ok && table) {
        Stream *stream = outputs_begin(&outputs, NULL, table, call->error);
        ok = stream && report_find(SEGMENTS_FILE)->write(&results, stream, call->error) &&
             outputs_end(&outputs, call->error);
    }
    ok = ok && outputs_commit(&outputs, call->error);
    for (size_t i = 0; ok && i < stale.count; i++) {
        unlink(stale.items[i]);
    }
    strings_free(&stale);
    outputs_free(&outputs);
    confusions_free(results.confusions);
    return ok;
}

static bool check_places(Call *call) {
    const of_options *options = call->options;
    const char *folder = option_text(options, "out");
    if (option_is(options, "csv", "-") && option_given(options, "json")) {
        return fail_usage(call->error, "--csv - and --json cannot share standard output");
    }
    return !folder || !option_given(options, "no-text") ||
           results_need_empty_folder(folder, call->error);
}

static bool score(Call *call) {
    Scoring scoring = {0};
    double max_wer = NAN;
    bool ok = call_expect_arguments(call, 2, SIZE_MAX, "score REF HYP...") &&
              read_max_wer(call, &max_wer) && check_places(call) &&
              load_and_score(call, &scoring) && warn_of_losses(call, &scoring) &&
              summary_fill(&scoring, OF_VERSION, call->result, call->error);
    if (ok && option_given(call->options, "no-text")) {
        summary_remove_text(&call->json, call->result);
    }
    ok = ok && json_check(&call->json, call->error) && write_files(call, &scoring);
    scoring_free(&scoring);
    if (ok && call->text_wanted) {
        Document document = {0};
        bool full =
            option_given(call->options, "style") && !option_is(call->options, "style", "text");
        describe_summary(call->result, full, &document);
        call_show(call, &document);
        document_free(&document);
    }
    return ok && check_max_wer(call, max_wer) && check_max_unmapped(call);
}

of_status of_score(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_SCORE, score, options, json, error);
}
