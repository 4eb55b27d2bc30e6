/* Intervals, the ranking, and comparisons of systems in pairs, from the stored counts of a scoring.
 */
#include "score/figures.h"

#include "score/mapsswe.h"

typedef struct {
    const Scoring *scoring;
    Summary *summary;
    Resampling resampling;
} Statistics;

/* Some segments, as the units that are resampled. A sample is sorted by its counts, so it holds
   only the series that an interval is about: others would move the interval. */
typedef struct {
    Sequence segments;            /* the items are NULL for 0, 1, 2 and so on */
    const Grouping *grouping;     /* NULL when each segment is a unit */
    SegmentCounts *const *series; /* each has an item for every segment of the reference */
    size_t series_count;
    ARRAY(RateTally) sums; /* with a grouping: a row of series for each unit */
} Units;

static RateTally fetch_segment(const void *context, size_t series, size_t place) {
    const Units *units = context;
    return segment_tally(
        &units->series[series][units->segments.items ? units->segments.items[place] : place]);
}

static RateTally fetch_sum(const void *context, size_t series, size_t unit) {
    const Units *units = context;
    return units->sums.items[unit * units->series_count + series];
}

/* Each segment by itself, whatever the grouping. */
static Sample segment_sample(const Units *units) {
    return (Sample){units->segments.count, units->series_count, fetch_segment, units, NULL};
}

/* Makes the sample, which refers to `units`, and its replicates. The caller frees those and the
   sums, also after a failure. */
static bool resample(Units *units, Resampling resampling, Sample *sample, Replicates *replicates,
                     Error *error) {
    *sample = segment_sample(units);
    *replicates = (Replicates){0};
    KeyIndex index = {0};
    bool ok = true;
    for (size_t place = 0; ok && units->grouping && place < units->segments.count; place++) {
        size_t segment = units->segments.items ? units->segments.items[place] : place;
        uint32_t unit = key_add(&index, units->grouping->of_segment[segment]);
        ok = unit != NOT_FOUND;
        for (size_t series = 0; ok && series < units->series_count; series++) {
            size_t at = unit * units->series_count + series;
            if ((ok = at < units->sums.count || ARRAY_PUSH(units->sums, (RateTally){{0}, {0}}))) {
                rate_tally_add(&units->sums.items[at], fetch_segment(units, series, place));
            }
        }
        sample->units = index.keys.count;
        sample->fetch = fetch_sum;
    }
    key_index_free(&index);
    return ok ? replicates_make(replicates, *sample, resampling, error) : fail_memory(error);
}

static bool add_stage_intervals(const Statistics *statistics, size_t number, Error *error) {
    const Scoring *scoring = statistics->scoring;
    SystemSummary *system = &statistics->summary->systems[number];
    Units units = {{NULL, scoring->reference.count},
                   scoring->unit,
                   scoring->systems.items[number].counts,
                   system->stage_count,
                   {0}};
    Sample sample;
    Replicates replicates;
    bool made = resample(&units, statistics->resampling, &sample, &replicates, error);
    for (size_t i = 0; made && i < system->stage_count; i++) {
        StageSummary *stage = &system->stages[i];
        replicates_intervals(&replicates, i, NO_SERIES, stage->score.intervals);
        if (i) {
            replicates_intervals(&replicates, i, i - 1, stage->change.intervals);
            replicates_intervals(&replicates, i, 0, stage->total_change.intervals);
        }
    }
    /* Only optional words can make the systems differ in this. */
    IntervalMethod *method = &statistics->summary->intervals;
    method->units = replicates.sized_units < method->units ? replicates.sized_units : method->units;
    method->bootstrapped = method->units >= FEWEST_BOOTSTRAP_UNITS;
    replicates_free(&replicates);
    free(units.sums.items);
    return made;
}

typedef struct {
    Statistics statistics;
    size_t column;
    const Grouping *unit;
    uint32_t *members; /* the segments, group by group */
    uint32_t *starts;  /* of each group in `members`, and then their end */
} GroupsJob;

