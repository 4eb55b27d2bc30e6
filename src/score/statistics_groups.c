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
} Job;

static Interval *intervals_of(const Job *job, size_t group, size_t system) {
    return &job->intervals[(group * job->systems + system) * TALLY_RATES];
}

static bool estimate_group(Job *job, size_t group, Error *error) {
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

static void put_groups(Statistics *statistics, const Grouping *grouping, const Job *job) {
    size_t number = 0;
    JSON_EACH(system, json_get(statistics->summary, "systems")) {
        const uint32_t *group = grouping->sorted;
        JSON_EACH(item, json_get(json_get(system, "groups"), grouping->column)) {
            const Interval *intervals = intervals_of(job, *group++, number);
            put_interval(&statistics->json, json_get(item, "words"), "ci95", intervals[RATE_WORDS]);
            put_interval(&statistics->json, json_get(item, "chars"), "ci95", intervals[RATE_CHARS]);
        }
        number++;
    }
}

static bool run_job(const Scoring *scoring, size_t groups, Job *job, Error *error) {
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

bool add_group_intervals(Statistics *statistics, const Grouping *grouping, const char **unit,
                         Error *error) {
    const Scoring *scoring = statistics->scoring;
    size_t groups = grouping->names.keys.count;
    size_t systems = scoring->systems.count;
    /* A speaker is a single unit, so a speaker's own interval has to come from segments. */
    bool is_unit = scoring->unit && strcmp(scoring->unit->column, grouping->column) == 0;
    Job job = {.unit = is_unit ? NULL : scoring->unit,
               .ends = array_new(groups, sizeof *job.ends),
               .series = array_new(systems, sizeof *job.series),
               .systems = systems,
               .resampling = scoring_resampling(scoring),
               .intervals = array_new(groups * systems * TALLY_RATES, sizeof *job.intervals)};
    *unit = job.unit ? job.unit->column : NULL;
    bool ready = job.ends && job.series && job.intervals &&
                 segment_list_start(&job.list, scoring->reference.count) &&
                 segment_list_cluster(&job.list, job.unit) &&
                 segment_list_sort(&job.list, grouping, job.ends);
    bool done = ready ? run_job(scoring, groups, &job, error) : fail_memory(error);
    if (done) {
        put_groups(statistics, grouping, &job);
    }
    segment_list_free(&job.list);
    free(job.ends);
    free(job.series);
    free(job.intervals);
    return done;
}
