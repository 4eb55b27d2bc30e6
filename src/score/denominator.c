/* What folding both sides at each stage would report: the practice that a fixed reference replaces.
 */
#include "profile/partial.h"
#include "score/summary.h"
#include "score/workspace.h"

/* Row 0 has both sides as written; row 1 + s has both after stage s. */
typedef struct {
    Workspace workspace;
    Buffer references[MAX_STAGES], as_written;
    Tally rows[MAX_STAGES + 1];
} Job;

static bool measure_row(Job *job, size_t row, TextPair pair, Error *error) {
    SegmentCounts counts;
    if (!measure_pair(job->workspace.measurer, pair, &counts, NULL, error)) {
        return false;
    }
    tally_add(&job->rows[row], &counts);
    return true;
}

static bool measure_segment(Job *job, const System *system, size_t segment, Error *error) {
    Workspace *workspace = &job->workspace;
    const Scoring *scoring = workspace->scoring;
    const Profile *profile = scoring->profile;
    size_t last = scoring_headline(scoring);
    bool ok = workspace_take(workspace, reference_source(&scoring->reference, segment), error);
    for (size_t row = 0; ok && row <= last; row++) {
        ok = convert_reference_partly(profile, workspace->text, row, &job->references[row], error);
    }
    ok = ok && workspace_convert(workspace, system_text(scoring, system, segment), error) &&
         convert_reference_partly(profile, workspace->text, 0, &job->as_written, error);
    for (size_t row = 0; ok && row <= last; row++) {
        Span heard = row ? workspace->converted.stages[row - 1] : buffer_span(&job->as_written);
        ok = measure_row(job, row, (TextPair){buffer_span(&job->references[row]), heard}, error);
    }
    tally_add(&job->rows[last + 1], &system->counts[last][segment]);
    return ok || fail_in_segment(scoring, system, segment, error);
}

/* With E errors and N words, and E0 and N0 in the first row, the change E/N - E0/N0 is the
   agreement (E - E0)/N0 plus the size E/N - E/N0. */
static void put_rows(const Job *job, JsonBuilder *json, cJSON *system) {
    const ProfileInfo *info = profile_info(job->workspace.scoring->profile);
    Totals first = job->rows[0].words;
    cJSON *list = json_put_array(json, system, "denominator");
    for (size_t row = 0; row <= info->stage_count; row++) {
        Totals words = job->rows[row].words;
        double at_first_size = ratio(totals_errors(words), totals_reference_size(first));
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", row ? info->stage_names[row - 1] : "as written");
        put_tally(json, item, &job->rows[row]);
        json_put_number(json, item, "change", totals_rate(words) - totals_rate(first));
        json_put_number(json, item, "agreement", at_first_size - totals_rate(first));
        json_put_number(json, item, "size", totals_rate(words) - at_first_size);
    }
}

bool summary_add_denominator(const Scoring *scoring, JsonBuilder *json, cJSON *summary,
                             Error *error) {
    const cJSON *systems = json_get(summary, "systems");
    JSON_EACH(system, systems) {
        json_put_null(json, system, "denominator");
    }
    if (!scoring->settings.denominator) {
        return true;
    }
    Job job = {0};
    bool ok = workspace_open(&job.workspace, scoring, scoring->settings.threads, error);
    size_t index = 0;
    JSON_EACH(system, systems) {
        memset(job.rows, 0, sizeof job.rows);
        for (size_t segment = 0; ok && segment < scoring->reference.count; segment++) {
            ok = measure_segment(&job, &scoring->systems.items[index], segment, error);
        }
        if (ok) {
            put_rows(&job, json, system);
        }
        index++;
    }
    workspace_close(&job.workspace);
    for (size_t row = 0; row < MAX_STAGES; row++) {
        buffer_free(&job.references[row]);
    }
    buffer_free(&job.as_written);
    return ok;
}