/* Each group is resampled alone, as if --where had selected it. `place` is its place in the output.
 */
static bool add_group_interval(void *context, size_t worker, size_t place, size_t end,
                               Error *error) {
    (void)worker, (void)end;
    const GroupsJob *job = context;
    const Scoring *scoring = job->statistics.scoring;
    const uint32_t *start = &job->starts[scoring->groupings.items[job->column].sorted[place]];
    bool made = true;
    for (size_t i = 0; made && i < scoring->systems.count; i++) {
        Units units = {{job->members + start[0], start[1] - start[0]},
                       job->unit,
                       &scoring->systems.items[i].counts[scoring_headline(scoring)],
                       1,
                       {0}};
        Sample sample;
        Replicates replicates;
        if ((made = resample(&units, job->statistics.resampling, &sample, &replicates, error))) {
            Score *group = &job->statistics.summary->systems[i].groups[job->column][place];
            replicates_intervals(&replicates, 0, NO_SERIES, group->intervals);
        }
        replicates_free(&replicates);
        free(units.sums.items);
    }
    return made;
}

/* A counting sort. False when memory runs out. */
static bool list_members(GroupsJob *job, const Grouping *grouping, size_t segments) {
    size_t groups = grouping->names.keys.count;
    job->members = array_new(segments, sizeof *job->members);
    job->starts = array_new(groups + 1, sizeof *job->starts);
    if (!job->members || !job->starts) {
        return false;
    }
    for (size_t segment = 0; segment < segments; segment++) {
        job->starts[grouping->of_segment[segment]]++;
    }
    for (size_t group = 1; group <= groups; group++) {
        job->starts[group] += job->starts[group - 1];
    }
    for (size_t segment = segments; segment-- > 0;) {
        job->members[--job->starts[grouping->of_segment[segment]]] = (uint32_t)segment;
    }
    return true;
}

static bool add_group_intervals(const Statistics *statistics, size_t column, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const Grouping *grouping = &scoring->groupings.items[column];
    /* A speaker is a single unit, so a speaker's own interval has to come from segments. */
    bool is_unit = scoring->unit && strcmp(scoring->unit->column, grouping->column) == 0;
    GroupsJob job = {*statistics, column, is_unit ? NULL : scoring->unit, NULL, NULL};
    statistics->summary->columns[column].unit = job.unit ? job.unit->column : NULL;
    /* Many groups are shared out between the threads; of a few, the resamples are. */
    ParallelPlan plan = {1, grouping->names.keys.count, 1, scoring->listener, "resampling groups"};
    Resampling *resampling = &job.statistics.resampling;
    resampling->listener = NULL;
    if (plan.count >= 4 * resampling->threads) {
        plan.threads = resampling->threads;
        resampling->threads = 1;
    }
    bool ok = (list_members(&job, grouping, scoring->reference.count) || fail_memory(error)) &&
              parallel_run(plan, add_group_interval, &job, error);
    free(job.members);
    free(job.starts);
    return ok;
}

static bool add_intervals(void *context, Error *error) {
    const Statistics *statistics = context;
    const Scoring *scoring = statistics->scoring;
    Summary *summary = statistics->summary;
    summary->intervals = (IntervalMethod){.resamples = scoring->settings.resamples,
                                          .seed = scoring->settings.seed,
                                          .unit = scoring->unit ? scoring->unit->column : NULL,
                                          .units = scoring->reference.count};
    bool ok = true;
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        ok = add_stage_intervals(statistics, i, error);
    }
    for (size_t i = 0; ok && i < summary->column_count; i++) {
        ok = add_group_intervals(statistics, i, error);
    }
    return ok;
}

static bool add_distributions(void *context, Error *error) {
    const Statistics *statistics = context;
    return summary_add_distributions(statistics->scoring, statistics->summary, error);
}

static double headline_wer(const SystemSummary *system) {
    return score_rate(&headline_of(system)->score, RATE_WORDS);
}

