/* Scoring again, with the reference folded only as far as each stage. */
#include "score/denominator.h"

#include "profile/partial.h"

/* Row 0 has both sides as written; row 1 + s has both after stage s. */
typedef struct {
    Buffer untagged, reference, as_written;
    Tally rows[MAX_STAGES + 1];
} MovingReference;

static bool measure_segment(MovingReference *moving, const Scoring *scoring, const System *system,
                            size_t segment, Error *error) {
    Workspace *workspace =
        scoring_score(scoring, scoring_lone_worker(scoring), system, segment, 0, error);
    size_t last = scoring_headline(scoring);
    Span source = reference_source(&scoring->reference, segment);
    bool ok =
        workspace &&
        take_untagged(&source, scoring->reference.drop_tags, &moving->untagged, NULL, error) &&
        convert_reference_partly(workspace->profile, workspace->result.untagged, 0,
                                 &moving->as_written, error);
    for (size_t row = 0; ok && row <= last; row++) {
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

bool summary_add_denominator(const Scoring *scoring, Summary *summary, Error *error) {
    MovingReference moving = {0};
    bool ok = true;
    for (size_t i = 0; ok && scoring->settings.denominator && i < summary->system_count; i++) {
        memset(moving.rows, 0, sizeof moving.rows);
        for (size_t segment = 0; ok && segment < scoring->reference.count; segment++) {
            ok = measure_segment(&moving, scoring, &scoring->systems.items[i], segment, error);
        }
        add_rows(moving.rows, scoring_profile(scoring), &summary->systems[i]);
    }
    buffer_free(&moving.untagged);
    buffer_free(&moving.reference);
    buffer_free(&moving.as_written);
    return ok;
}
