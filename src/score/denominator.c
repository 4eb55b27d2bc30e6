/* Scoring again, with the reference folded only as far as each stage. */
#include "score/denominator.h"

#include "profile/partial.h"
#include "text/utf8.h"

enum { SAMPLE_SEGMENTS = 128, SAMPLE_CHARACTERS = 200, STEP = 256 };

/* Row 0 has both sides as written; row 1 + s has both after stage s. */
typedef struct {
    _Alignas(CACHE_LINE) Buffer reference, as_written;
    Tally rows[MAX_STAGES + 1];
} MovingReference;

typedef struct {
    const Scoring *scoring;
    const System *system;
    size_t row_count; /* how many to measure */
    MovingReference *workers;
} MovingJob;

static bool measure_segment(const MovingJob *job, size_t worker, size_t segment, Error *error) {
    const Scoring *scoring = job->scoring;
    const System *system = job->system;
    MovingReference *moving = &job->workers[worker];
    Workspace *workspace = scoring_score(scoring, worker, system, segment, 0, error);
    size_t last = scoring_headline(scoring);
    Span source = reference_source(&scoring->reference, segment);
    bool ok = workspace && convert_reference_partly(workspace->profile, workspace->result.untagged,
                                                    0, &moving->as_written, error);
    for (size_t row = 0; ok && row < job->row_count; row++) {
        Span heard =
            row ? workspace->result.converted.stages[row - 1] : buffer_span(&moving->as_written);
        SegmentCounts counts = {0};
        ok = convert_reference_partly(workspace->profile, source, row, &moving->reference, error) &&
             measure_pair(workspace->measurer, (TextPair){buffer_span(&moving->reference), heard},
                          &counts, NULL, error);
        tally_add(&moving->rows[row], &counts);
    }
    tally_add(&moving->rows[last + 1], &system->counts[last][segment]);
    return ok || fail_in_segment(scoring, system, segment, error);
}

/* With E errors and N words, and E0 and N0 in the first row, the change E/N - E0/N0 is the
   agreement (E - E0)/N0 plus the size E/N - E/N0. */
static void add_rows(const Tally *rows, const ProfileInfo *info, SystemSummary *system) {
    Totals first = rows[0].words;
    system->denominator_count = info->stage_count + 1;
    for (size_t row = 0; row < system->denominator_count; row++) {
        Totals words = rows[row].words;
        double at_first_size = ratio(totals_errors(words), totals_reference_size(first));
        system->denominator[row] = (DenominatorRow){
            score_of(row ? info->stage_names[row - 1] : "as written", rows[row], false),
            totals_rate(words) - totals_rate(first), at_first_size - totals_rate(first),
            totals_rate(words) - at_first_size};
    }
}

static bool measure_range(void *context, size_t worker, size_t from, size_t to, Error *error) {
    bool ok = true;
    for (size_t segment = from; ok && segment < to; segment++) {
        ok = measure_segment(context, worker, segment, error);
    }
    return ok;
}

/* Adds the first `row_count` rows, and the last, to the zeroed `rows`. */
static bool measure_rows(const Scoring *scoring, const System *system, size_t row_count,
                         Tally *rows, Error *error) {
    size_t threads = scoring->settings.threads;
    size_t count = scoring->reference.count;
    MovingJob job = {scoring, system, row_count, per_thread_new(threads, sizeof(MovingReference))};
    ParallelPlan plan = {threads, count, size_min(STEP, count / STEP), NULL, NULL};
    bool ok = (job.workers || fail_memory(error)) && parallel_run(plan, measure_range, &job, error);
    for (size_t i = 0; job.workers && i < threads; i++) {
        for (size_t row = 0; row <= MAX_STAGES; row++) {
            tally_merge(&rows[row], &job.workers[i].rows[row]);
        }
        buffer_free(&job.workers[i].reference);
        buffer_free(&job.workers[i].as_written);
    }
    free(job.workers);
    return ok;
}

static bool shares_script(const Scoring *scoring, const System *system) {
    ScriptTally written = {{0}};
    ScriptTally heard = {{0}};
    size_t count = scoring->reference.count;
    for (size_t segment = 0; segment < count; segment += count / SAMPLE_SEGMENTS + 1) {
        script_tally_add(
            &written, utf8_head(reference_source(&scoring->reference, segment), SAMPLE_CHARACTERS));
        script_tally_add(&heard,
                         utf8_head(system_text(scoring, system, segment), SAMPLE_CHARACTERS));
    }
    return span_equal(span_of(script_tally_main(&written)), span_of(script_tally_main(&heard)));
}

bool summary_add_denominator(const Scoring *scoring, Summary *summary, Error *error) {
    const ProfileInfo *info = scoring_profile(scoring);
    bool asked = scoring->settings.denominator;
    for (size_t i = 0; i < summary->system_count; i++) {
        const System *system = &scoring->systems.items[i];
        SystemSummary *about = &summary->systems[i];
        Tally rows[MAX_STAGES + 1] = {0};
        about->has_as_written =
            info->folds && info->stage_count > 1 && shares_script(scoring, system);
        if ((asked || about->has_as_written) &&
            !measure_rows(scoring, system, asked ? info->stage_count : 1, rows, error)) {
            return false;
        }
        about->as_written = score_of("as written", rows[0], false);
        if (asked) {
            add_rows(rows, info, about);
        }
    }
    return true;
}