/* Systems with one WER share the better rank. */
static bool add_ranking(Summary *summary, Error *error) {
    size_t count = summary->system_count;
    for (size_t i = 0; i < count; i++) {
        double rate = headline_wer(&summary->systems[i]);
        size_t rank = 1;
        for (size_t other = 0; other < count; other++) {
            rank += headline_wer(&summary->systems[other]) < rate;
        }
        summary->systems[i].rank = isnan(rate) ? 0 : rank;
    }
    if (!SUMMARY_ALLOCATE(summary, summary->ranking, count)) {
        return fail_memory(error);
    }
    for (size_t rank = 1; rank <= count; rank++) {
        for (size_t i = 0; i < count; i++) {
            if (summary->systems[i].rank == rank) {
                summary->ranking[summary->ranked_count++] = &summary->systems[i];
            }
        }
    }
    return true;
}

static bool has_more_errors(RateTally a, RateTally b) {
    size_t rate = a.parts[RATE_WORDS] == b.parts[RATE_WORDS] ? RATE_CHARS : RATE_WORDS;
    return a.parts[rate] > b.parts[rate];
}

/* `p_holm` waits for the whole family. */
static bool test_pair(const Statistics *statistics, Sequence segments, const Grouping *unit,
                      const System *a, const System *b, PairedTest *test, Error *error) {
    size_t headline = scoring_headline(statistics->scoring);
    SegmentCounts *series[] = {a->counts[headline], b->counts[headline]};
    Units units = {segments, unit, series, COUNT_OF(series), {0}};
    Sample sample = segment_sample(&units);
    RateTally total_a = sample_total(&sample, 0);
    RateTally total_b = sample_total(&sample, 1);
    /* The better system is the first series, so the draws are the same whichever is named first. */
    size_t place_a = has_more_errors(total_a, total_b);
    series[place_a] = a->counts[headline];
    series[1 - place_a] = b->counts[headline];
    Resampling resampling = statistics->resampling;
    Permutation permutation = {NAN, NAN, false};
    Replicates replicates;
    bool done = resample(&units, resampling, &sample, &replicates, error) &&
                (!resampling.resamples || permutation_test(sample, (Contrast){0, 1, RATE_WORDS},
                                                           resampling, &permutation, error));
    *test = (PairedTest){.wer_a = tally_rate(total_a, RATE_WORDS),
                         .wer_b = tally_rate(total_b, RATE_WORDS),
                         .p = permutation.p,
                         .least_p = permutation.least_p,
                         .exact = permutation.exact,
                         .segments = segments.count,
                         .units = replicates.sized_units};
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        test->difference.rates[rate] = tally_rate(total_a, rate) - tally_rate(total_b, rate);
    }
    if (done) {
        replicates_intervals(&replicates, place_a, 1 - place_a, test->difference.intervals);
    }
    replicates_free(&replicates);
    free(units.sums.items);
    return done;
}

/* The comparison again, on the segments that neither system lacks. */
static bool test_common(const Statistics *statistics, const System *a, const System *b,
                        PairedTest *test, Error *error) {
    const Scoring *scoring = statistics->scoring;
    uint32_t *common = array_new(scoring->reference.count, sizeof *common);
    size_t count = 0;
    for (uint32_t segment = 0; common && segment < scoring->reference.count; segment++) {
        common[count] = segment;
        count += system_text(scoring, a, segment).data && system_text(scoring, b, segment).data;
    }
    bool done =
        common ? test_pair(statistics, (Sequence){common, count}, scoring->unit, a, b, test, error)
               : fail_memory(error);
    free(common);
    return done;
}

