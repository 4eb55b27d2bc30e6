/* Converting, measuring and attributing a system's segments on several threads. */
#include "score/system.h"

#include "score/range.h"
#include "score/system_flags.h"

/* Short segments are handed out in runs of about RUN_BYTES; a long one is a task of its own. */
enum { RUN_BYTES = 1 << 15, LONG_BYTES = 1 << 13 };

/* What one thread has gathered. */
typedef struct {
    _Alignas(CACHE_LINE) UnmappedLog unmapped;
    Arena arena;
    uint64_t tags, folded_hits, merged_hits;
    size_t missing, cut_segments;
    RangeCounts range;
} Gathered;

typedef struct {
    size_t segment, size;
} LongSegment;

typedef struct {
    const Scoring *scoring;
    System *system;
    const ProfileInfo *profile;
    size_t stage_count;
    unsigned parts;
    Gathered *gathered;               /* for each thread */
    ARRAY(LongSegment) long_segments; /* longest first */
    size_t first_shared;              /* those before it get all threads in turn */
} SystemJob;

static size_t segment_size(const SystemJob *job, size_t segment) {
    return size_max(job->scoring->reference.folded[segment].size,
                    system_text(job->scoring, job->system, segment).size);
}

static bool record_segment(const SystemJob *job, Gathered *gathered, size_t segment,
                           const SegmentResult *result) {
    const Reference *reference = &job->scoring->reference;
    System *system = job->system;
    LostList lost = result->converted.lost;
    gathered->missing += !result->pair.hypothesis.data;
    gathered->tags += result->tags;
    system->flags[segment] = (uint8_t)find_flag(job->profile, result);
    for (size_t stage = 0; stage < job->stage_count; stage++) {
        system->counts[stage][segment] = result->counts[stage];
    }
    if (system->shares) {
        Edits edits = result->counts[job->stage_count - 1].words;
        system->shares[segment] = result->shares;
        gathered->cut_segments +=
            edits_errors(edits) && result->untagged.size && attribution_cuts(edits);
    }
    if (system->char_shares) {
        system->char_shares[segment] = result->char_shares;
    }
    if (system->shares && job->scoring->merges) {
        SpeltAlignment alignment = {reference->folded[segment],
                                    {reference->spelling[segment], result->converted.spelling},
                                    &result->path};
        merges_count_hits(job->scoring->merges, alignment, &gathered->folded_hits,
                          &gathered->merged_hits);
    }
    if (system->word_paths) {
        Span *path = &system->word_paths[segment];
        *path = (Span){(const char *)result->path.items, result->path.count};
        if (!arena_keep(&gathered->arena, path)) {
            return false;
        }
    }
    if (!lost.count || !system->unmapped_counts) {
        return true;
    }
    system->unmapped_counts[segment] = (uint32_t)lost.count;
    return unmapped_add(&gathered->unmapped, lost, segment, reference_id(reference, segment));
}

static bool score_segment(const SystemJob *job, size_t worker, size_t segment, Error *error) {
    Workspace *workspace =
        scoring_score(job->scoring, worker, job->system, segment, job->parts, error);
    Gathered *gathered = &job->gathered[worker == ALL_THREADS ? 0 : worker];
    return workspace &&
           (!job->system->has_range || range_count(workspace, &gathered->range, error)) &&
           (record_segment(job, gathered, segment, &workspace->result) || fail_memory(error));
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

/* Lists the long segments, and sets `*step` to the length of a run of short ones. */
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
    *step = count * RUN_BYTES / size_max(bytes, 1);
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

static bool allocate_results(const Scoring *scoring, System *system) {
    const ProfileInfo *info = scoring_profile(scoring);
    size_t count = scoring->reference.count;
    bool ok = (system->flags = array_new(count, 1)) != NULL;
    for (size_t stage = 0; ok && stage < info->stage_count; stage++) {
        ok = (system->counts[stage] = array_new(count, sizeof(SegmentCounts))) != NULL;
    }
    if (ok && info->folds) {
        ok = (system->unmapped_counts = array_new(count, sizeof(uint32_t))) != NULL;
    }
    if (ok && !system->unattributed) {
        ok = (system->shares = array_new(count, sizeof(Shares))) != NULL;
    }
    if (ok && !system->chars_unattributed) {
        ok = (system->char_shares = array_new(count, sizeof(Shares))) != NULL;
    }
    if (ok && scoring->systems.count > 1 && scoring->settings.resamples &&
        system != scoring->control) {
        ok = (system->word_paths = array_new(count, sizeof(Span))) != NULL;
    }
    return ok;
}

bool system_score(const Scoring *scoring, System *system, Error *error) {
    size_t threads = scoring->settings.threads;
    SystemJob job = {.scoring = scoring,
                     .system = system,
                     .profile = scoring_profile(scoring),
                     .stage_count = scoring_headline(scoring) + 1,
                     .gathered = per_thread_new(threads, sizeof(Gathered))};
    bool ok = (job.gathered && allocate_results(scoring, system)) || fail_memory(error);
    job.parts = system->shares ? WITH_SHARES : system->word_paths ? WITH_PATH : WITH_COUNTS;
    job.parts |= system->char_shares ? WITH_CHAR_SHARES : 0;
    system->has_range = system->shares && range_applies(scoring, system);
    ok = ok && run_job(&job, error);
    RangeCounts range = {0};
    for (size_t i = 0; job.gathered && i < threads; i++) {
        Gathered *gathered = &job.gathered[i];
        ok = ok && (unmapped_merge(&system->unmapped, &gathered->unmapped) || fail_memory(error));
        system->tags += gathered->tags;
        system->missing += gathered->missing;
        system->cut_segments += gathered->cut_segments;
        system->folded_hits += gathered->folded_hits;
        system->merged_hits += gathered->merged_hits;
        range.lenient += gathered->range.lenient;
        range.strict += gathered->range.strict;
        arena_absorb(&system->arena, &gathered->arena);
        unmapped_free(&gathered->unmapped);
    }
    unmapped_sort(&system->unmapped);
    if (ok) {
        system_settle_flags(scoring, system);
    }
    ok = ok && (!system->has_range || range_settle(range, scoring, system, error));
    free(job.gathered);
    free(job.long_segments.items);
    return ok;
}
