/* Running a scoring: converting, measuring and attributing each system's segments on several
   threads, and grouping them. */
#include "score/checks.h"

#include "profile/profile.h"

/* Short segments are handed out in runs of about RUN_BYTES; a long one is a task of its own. */
enum { RUN_BYTES = 1 << 15, LONG_BYTES = 1 << 13 };

typedef struct {
    _Alignas(CACHE_LINE) UnmappedLog unmapped;
    Arena arena;
    uint64_t tags, folded_hits, merged_hits;
    size_t missing, cut_segments;
    RangeCounts range;
} ThreadSums;

typedef struct {
    size_t segment, size;
} LongSegment;

typedef struct {
    const Scoring *scoring;
    System *system;
    const ProfileInfo *profile;
    unsigned parts;
    ThreadSums *sums;                 /* for each thread */
    ARRAY(LongSegment) long_segments; /* longest first */
    size_t first_shared;              /* those before it get all threads in turn */
} SystemJob;

static size_t segment_size(const SystemJob *job, size_t segment) {
    return size_max(job->scoring->reference.folded[segment].size,
                    system_text(job->scoring, job->system, segment).size);
}

static bool record_segment(const SystemJob *job, ThreadSums *sums, size_t segment,
                           const SegmentResult *result) {
    const Reference *reference = &job->scoring->reference;
    System *system = job->system;
    LostList lost = result->converted.lost;
    sums->missing += !result->pair.hypothesis.data;
    sums->tags += result->tags;
    system->flags[segment] = (uint8_t)find_flag(job->profile, result);
    for (size_t stage = 0; stage < job->profile->stage_count; stage++) {
        system->counts[stage][segment] = result->counts[stage];
    }
    if (system->shares) {
        Edits edits = result->counts[job->profile->stage_count - 1].words;
        system->shares[segment] = result->shares;
        sums->cut_segments +=
            edits_errors(edits) && result->untagged.size && attribution_cuts(edits);
    }
    if (system->char_shares) {
        system->char_shares[segment] = result->char_shares;
    }
    if (system->shares && job->scoring->merges) {
        SpelledPair pair = {reference->folded[segment],
                            {reference->spelling[segment], result->converted.spelling},
                            &result->path};
        merges_count_hits(job->scoring->merges, pair, &sums->folded_hits, &sums->merged_hits);
    }
    if (system->word_paths) {
        Span *path = &system->word_paths[segment];
        *path = (Span){(const char *)result->path.items, result->path.count};
        if (!arena_keep(&sums->arena, path)) {
            return false;
        }
    }
    if (!lost.count || !system->unmapped_counts) {
        return true;
    }
    system->unmapped_counts[segment] = (uint32_t)lost.count;
    return unmapped_add(&sums->unmapped, lost, segment, reference_id(reference, segment));
}

static bool score_segment(const SystemJob *job, size_t worker, size_t segment, Error *error) {
    Workspace *workspace =
        scoring_score(job->scoring, worker, job->system, segment, job->parts, error);
    ThreadSums *sums = &job->sums[worker == ALL_THREADS ? 0 : worker];
    return workspace && (!job->system->has_range || range_count(workspace, &sums->range, error)) &&
           (record_segment(job, sums, segment, &workspace->result) || fail_memory(error));
}

static bool score_short(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const SystemJob *job = context;
    for (size_t segment = from; segment < to; segment++) {
        /* Hypotheses lie in their file's order, which need not be the reference's. */
        const char *ahead =
            system_text(job->scoring, job->system, size_min(segment + 4, to - 1)).data;
        if (ahead) {
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + CACHE_LINE);
        }
        if (segment_size(job, segment) < LONG_BYTES &&
            !score_segment(job, worker, segment, error)) {
            return false;
        }
    }
    return true;
}

static bool score_long(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const SystemJob *job = context;
    (void)to;
    return score_segment(job, worker, job->long_segments.items[job->first_shared + from].segment,
                         error);
}

static int longest_first(const void *first, const void *second) {
    const LongSegment *a = first;
    const LongSegment *b = second;
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    return a->segment < b->segment ? -1 : 1;
}

/* Lists the long segments, and sets `*step` to the length of a run of short ones. A segment that is
   well over one thread's share of the work is to be spread over all of them. */
static bool plan_segments(SystemJob *job, size_t *step) {
    size_t count = job->scoring->reference.count;
    size_t bytes = 0;
    double work = 0; /* a long segment's grows with the square of its size */
    for (size_t segment = 0; segment < count; segment++) {
        size_t size = segment_size(job, segment);
        bytes += size < LONG_BYTES ? size + 1 : 1;
        if (size >= LONG_BYTES) {
            work += (double)size * (double)size;
            if (!ARRAY_PUSH(job->long_segments, (LongSegment){segment, size})) {
                return false;
            }
        }
    }
    *step = (size_t)((uint64_t)count * RUN_BYTES / size_max(bytes, 1));
    array_sort(job->long_segments.items, job->long_segments.count, sizeof(LongSegment),
               longest_first);
    for (; job->first_shared < job->long_segments.count; job->first_shared++) {
        double size = (double)job->long_segments.items[job->first_shared].size;
        if (size * size * (double)job->scoring->settings.threads <= work * 1.25) {
            break;
        }
        work -= size * size;
    }
    return true;
}