static void add_mapsswe(const Scoring *scoring, const System *a, const System *b,
                        Comparison *pair) {
    Mapsswe test = {0};
    bool comparable = a->word_paths && b->word_paths;
    for (size_t segment = 0; comparable && segment < scoring->reference.count; segment++) {
        comparable =
            !has_choices(scoring->settings.counting.sclite, scoring->reference.folded[segment]) &&
            mapsswe_add(&test, a->word_paths[segment], b->word_paths[segment]);
    }
    pair->has_mapsswe = comparable;
    pair->mapsswe_z = comparable ? mapsswe_z(&test) : (double)NAN;
    pair->mapsswe_p = normal_p(pair->mapsswe_z);
    pair->stretches = test.stretches;
}

static Wins count_wins(const Score *a, const Score *b, size_t groups) {
    Wins wins = {0};
    for (size_t i = 0; i < groups; i++) {
        double own = score_rate(&a[i], RATE_WORDS);
        double rival = score_rate(&b[i], RATE_WORDS);
        wins.a += own < rival;
        wins.b += own > rival;
        wins.ties += own == rival;
    }
    return wins;
}

static bool add_pair(const Statistics *statistics, size_t a, size_t b, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const System *systems = scoring->systems.items;
    Summary *summary = statistics->summary;
    Comparison *pair = &summary->comparisons[summary->comparison_count++];
    *pair = (Comparison){.a = systems[a].name,
                         .b = systems[b].name,
                         .has_common = systems[a].missing || systems[b].missing};
    if (!SUMMARY_ALLOCATE(summary, pair->wins, summary->column_count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < summary->column_count; i++) {
        pair->wins[i] = count_wins(summary->systems[a].groups[i], summary->systems[b].groups[i],
                                   summary->columns[i].group_count);
    }
    add_mapsswe(scoring, &systems[a], &systems[b], pair);
    const Grouping *unit = statistics->resampling.resamples ? scoring->unit : NULL;
    if (!test_pair(statistics, (Sequence){NULL, scoring->reference.count}, unit, &systems[a],
                   &systems[b], &pair->all, error)) {
        return false;
    }
    pair->common = pair->all;
    return !pair->has_common ||
           test_common(statistics, &systems[a], &systems[b], &pair->common, error);
}

/* The comparisons on common segments are a family of their own. A pair that lacks no segment
   belongs to both. */
static bool correct_family(Summary *summary, bool on_common, Error *error) {
    size_t count = summary->comparison_count;
    Comparison *pairs = summary->comparisons;
    double *p = array_new(2 * count, sizeof *p);
    if (!p) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        p[i] = on_common ? pairs[i].common.p : pairs[i].all.p;
    }
    holm_adjust(p, count, p + count);
    for (size_t i = 0; i < count; i++) {
        (on_common ? &pairs[i].common : &pairs[i].all)->p_holm = p[count + i];
    }
    free(p);
    return true;
}

/* Of every pair, or of each system with the baseline. */
static bool add_comparisons(const Statistics *statistics, Error *error) {
    Summary *summary = statistics->summary;
    const char *baseline = statistics->scoring->settings.baseline;
    size_t count = summary->system_count;
    if (!SUMMARY_ALLOCATE(summary, summary->comparisons,
                          baseline ? count : count * (count - 1) / 2)) {
        return fail_memory(error);
    }
    size_t base = 0;
    while (baseline && base < count && strcmp(summary->systems[base].name, baseline) != 0) {
        base++;
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            bool wanted = baseline ? a != b && b == base : a < b;
            if (wanted && !add_pair(statistics, a, b, error)) {
                return false;
            }
        }
    }
    return correct_family(summary, false, error) && correct_family(summary, true, error);
}

bool statistics_add(const Scoring *scoring, Summary *summary, Error *error) {
    const Settings *settings = &scoring->settings;
    size_t threads = (size_t)settings->threads;
    Statistics statistics = {
        scoring,
        summary,
        {(size_t)settings->resamples, settings->seed, threads, scoring->listener}};
    /* The distributions take one thread, as does the sorting that comes before the resampling. */
    return (settings->resamples
                ? parallel_pair(threads, add_intervals, add_distributions, &statistics, error)
                : add_distributions(&statistics, error)) &&
           add_ranking(summary, error) && add_comparisons(&statistics, error);
}
