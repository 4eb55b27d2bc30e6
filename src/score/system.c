/* Converting, measuring and attributing a system's segments on several threads. */
#include "score/system.h"

#include "base/parallel.h"
#include "score/merges.h"
#include "score/workspace.h"

/* Short segments are handed out in runs of about RUN_BYTES; a long one is a task of its own. */
enum { RUN_BYTES = 1 << 15, LONG_BYTES = 1 << 13 };

typedef struct {
    _Alignas(CACHE_LINE) Workspace workspace;
    UnmappedLog unmapped;
    Arena arena;
    uint64_t tags, folded_hits, merged_hits;
    size_t missing, cut_segments;
} Scorer;

typedef struct {
    size_t segment, size;
} LongSegment;

typedef struct {
    const Scoring *scoring;
    System *system;
    size_t stage_count;
    Scorer *scorers; /* for each thread, and a last one that uses all threads on one segment */
    ARRAY(LongSegment) long_segments; /* longest first */
    size_t first_shared;              /* those before it get all threads in turn */
} Job;

static size_t segment_size(const Job *job, size_t segment) {
    return size_max(job->scoring->reference.folded[segment].size,
                    system_text(job->scoring, job->system, segment).size);
}

static bool check_markup(const Job *job, const Workspace *workspace, size_t segment, Error *error) {
    const Scoring *scoring = job->scoring;
    Counting counting = scoring->settings.counting;
    bool intact = markup_survives(counting, reference_source(&scoring->reference, segment),
                                  scoring->reference.folded[segment]);
    for (size_t stage = 0; intact && stage < job->stage_count; stage++) {
        intact = markup_survives(counting, workspace->text, workspace->converted.stages[stage]);
    }
    return intact ||
           fail_input(
               error, NULL, 0,
               "the profile %s removes markup that the NIST options read (braces, @, ; or the "
               "marks of optional words and fragments); use a profile that keeps it, such as plain",
               profile_info(scoring->profile)->id);
}

/* Leaves the headline's word alignment in the workspace, if anything needs it. */
static bool measure_stages(const Job *job, Workspace *workspace, size_t segment, Error *error) {
    System *system = job->system;
    const Span *stages = workspace->converted.stages;
    Path *path = system->shares || system->word_paths ? &workspace->path : NULL;
    for (size_t stage = job->stage_count; stage-- > 0; path = NULL) {
        SegmentCounts *counts = &system->counts[stage][segment];
        TextPair pair = {job->scoring->reference.folded[segment], stages[stage]};
        if (stage + 1 < job->stage_count && span_equal(stages[stage], stages[stage + 1])) {
            *counts = system->counts[stage + 1][segment];
        } else if (!measure_pair(workspace->measurer, pair, counts, path, error)) {
            return false;
        }
    }
    return true;
}

static bool attribute_segment(const Job *job, Scorer *scorer, size_t segment, Error *error) {
    const Reference *reference = &job->scoring->reference;
    Workspace *workspace = &scorer->workspace;
    Edits edits = job->system->counts[job->stage_count - 1][segment].words;
    Shares *shares = &job->system->shares[segment];
    if (job->scoring->merges) {
        SpeltAlignment alignment = {reference->folded[segment],
                                    {reference->spelling[segment], workspace->converted.spelling},
                                    &workspace->path};
        merges_count_hits(job->scoring->merges, alignment, &scorer->folded_hits,
                          &scorer->merged_hits);
    }
    if (!edits_errors(edits) || !workspace->text.size) {
        shares->errors[CAUSE_RECOGNITION] = edits_errors(edits);
        return true;
    }
    scorer->cut_segments += attribution_cuts(edits);
    AttributionInput input;
    return workspace_attribution_input(workspace, segment, true, &input, error) &&
           (attribute(&workspace->attributor, &input, shares, NULL) || fail_memory(error));
}

static bool record_segment(const Job *job, Scorer *scorer, size_t segment) {
    System *system = job->system;
    const Workspace *workspace = &scorer->workspace;
    LostList lost = workspace->converted.lost;
    scorer->tags += workspace->tags;
    if (system->word_paths) {
        Span *path = &system->word_paths[segment];
        *path = (Span){(const char *)workspace->path.items, workspace->path.count};
        if (!arena_keep(&scorer->arena, path)) {
            return false;
        }
    }
    if (!lost.count || !system->unmapped_counts) {
        return true;
    }
    system->unmapped_counts[segment] = (uint32_t)lost.count;
    return unmapped_add(&scorer->unmapped, lost, segment,
                        reference_id(&job->scoring->reference, segment));
}

