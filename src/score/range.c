/* The least and the most that a system's WER would be against a reference in its own script: a
   lenient and a strict match of each segment, with allowances for what neither can see. The
   manual's page on attribution gives the method. */
#include "score/checks.h"

enum { SAMPLED_WORDS = 10000, RECURRING = 3 };

/* Words that do not recur are longer and oftener names, so a spelling fits them worse. */
static const double RARE_WORD_FACTOR = 1.5;
/* Some of them fail even where all that recur fit. */
static const double LOWEST_FLOOR = 0.02;
static const double HIGHEST_FLOOR = 0.9;
/* Errors that the reference cannot show, for each one that the strict match finds. */
static const double HOMOPHONES_PER_ERROR = 0.05;

bool range_count(Workspace *workspace, RangeCounts *counts, Error *error) {
    const SegmentResult *result = &workspace->result;
    const uint32_t *shares = result->shares.errors;
    uint32_t lenient = shares[CAUSE_RECOGNITION];
    uint32_t strict = lenient + shares[CAUSE_SPACING] + shares[CAUSE_UNMAPPED];
    if (result->untagged.size && workspace->info->weighs_readings) {
        Attributor *attributor = &workspace->attributor;
        AttributionInput input;
        /* Attribution has started the segment already if it has any error. */
        bool started = strict + shares[CAUSE_READING] > 0;
        if (!started && !workspace_attribution_input(workspace, true, &input, error)) {
            return false;
        }
        if ((!started && !attributor_start(attributor, &input)) ||
            !attributor_range(attributor, &lenient, &strict)) {
            return fail_memory(error);
        }
    }
    counts->lenient += lenient;
    counts->strict += size_max(strict, shares[CAUSE_RECOGNITION]);
    return true;
}

/* The most that a share may be when `part` of so many were seen: `spread` standard errors more. */
static double upper_share(double part, double whole, double spread) {
    return (part + spread * sqrt(part + 1)) / (whole + 1);
}

typedef struct {
    uint32_t uses, wrong;
} WordRecord;

typedef struct {
    Dictionary index;
    ARRAY(WordRecord) records;
} WordRecords;

static bool record_words(WordRecords *words, const Explanation *explanation) {
    for (size_t i = 0; i < explanation->count; i++) {
        const ExplainedPair *explained = &explanation->items[i];
        if (explained->pair.reference.size) {
            uint32_t number = dictionary_add(&words->index, explained->pair.reference);
            if (number == NOT_FOUND ||
                (number == words->records.count && !ARRAY_PUSH(words->records, (WordRecord){0}))) {
                return false;
            }
            words->records.items[number].uses++;
            words->records.items[number].wrong += explained->cause == CAUSE_RECOGNITION;
        }
    }
    return true;
}

typedef struct {
    const Scoring *scoring;
    const System *system;
    ARRAY(uint32_t) segments;
    WordRecords words; /* changed only in record_alone */
} MisfitJob;

typedef struct {
    MisfitJob *job;
    const Explanation *explanation;
    bool ok;
} Explained;

static void record_alone(void *context, size_t thread) {
    (void)thread;
    Explained *explained = context;
    explained->ok = record_words(&explained->job->words, explained->explanation);
}

static bool explain_sampled(void *context, size_t worker, size_t at, size_t end, Error *error) {
    (void)end;
    MisfitJob *job = context;
    const SegmentResult *result = scoring_result(job->scoring, worker, job->system,
                                                 job->segments.items[at], WITH_EXPLANATION, error);
    if (!result) {
        return false;
    }
    Explained explained = {job, &result->explanation, false};
    os_run_alone(record_alone, &explained);
    return explained.ok || fail_memory(error);
}

/* A recogniser gets a word that recurs right now and then, but a word whose spelling does not fit
   the profile is wrong every time. The share of such words stands for that of all right words. */
static bool find_misfit(const Scoring *scoring, const System *system, size_t step, double *share,
                        Error *error) {
    MisfitJob job = {.scoring = scoring, .system = system};
    bool ok = true;
    for (size_t segment = 0; ok && segment < scoring->reference.count; segment++) {
        if (system_text(scoring, system, segment).size) {
            ok = ARRAY_PUSH(job.segments, (uint32_t)segment) || fail_memory(error);
            segment += step - 1;
        }
    }
    ParallelPlan plan = {.threads = scoring->settings.threads, .count = job.segments.count};
    ok = ok && parallel_run(plan, explain_sampled, &job, error);
    free(job.segments.items);
    WordRecords words = job.words;
    double recurring = 0;
    double never_right = 0;
    for (size_t i = 0; i < words.records.count; i++) {
        WordRecord word = words.records.items[i];
        recurring += word.uses >= RECURRING;
        never_right += word.uses >= RECURRING && word.wrong == word.uses;
    }
    *share = LOWEST_FLOOR + RARE_WORD_FACTOR * upper_share(never_right, recurring, 2);
    dictionary_free(&words.index);
    free(words.records.items);
    return ok;
}

/* A weighed match has tested the hits. Under tables alone, any that the last stage made may be
   wrong; if it made most, it removes what is no error, such as a script, and only its merges count.
 */
static uint64_t doubtful_hits(const ProfileInfo *info, const System *system, uint64_t hits) {
    return info->weighs_readings            ? 0
           : 2 * system->folded_hits > hits ? system->merged_hits
                                            : system->folded_hits;
}

bool range_settle(RangeCounts counts, const Scoring *scoring, System *system, Error *error) {
    const ProfileInfo *info = scoring_profile(scoring);
    const HeldOut *held = &info->held_out;
    Totals totals = system_tally(scoring, system, scoring_headline(scoring)).words;
    uint64_t size = totals_reference_size(totals);
    /* The share of right words that the lenient match may call wrong. Such words come in clusters,
       hence three standard errors. */
    double floor = upper_share(held->recognition * (double)held->words, (double)held->words, 3);
    if ((!held->words || isnan(floor) || profile_is_shipped(scoring->scorer->profile)) &&
        !find_misfit(scoring, system, (size_t)(size / SAMPLED_WORDS) + 1, &floor, error)) {
        return false;
    }
    floor = fmin(floor, HIGHEST_FLOOR);
    double words = fmax((double)size, 1);
    double lenient = (double)counts.lenient / words;
    double strict = (double)(counts.strict + doubtful_hits(info, system, totals.hits)) / words;
    system->has_range = size > 0;
    system->own_script_low = fmax(lenient - fmax(1 - lenient, 0) * floor / (1 - floor), 0);
    system->own_script_high = strict + fmin(HOMOPHONES_PER_ERROR * strict, fmax(1 - strict, 0));
    return true;
}