static bool run_job(SystemJob *job, Error *error) {
    const Scoring *scoring = job->scoring;
    size_t threads = scoring->settings.threads;
    ParallelPlan plan = {threads, scoring->reference.count, 0, scoring->listener, "Scoring"};
    if (!plan_segments(job, &plan.step)) {
        return fail_memory(error);
    }
    if (!parallel_run(plan, score_short, job, error)) {
        return false;
    }
    for (size_t i = 0; i < job->first_shared; i++) {
        report_progress(scoring->listener, "Scoring long segments", i, job->long_segments.count);
        if (!score_segment(job, scoring_lone_worker(scoring), job->long_segments.items[i].segment,
                           error)) {
            return false;
        }
    }
    plan = (ParallelPlan){threads, job->long_segments.count - job->first_shared, 1,
                          scoring->listener, "Scoring long segments"};
    return !job->long_segments.count || parallel_run(plan, score_long, job, error);
}

/* Points `field` at `count` zeroed items. False when memory runs out. */
#define ALLOCATE(field, count) (((field) = array_new(count, sizeof *(field))) != NULL)

static bool allocate_results(const Scoring *scoring, System *system) {
    const ProfileInfo *info = scoring_profile(scoring);
    size_t count = scoring->reference.count;
    bool is_tested =
        scoring->systems.count > 1 && scoring->settings.resamples && system != scoring->control;
    bool ok = ALLOCATE(system->flags, count) &&
              (!info->folds || ALLOCATE(system->unmapped_counts, count)) &&
              (system->unattributed || ALLOCATE(system->shares, count)) &&
              (system->chars_unattributed || ALLOCATE(system->char_shares, count)) &&
              (!is_tested || ALLOCATE(system->word_paths, count));
    for (size_t stage = 0; ok && stage < info->stage_count; stage++) {
        ok = ALLOCATE(system->counts[stage], count);
    }
    return ok;
}

/* A system that is written in the reference's script has no range. */
static bool range_applies(const Scoring *scoring, const System *system) {
    ScriptTally own = {0};
    ScriptTally written = {0};
    if (scoring_profile(scoring)->folds) {
        system_tally_scripts(scoring, system, &own, &written);
    }
    return tally_lacks_script(&written, &own);
}

static bool system_score(const Scoring *scoring, System *system, Error *error) {
    size_t threads = scoring->settings.threads;
    SystemJob job = {.scoring = scoring,
                     .system = system,
                     .profile = scoring_profile(scoring),
                     .sums = per_thread_new(threads, sizeof(ThreadSums))};
    bool ok = (job.sums && allocate_results(scoring, system)) || fail_memory(error);
    job.parts = system->shares ? WITH_SHARES : system->word_paths ? WITH_PATH : WITH_COUNTS;
    job.parts |= system->char_shares ? WITH_CHAR_SHARES : 0;
    system->has_range = system->shares && range_applies(scoring, system);
    ok = ok && run_job(&job, error);
    RangeCounts range = {0};
    for (size_t i = 0; job.sums && i < threads; i++) {
        ThreadSums *sums = &job.sums[i];
        ok = ok && (unmapped_merge(&system->unmapped, &sums->unmapped) || fail_memory(error));
        system->tags += sums->tags;
        system->missing += sums->missing;
        system->cut_segments += sums->cut_segments;
        system->folded_hits += sums->folded_hits;
        system->merged_hits += sums->merged_hits;
        range.lenient += sums->range.lenient;
        range.strict += sums->range.strict;
        arena_absorb(&system->arena, &sums->arena);
        unmapped_free(&sums->unmapped);
    }
    unmapped_sort(&system->unmapped);
    if (ok) {
        system_settle_flags(scoring, system);
    }
    ok = ok && (!system->has_range || range_settle(range, scoring, system, error));
    free(job.sums);
    free(job.long_segments.items);
    return ok;
}

static int by_bytes(const void *a, const void *b) {
    return span_compare(*(const Span *)a, *(const Span *)b);
}

