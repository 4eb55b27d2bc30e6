/* The intervals of groups. Each group is resampled alone, as if --where had selected it. */
#include "base/parallel.h"
#include "score/statistics_parts.h"

typedef struct {
    const Grouping *unit;
    SegmentList list;
    uint32_t *ends; /* of each group in `list` */
    const SegmentCounts **series;
    size_t systems;
    Resampling resampling;
    Interval *intervals; /* by group, system and rate */
} GroupsJob;

static Interval *intervals_of(const GroupsJob *job, size_t group, size_t system) {
    return &job->intervals[(group * job->systems + system) * TALLY_RATES];
}

static bool estimate_group(GroupsJob *job, size_t group, Error *error) {
    Units units = segment_list_units(&job->list, job->unit, group ? job->ends[group - 1] : 0,
                                     job->ends[group], group);
    units.series = job->series;
    units.series_count = job->systems;
    Replicates replicates = {0};
    bool made = replicates_make(&replicates, units_sample(&units), job->resampling, error);
    for (size_t system = 0; made && system < job->systems; system++) {
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            intervals_of(job, group, system)[rate] =
                replicates_interval(&replicates, (Contrast){system, NO_SERIES, rate});
        }
    }
    replicates_free(&replicates);
    return made;
}

static bool estimate_groups(void *context, size_t worker, size_t from, size_t to, Error *error) {
    (void)worker;
    for (size_t group = from; group < to; group++) {
        if (!estimate_group(context, group, error)) {
            return false;
        }
    }
    return true;
}

static void keep_intervals(Summary *summary, size_t column, const Grouping *grouping,
                           const GroupsJob *job) {
    for (size_t system = 0; system < job->systems; system++) {
        for (size_t i = 0; i < summary->columns[column].group_count; i++) {
            Score *group = &summary->systems[system].groups[column][i];
            memcpy(group->intervals, intervals_of(job, grouping->sorted[i], system),
                   sizeof group->intervals);
        }
    }
}

static bool run_job(const Scoring *scoring, size_t groups, GroupsJob *job, Error *error) {
    for (size_t i = 0; i < job->systems; i++) {
        job->series[i] = scoring->systems.items[i].counts[scoring_headline(scoring)];
    }
    /* Many groups are shared out between the threads; of a few, the resamples are. */
    ParallelPlan plan = {
        .threads = 1, .count = groups, .listener = scoring->listener, .label = "resampling groups"};
    job->resampling.listener = NULL;
    if (groups >= 4 * job->resampling.threads) {
        plan.threads = job->resampling.threads;
        job->resampling.threads = 1;
    }
    return parallel_run(plan, estimate_groups, job, error);
}

bool add_group_intervals(Statistics *statistics, size_t column, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const Grouping *grouping = &scoring->groupings.items[column];
    size_t groups = grouping->names.keys.count;
    size_t systems = scoring->systems.count;
    /* A speaker is a single unit, so a speaker's own interval has to come from segments. */
    bool is_unit = scoring->unit && strcmp(scoring->unit->column, grouping->column) == 0;
    GroupsJob job = {.unit = is_unit ? NULL : scoring->unit,
                     .ends = array_new(groups, sizeof *job.ends),
                     .series = array_new(systems, sizeof *job.series),
                     .systems = systems,
                     .resampling = scoring_resampling(scoring),
                     .intervals = array_new(groups * systems * TALLY_RATES, sizeof *job.intervals)};
    statistics->summary->columns[column].unit = job.unit ? job.unit->column : NULL;
    bool ready = job.ends && job.series && job.intervals &&
                 segment_list_start(&job.list, scoring->reference.count) &&
                 segment_list_cluster(&job.list, job.unit) &&
                 segment_list_sort(&job.list, grouping, job.ends);
    bool done = ready ? run_job(scoring, groups, &job, error) : fail_memory(error);
    if (done) {
        keep_intervals(statistics->summary, column, grouping, &job);
    }
    segment_list_free(&job.list);
    free(job.ends);
    free(job.series);
    free(job.intervals);
    return done;
}
