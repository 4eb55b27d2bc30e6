/* The intervals of groups. Each group is resampled alone, as if --where had selected it. */
#include "base/parallel.h"
#include "score/statistics_parts.h"

typedef struct {
    const Scoring *scoring;
    const Grouping *grouping, *unit;
    Summary *summary;
    size_t column;
    SegmentList list;
    uint32_t *ends; /* of each group in `list` */
    Resampling resampling;
} GroupsJob;

/* `place` is the group's in the output. */
static bool estimate_group(GroupsJob *job, size_t place, Error *error) {
    const Scoring *scoring = job->scoring;
    size_t group = job->grouping->sorted[place];
    Units units = segment_list_units(&job->list, job->unit, group ? job->ends[group - 1] : 0,
                                     job->ends[group], group);
    bool made = true;
    for (size_t system = 0; made && system < scoring->systems.count; system++) {
        const System *scored = &scoring->systems.items[system];
        Sample sample = units_sample(&units, &scored->counts[scoring_headline(scoring)], 1);
        Replicates replicates;
        made = replicates_make(&replicates, sample, job->resampling, error);
        if (made) {
            replicates_intervals(
                &replicates, 0, NO_SERIES,
                job->summary->systems[system].groups[job->column][place].intervals);
        }
        replicates_free(&replicates);
    }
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

static bool run_job(const Scoring *scoring, size_t groups, GroupsJob *job, Error *error) {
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
    /* A speaker is a single unit, so a speaker's own interval has to come from segments. */
    bool is_unit = scoring->unit && strcmp(scoring->unit->column, grouping->column) == 0;
    GroupsJob job = {.scoring = scoring,
                     .grouping = grouping,
                     .unit = is_unit ? NULL : scoring->unit,
                     .summary = statistics->summary,
                     .column = column,
                     .ends = array_new(groups, sizeof *job.ends),
                     .resampling = scoring_resampling(scoring)};
    statistics->summary->columns[column].unit = job.unit ? job.unit->column : NULL;
    bool ready = job.ends && segment_list_start(&job.list, scoring->reference.count) &&
                 segment_list_cluster(&job.list, job.unit) &&
                 segment_list_sort(&job.list, grouping, job.ends);
    bool done = ready ? run_job(scoring, groups, &job, error) : fail_memory(error);
    segment_list_free(&job.list);
    free(job.ends);
    return done;
}