static bool group_by(const Reference *reference, const Column *column, Grouping *grouping) {
    Dictionary *names = &grouping->names;
    grouping->column = column->name;
    bool ok = ALLOCATE(grouping->of_segment, reference->count);
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        grouping->of_segment[segment] =
            dictionary_add(names, reference_value(reference, column, segment));
        ok = grouping->of_segment[segment] != NOT_FOUND;
    }
    size_t count = names->keys.count;
    Span *sorted = array_new(count, sizeof *sorted);
    ok = ok && sorted && ALLOCATE(grouping->sorted, count);
    if (ok && count) {
        array_sort(memcpy(sorted, names->keys.items, count * sizeof *sorted), count, sizeof *sorted,
                   by_bytes);
    }
    for (size_t i = 0; ok && i < count; i++) {
        grouping->sorted[i] = dictionary_find(names, sorted[i]);
    }
    free(sorted);
    return ok;
}

static const Column *find_column(const Corpus *corpus, const char *option, const char *name,
                                 Error *error) {
    const Column *column = corpus_column(corpus, span_of(name));
    if (!column) {
        Buffer names = {0};
        for (size_t i = 0; i < corpus->columns.count; i++) {
            buffer_format(&names, "%s%s", i ? ", " : "", corpus->columns.items[i].name);
        }
        fail_input(error, corpus->name, 0,
                   "--%s names the column '%s', but beside its ids and texts the reference has %s",
                   option, name, names.size ? buffer_text(&names) : "none");
        buffer_free(&names);
    }
    return column;
}

static bool add_grouping(Scoring *scoring, const Column *column, Error *error) {
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        if (scoring->groupings.items[i].column == column->name) {
            return true;
        }
    }
    return (ARRAY_PUSH(scoring->groupings, (Grouping){0}) &&
            group_by(&scoring->reference, column,
                     &scoring->groupings.items[scoring->groupings.count - 1])) ||
           fail_memory(error);
}

static bool make_groupings(Scoring *scoring, Error *error) {
    const Corpus *corpus = &scoring->reference.corpus;
    const Settings *settings = &scoring->settings;
    const Column *column = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    if (!settings->by.count && column && !add_grouping(scoring, column, error)) {
        return false;
    }
    for (size_t i = 0; i < settings->by.count; i++) {
        column = find_column(corpus, "by", settings->by.items[i], error);
        if (!column || !add_grouping(scoring, column, error)) {
            return false;
        }
    }
    if (!settings->unit) {
        return true;
    }
    column = find_column(corpus, "unit", settings->unit, error);
    return column && (((scoring->unit = calloc(1, sizeof *scoring->unit)) &&
                       group_by(&scoring->reference, column, scoring->unit)) ||
                      fail_memory(error));
}

/* With this many ways to read a letter, wrong text matches by chance too often. */
static const double LOOSE_READINGS = 3;

static const char *why_no_char_causes(const Scoring *scoring) {
    if (scoring->settings.counting.graphemes) {
        return "the characters are graphemes, of which a reading may be a part";
    }
    return scoring_profile(scoring)->weighs_readings ||
                   profile_looseness(scoring->scorer->profile) >= LOOSE_READINGS
               ? "the profile's readings are so loose that wrong letters would match by chance"
               : NULL;
}

/* Such a system is plainly in the reference's script. */
static bool is_mostly_right(const Scoring *scoring, const System *system) {
    uint64_t hits = 0;
    uint64_t errors = 0;
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Edits chars = system->counts[scoring_headline(scoring)][segment].chars;
        hits += chars.hits;
        errors += edits_errors(chars);
    }
    return hits > 3 * errors;
}

static bool run_system(Scoring *scoring, System *system, Error *error) {
    const Settings *settings = &scoring->settings;
    if (!settings_attribute(settings)) {
        system->unattributed =
            settings->no_attribution ? "it was turned off" : "the costs are not unit costs";
    }
    /* Attribution must know beforehand. Otherwise it can wait for the counts. */
    bool checks_first = !system->unattributed;
    if (checks_first && !system_check_scripts(scoring, system, error)) {
        return false;
    }
    if (!system->unattributed && !settings->attributes_any_spelling &&
        system_lacks_letters(scoring, system)) {
        system->unattributed = "many segments lack the letters that the language always has, and "
                               "another language's spelling cannot be told from error";
    }
    if (!system->unattributed && scoring->reference.spelling && !scoring->merges &&
        !(scoring->merges = merges_find(&scoring->reference))) {
        return fail_memory(error);
    }
    system->chars_unattributed =
        system->unattributed ? system->unattributed : why_no_char_causes(scoring);
    return system_score(scoring, system, error) &&
           (checks_first || is_mostly_right(scoring, system) ||
            system_check_scripts(scoring, system, error));
}

bool scoring_run(Scoring *scoring, Error *error) {
    bool ok = make_groupings(scoring, error);
    for (size_t i = 0; ok && i < scoring_scored_count(scoring); i++) {
        ok = run_system(scoring, &scoring->systems.items[i], error);
    }
    return ok;
}
