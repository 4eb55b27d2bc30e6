/* The scorer that a program keeps: `score`, with the same Scorer from call to call. */
#include "api/commands/score.h"
#include "api/errors.h"
#include "api/result.h"
#include "api/settings.h"
#include "os/os.h"

struct of_scorer {
    of_options *options; /* its arguments are those of the last run, whose scoring borrows them */
    Settings settings;
    Scorer scorer;
    Scoring scoring;
    bool has_results;
    of_result total, segment;
};

void of_scorer_free(of_scorer *scorer) {
    if (scorer) {
        result_free(&scorer->total);
        result_free(&scorer->segment);
        scoring_free(&scorer->scoring);
        scorer_free(&scorer->scorer);
        of_options_free(scorer->options);
        free(scorer);
    }
}

static bool start(of_scorer *scorer, const of_options *options, Error *error) {
    Call call = {.scorer = &scorer->scorer, .error = error};
    bool ok = ((scorer->options = options_copy(options)) || fail_memory(error)) &&
              settings_fill(scorer->options, COMMAND_SCORE, &call.settings, error) &&
              scorer_start(call.scorer, call.settings.counting, call.settings.threads, error) &&
              call_open_profile(&call);
    scorer->settings = call.settings;
    strings_free(&call.inputs);
    return ok;
}

of_status of_scorer_new(const of_options *options, of_scorer **scorer, of_error **error) {
    Error failure;
    if (scorer) {
        *scorer = NULL;
    }
    if (!options || !scorer) {
        return publish(fail_usage(&failure, "the options or the scorer is NULL"), &failure, error);
    }
    void *locale = os_enter_c_locale();
    bool ok = (locale || fail_memory(&failure)) &&
              ((*scorer = calloc(1, sizeof **scorer)) || fail_memory(&failure)) &&
              start(*scorer, options, &failure);
    os_leave_c_locale(locale);
    if (!ok) {
        of_scorer_free(*scorer);
        *scorer = NULL;
    }
    return publish(ok, &failure, error);
}

int of_scorer_is_current(const of_scorer *scorer) {
    return scorer && profile_is_current(scorer->scorer.profile);
}

static bool score_and_keep(Call *call) {
    of_scorer *scorer = call->context;
    Scoring *scoring = &scorer->scoring;
    bool ok = score_and_report(call, scoring);
    scoring->listener = NULL;
    if (!ok && call->error->status != STATUS_THRESHOLD) {
        return false;
    }
    SegmentRow row;
    fill_total_row(scoring, scoring->systems.items, &row);
    scorer->has_results = result_fill(&scorer->total, &row, NULL, call->error);
    return scorer->has_results && ok;
}

/* `names` is an of_options whose "name" overrules the scorer's own, or NULL. */
static bool run(of_scorer *scorer, const Argument *arguments, size_t count, const of_options *names,
                of_depth depth, char **json, Error *error) {
    Call call = {.options = scorer->options,
                 .settings = scorer->settings,
                 .scorer = &scorer->scorer,
                 .context = scorer,
                 .error = error};
    scorer->has_results = false;
    scoring_free(&scorer->scoring);
    arguments_free(&scorer->options->arguments);
    Settings given = {0};
    void *locale = os_enter_c_locale();
    bool ok = (locale || fail_memory(error)) &&
              (!names || settings_fill(names, COMMAND_SCORE, &given, error));
    for (size_t i = 0; ok && i < count; i++) {
        ok = arguments_add(&scorer->options->arguments, arguments[i], error);
    }
    call.settings.names = given.names.count ? given.names : call.settings.names;
    call.settings.no_attribution |= depth == OF_COUNTS;
    ok = ok && call_perform(&call, score_and_keep, json);
    os_leave_c_locale(locale);
    if (!ok && error->status != STATUS_THRESHOLD) {
        scorer->has_results = false;
        scorer_reset(&scorer->scorer);
    }
    return ok;
}

of_status of_scorer_run(of_scorer *scorer, size_t count, const char *const *references,
                        const char *const *hypotheses, of_depth depth, of_error **error) {
    Error failure;
    const Argument arguments[] = {segments_argument("refs", count, NULL, references, NULL),
                                  segments_argument("hyps", count, NULL, hypotheses, NULL)};
    bool ok = (scorer || fail_usage(&failure, "the scorer is NULL")) &&
              run(scorer, arguments, COUNT_OF(arguments), NULL, depth, NULL, &failure);
    return publish(ok, &failure, error);
}

of_status of_scorer_run_arguments(of_scorer *scorer, const of_options *arguments, of_depth depth,
                                  char **json, of_error **error) {
    Error failure;
    if (json) {
        *json = NULL;
    }
    bool ok =
        ((scorer && arguments) || fail_usage(&failure, "the scorer or the arguments are NULL")) &&
        run(scorer, arguments->arguments.list.items, arguments->arguments.list.count, arguments,
            depth, json, &failure);
    return publish(ok, &failure, error);
}

const of_result *of_scorer_total(const of_scorer *scorer) {
    return scorer && scorer->has_results ? &scorer->total : NULL;
}

size_t of_scorer_segment_count(const of_scorer *scorer) {
    return of_scorer_total(scorer) ? scorer->scoring.reference.count : 0;
}

static bool show_segment(of_scorer *scorer, size_t segment, Error *error) {
    const Scoring *scoring = &scorer->scoring;
    RowPlace place = row_place(scoring, scoring->systems.items, segment);
    const SegmentResult *result =
        scoring_result(scoring, 0, place.system, segment, WITH_CAUSES, error);
    if (!result) {
        scorer_reset(&scorer->scorer);
        return false;
    }
    SegmentRow row;
    fill_segment_row(place, result, &row);
    for (size_t field = 0; scoring->settings.no_text && field < FIELD_COUNT; field++) {
        if (SEGMENT_FIELDS[field].quotes_corpus) {
            row.cells[field].text = (Span){NULL, 0};
        }
    }
    return result_fill(&scorer->segment, &row, scoring->settings.no_text ? NULL : result, error);
}

of_status of_scorer_segment(of_scorer *scorer, size_t index, const of_result **result,
                            of_error **error) {
    Error failure;
    size_t count = of_scorer_segment_count(scorer);
    bool ok =
        (result || fail_usage(&failure, "the result is NULL")) &&
        (index < count ||
         fail_usage(&failure, "there is no segment %zu; the last run has %zu", index, count)) &&
        show_segment(scorer, index, &failure);
    if (result) {
        *result = ok ? &scorer->segment : NULL;
    }
    return publish(ok, &failure, error);
}