static bool score_segment(const Job *job, Scorer *scorer, size_t segment, Error *error) {
    const Scoring *scoring = job->scoring;
    const System *system = job->system;
    Workspace *workspace = &scorer->workspace;
    Span text = system_text(scoring, system, segment);
    scorer->missing += !text.data;
    bool ok = workspace_convert(workspace, text, error) &&
              (!counting_follows_sclite(scoring->settings.counting) ||
               check_markup(job, workspace, segment, error)) &&
              measure_stages(job, workspace, segment, error) &&
              (!system->shares || attribute_segment(job, scorer, segment, error)) &&
              (record_segment(job, scorer, segment) || fail_memory(error));
    return ok || fail_in_segment(scoring, system, segment, error);
}

static Scorer *scorer_of(const Job *job, size_t worker, Error *error) {
    size_t threads = job->scoring->settings.threads;
    Scorer *scorer = &job->scorers[worker];
    return scorer->workspace.scoring || workspace_open(&scorer->workspace, job->scoring,
                                                       worker == threads ? threads : 1, error)
               ? scorer
               : NULL;
}

static bool score_short(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const Job *job = context;
    Scorer *scorer = scorer_of(job, worker, error);
    for (size_t segment = from; scorer && segment < to; segment++) {
        /* Hypotheses lie in their file's order, which need not be the reference's. */
        const char *ahead =
            system_text(job->scoring, job->system, size_min(segment + 4, to - 1)).data;
        if (ahead) {
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + CACHE_LINE);
        }
        if (segment_size(job, segment) < LONG_BYTES &&
            !score_segment(job, scorer, segment, error)) {
            return false;
        }
    }
    return scorer != NULL;
}

static bool score_long(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const Job *job = context;
    Scorer *scorer = scorer_of(job, worker, error);
    (void)to;
    return scorer &&
           score_segment(job, scorer, job->long_segments.items[job->first_shared + from].segment,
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
static bool plan_segments(Job *job, size_t *step) {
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

static bool run_job(Job *job, Error *error) {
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
        Scorer *scorer = scorer_of(job, threads, error);
        if (!scorer || !score_segment(job, scorer, job->long_segments.items[i].segment, error)) {
            return false;
        }
    }
    plan = (ParallelPlan){threads, job->long_segments.count - job->first_shared, 1,
                          scoring->listener, "Scoring long segments"};
    return !job->long_segments.count || parallel_run(plan, score_long, job, error);
}

static bool allocate_results(const Scoring *scoring, System *system) {
    const ProfileInfo *info = profile_info(scoring->profile);
    size_t count = scoring->reference.count;
    bool ok = true;
    for (size_t stage = 0; ok && stage < info->stage_count; stage++) {
        ok = (system->counts[stage] = array_new(count, sizeof(SegmentCounts))) != NULL;
    }
    if (ok && info->folds) {
        ok = (system->unmapped_counts = array_new(count, sizeof(uint32_t))) != NULL;
    }
    if (ok && !system->unattributed) {
        ok = (system->shares = array_new(count, sizeof(Shares))) != NULL;
    }
    if (ok && scoring->systems.count > 1 && scoring->settings.resamples &&
        system != scoring->control) {
        ok = (system->word_paths = array_new(count, sizeof(Span))) != NULL;
    }
    return ok;
}

bool system_score(const Scoring *scoring, System *system, Error *error) {
    size_t scorer_count = scoring->settings.threads + 1;
    Job job = {.scoring = scoring,
               .system = system,
               .stage_count = scoring_headline(scoring) + 1,
               .scorers = per_thread_new(scorer_count, sizeof(Scorer))};
    bool ok = ((job.scorers && allocate_results(scoring, system)) || fail_memory(error)) &&
              run_job(&job, error);
    for (size_t i = 0; job.scorers && i < scorer_count; i++) {
        Scorer *scorer = &job.scorers[i];
        ok = ok && (unmapped_merge(&system->unmapped, &scorer->unmapped) || fail_memory(error));
        system->tags += scorer->tags;
        system->missing += scorer->missing;
        system->cut_segments += scorer->cut_segments;
        system->folded_hits += scorer->folded_hits;
        system->merged_hits += scorer->merged_hits;
        arena_absorb(&system->arena, &scorer->arena);
        unmapped_free(&scorer->unmapped);
        workspace_close(&scorer->workspace);
    }
    unmapped_sort(&system->unmapped);
    free(job.scorers);
    free(job.long_segments.items);
    return ok;
}

void system_free(System *system) {
    free(system->name);
    corpus_free(&system->corpus);
    join_free(&system->join);
    for (size_t stage = 0; stage < MAX_STAGES; stage++) {
        free(system->counts[stage]);
    }
    free(system->unmapped_counts);
    unmapped_free(&system->unmapped);
    free(system->word_paths);
    free(system->shares);
    arena_free(&system->arena);
}
