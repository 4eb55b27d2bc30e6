/* The scorer that a program keeps: `score`, with the same Scorer from call to call. */
#include "api/commands/commands.h"
#include "api/errors.h"
#include "api/result.h"
#include "score/checks.h"
#include "text/utf8.h"

struct of_scorer {
    Scorer scorer;       /* first, for call_run_kept */
    of_options *options; /* its arguments are those of the last run, whose scoring borrows them */
    Strings names;       /* for the run under way, in the place of the option's */
    of_depth depth;      /* likewise */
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

static bool open_profile(Call *call) {
    call->settings.json = false; /* there is no result to print yet */
    return call_open_profile(call);
}

of_status of_scorer_new(const of_options *options, of_scorer **scorer, of_error **error) {
    Error failure;
    if (scorer) {
        *scorer = NULL;
    }
    if (!options || !scorer) {
        return publish(fail_usage(&failure, "the options or the scorer is NULL"), &failure, error);
    }
    of_scorer *made = calloc(1, sizeof *made);
    of_status status =
        made && (made->options = options_copy(options))
            ? call_run_kept(made, COMMAND_SCORE, open_profile, made->options, NULL, error)
            : publish(fail_memory(&failure), &failure, error);
    *scorer = status == OF_OK ? made : NULL;
    of_scorer_free(*scorer ? NULL : made);
    return status;
}

int of_scorer_is_current(const of_scorer *scorer) {
    return scorer && profile_is_current(scorer->scorer.profile);
}

static bool score_and_keep(Call *call) {
    of_scorer *scorer = (of_scorer *)call->scorer;
    Scoring *scoring = &scorer->scoring;
    call->settings.names = scorer->names.count ? scorer->names : call->settings.names;
    call->settings.no_attribution |= scorer->depth == OF_COUNTS;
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

static of_status run(of_scorer *scorer, const Argument *arguments, size_t count, Strings names,
                     of_depth depth, char **json, of_error **error) {
    Error failure;
    if (json) {
        *json = NULL;
    }
    if (!scorer) {
        return publish(fail_usage(&failure, "the scorer is NULL"), &failure, error);
    }
    scorer->has_results = false;
    scorer->names = names;
    scorer->depth = depth;
    scoring_free(&scorer->scoring);
    arguments_free(&scorer->options->arguments);
    for (size_t i = 0; i < count; i++) {
        if (!arguments_add(&scorer->options->arguments, arguments[i], &failure)) {
            return publish(false, &failure, error);
        }
    }
    of_status status =
        call_run_kept(scorer, COMMAND_SCORE, score_and_keep, scorer->options, json, error);
    scorer->has_results &= status == OF_OK || status == OF_THRESHOLD;
    return status;
}

of_status of_scorer_run(of_scorer *scorer, size_t count, const char *const *references,
                        const char *const *hypotheses, of_depth depth, of_error **error) {
    const Argument arguments[] = {
        {ARGUMENT_SEGMENTS, "refs", .segments = {.count = count, .texts = references}},
        {ARGUMENT_SEGMENTS, "hyps", .segments = {.count = count, .texts = hypotheses}}};
    return run(scorer, arguments, COUNT_OF(arguments), (Strings){0}, depth, NULL, error);
}

of_status of_scorer_run_arguments(of_scorer *scorer, const of_options *arguments, of_depth depth,
                                  char **json, of_error **error) {
    if (!arguments) {
        return call_run_kept(scorer, COMMAND_SCORE, score_and_keep, NULL, json, error);
    }
    return run(scorer, arguments->arguments.list.items, arguments->arguments.list.count,
               arguments->values[option_find("name") - OPTIONS], depth, json, error);
}

/* Counts one pair into `tally`, and its letters into `scripts` unless that is NULL. */
static bool add_pair(Workspace *workspace, of_field field, TextPair pair, Tally *tally,
                     ScriptTally scripts[2], Error *error) {
    ConvertedReference reference;
    ConvertedHypothesis hypothesis;
    SegmentCounts counts = {0};
    if (!convert_reference(workspace->converter, pair.reference, false, &reference, error) ||
        !convert_hypothesis(workspace->converter, pair.hypothesis, false, &hypothesis, error)) {
        return false;
    }
    pair = (TextPair){reference.folded,
                      hypothesis.stages[profile_info(workspace->profile)->stage_count - 1]};
    if (scripts) {
        script_tally_add(&scripts[0], pair.reference);
        script_tally_add(&scripts[1], pair.hypothesis);
    }
    bool ok = measure_edits(workspace->measurer, pair, field == OF_WER ? &counts.words : NULL,
                            field == OF_CER ? &counts.chars : NULL, error);
    tally_add(tally, &counts);
    return ok;
}

static bool add_pairs(Scorer *scorer, of_field field, size_t count, Span references, Tally *tally,
                      Error *error) {
    enum { PAIRS_FOR_SCRIPTS = 8 };
    size_t checked = utf8_is_ascii(references) ? 0 : PAIRS_FOR_SCRIPTS;
    ScriptTally scripts[2] = {{{0}}};
    Span hypotheses = references;
    for (size_t i = 0; i < count && hypotheses.data; i++) {
        span_next(&hypotheses, '\0', &(Span){0});
    }
    Workspace *workspace = scorer_workspace(scorer, 0, error);
    bool ok = workspace != NULL;
    size_t done = 0;
    for (TextPair pair; ok && done < count && span_next(&hypotheses, '\0', &pair.hypothesis) &&
                        span_next(&references, '\0', &pair.reference);
         done++) {
        ok = add_pair(workspace, field, pair, tally, done < checked ? scripts : NULL, error);
    }
    if (ok && (done < count || hypotheses.data)) {
        return fail_input(error, NULL, 0, "the texts are not twice as many as the pairs");
    }
    return ok && (!checked || !tally_lacks_script(&scripts[0], &scripts[1]) ||
                  fail_input(error, NULL, 0, "the two sides are in different scripts"));
}

of_status of_scorer_rate(of_scorer *scorer, of_field field, size_t count, const char *texts,
                         size_t size, double *rate, of_error **error) {
    Error failure;
    Tally tally = {0};
    Span all = {texts, size};
    if (!scorer || !texts || !rate || (field != OF_WER && field != OF_CER)) {
        return publish(fail_usage(&failure, "a pointer is NULL, or the field is no rate"), &failure,
                       error);
    }
    bool ok = ((size < UINT32_MAX && utf8_valid_size(all) == size) ||
               fail_input(&failure, NULL, 0, "the texts are not valid UTF-8, or are over 4 GB")) &&
              add_pairs(&scorer->scorer, field, count, all, &tally, &failure);
    if (!ok && failure.status == STATUS_NO_MEMORY) {
        scorer_reset(&scorer->scorer);
    }
    *rate = totals_rate(field == OF_WER ? tally.words : tally.chars);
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
