/* Comparing systems in pairs: every pair, or each system with the baseline. */
#include "sclite/sclite.h"
#include "score/mapsswe.h"
#include "score/statistics_parts.h"
#include "stats/stats.h"

static bool has_more_errors(RateTally a, RateTally b) {
    size_t rate = a.parts[RATE_WORDS] == b.parts[RATE_WORDS] ? RATE_CHARS : RATE_WORDS;
    return a.parts[rate] > b.parts[rate];
}

/* `p_holm` waits for the whole family, and `segments` for the caller. */
static bool test_pair(const Scoring *scoring, Units *units, const System *a, const System *b,
                      PairedTest *test, Error *error) {
    size_t headline = scoring_headline(scoring);
    SegmentCounts *series[] = {a->counts[headline], b->counts[headline]};
    Sample sample = units_sample(units, series, COUNT_OF(series));
    RateTally total_a = sample_total(&sample, 0);
    RateTally total_b = sample_total(&sample, 1);
    /* The better system is the first series, so the draws are the same whichever is named first. */
    size_t place_a = has_more_errors(total_a, total_b);
    series[place_a] = a->counts[headline];
    series[1 - place_a] = b->counts[headline];
    Resampling resampling = scoring_resampling(scoring);
    Permutation permutation = {NAN, NAN, false};
    Replicates replicates;
    bool done = replicates_make(&replicates, sample, resampling, error) &&
                (!resampling.resamples || permutation_test(sample, (Contrast){0, 1, RATE_WORDS},
                                                           resampling, &permutation, error));
    *test = (PairedTest){.wer_a = tally_rate(total_a, RATE_WORDS),
                         .wer_b = tally_rate(total_b, RATE_WORDS),
                         .p = permutation.p,
                         .least_p = permutation.least_p,
                         .exact = permutation.exact,
                         .units = replicates.sized_units};
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        test->difference.rates[rate] = tally_rate(total_a, rate) - tally_rate(total_b, rate);
    }
    if (done) {
        replicates_intervals(&replicates, place_a, 1 - place_a, test->difference.intervals);
    }
    replicates_free(&replicates);
    return done;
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
    bool done = segment_list_start(&list, scoring->reference.count);
    if (done) {
        keep_common_segments(scoring, a, b, &list);
    }
    done = (done && segment_list_cluster(&list, scoring->unit)) || fail_memory(error);
    if (done) {
        Units units = segment_list_units(&list, scoring->unit, 0, list.count, 0);
        done = test_pair(scoring, &units, a, b, test, error);
        test->segments = list.count;
    }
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
    if (!test_pair(scoring, &statistics->units, &systems[a], &systems[b], &pair->all, error)) {
        return false;
    }
    pair->all.segments = scoring->reference.count;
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
