/* Comparing systems in pairs: every pair, or each system with the baseline. */
#include "sclite/markup.h"
#include "score/mapsswe.h"
#include "score/statistics_parts.h"
#include "stats/permutation.h"
#include "stats/probability.h"

/* `p_holm` waits for the whole family. */
static bool test_pair(const Scoring *scoring, const Units *units, Replicates *replicates,
                      Contrast contrast, PairedTest *test, Error *error) {
    Resampling resampling = scoring_resampling(scoring);
    Permutation permutation = {NAN, NAN, false};
    if (resampling.resamples &&
        !permutation_test(units_sample(units), contrast, resampling, &permutation, error)) {
        return false;
    }
    RateTally a = units_total(units, contrast.a);
    RateTally b = units_total(units, contrast.b);
    *test = (PairedTest){.wer_a = tally_rate(a, RATE_WORDS),
                         .wer_b = tally_rate(b, RATE_WORDS),
                         .p = permutation.p,
                         .least_p = permutation.least_p,
                         .exact = permutation.exact,
                         .segments = scoring->reference.count,
                         .units = units->count};
    for (contrast.rate = 0; contrast.rate < TALLY_RATES; contrast.rate++) {
        test->difference.rates[contrast.rate] =
            tally_rate(a, contrast.rate) - tally_rate(b, contrast.rate);
        test->difference.intervals[contrast.rate] =
            resampling.resamples ? replicates_interval(replicates, contrast) : NO_INTERVAL;
    }
    return true;
}

static void keep_common_segments(const Scoring *scoring, const System *a, const System *b,
                                 SegmentList *list) {
    size_t kept = 0;
    for (size_t segment = 0; segment < list->count; segment++) {
        if (system_text(scoring, a, segment).data && system_text(scoring, b, segment).data) {
            list->order[kept++] = (uint32_t)segment;
        }
    }
    list->count = kept;
}

/* The comparison again, on the segments that neither system lacks. */
static bool test_common(const Scoring *scoring, const System *a, const System *b, PairedTest *test,
                        Error *error) {
    SegmentList list = {0};
    Replicates replicates = {0};
    bool done = segment_list_start(&list, scoring->reference.count);
    if (done) {
        keep_common_segments(scoring, a, b, &list);
    }
    done = (done && segment_list_cluster(&list, scoring->unit)) || fail_memory(error);
    if (done) {
        size_t headline = scoring_headline(scoring);
        const SegmentCounts *series[] = {a->counts[headline], b->counts[headline]};
        Units units = segment_list_units(&list, scoring->unit, 0, list.count, 0);
        units.series = series;
        units.series_count = COUNT_OF(series);
        done =
            (!scoring->settings.resamples || replicates_make(&replicates, units_sample(&units),
                                                             scoring_resampling(scoring), error)) &&
            test_pair(scoring, &units, &replicates, (Contrast){0, 1, RATE_WORDS}, test, error);
        test->segments = list.count;
    }
    replicates_free(&replicates);
    segment_list_free(&list);
    return done;
}

static void add_mapsswe(const Scoring *scoring, const System *a, const System *b,
                        Comparison *pair) {
    Mapsswe test = {0};
    bool comparable = scoring->settings.resamples && a->word_paths && b->word_paths;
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

static bool add_pair(Statistics *statistics, size_t a, size_t b, Error *error) {
    const Scoring *scoring = statistics->scoring;
    const System *systems = scoring->systems.items;
    Summary *summary = statistics->summary;
    Comparison *pair = &summary->comparisons[summary->comparison_count++];
    size_t headline = scoring_headline(scoring);
    Contrast contrast = {stage_series(scoring, a, headline), stage_series(scoring, b, headline),
                         RATE_WORDS};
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
    if (!test_pair(scoring, &statistics->units, &statistics->replicates, contrast, &pair->all,
                   error)) {
        return false;
    }
    pair->common = pair->all;
    return !pair->has_common ||
           test_common(scoring, &systems[a], &systems[b], &pair->common, error);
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

bool add_comparisons(Statistics *statistics, Error *error) {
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
