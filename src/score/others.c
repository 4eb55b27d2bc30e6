/* Scoring every system and every transcriber against each transcriber. */
#include "score/others.h"

enum { STEP = 64 };

/* With choices or optional words, alignments do not share the hypothesis's words place for place,
   so there is no MR-WER. */
static bool has_word_markup(Counting counting) {
    return counting.sclite.nist || counting.sclite.optional_words;
}

/* Transcriber 0 is the reference itself. */
typedef struct {
    Span *folded; /* for each segment; the data is NULL where the transcriber has none */
    UnmappedLog unmapped;
} Transcriber;

typedef struct {
    _Alignas(CACHE_LINE) Tally *tallies;
    /* For each word of the hypothesis: the best edit that any reference gives it, and the fewest
       deletions that any has before it. */
    ARRAY(uint8_t) edits;
    ARRAY(uint32_t) deletions;
} OthersWorker;

/* The tallies are a square of transcriber against transcriber, then a row for each system with a
   place for each transcriber and a last one for MR-WER. */
typedef struct {
    const Scoring *scoring;
    size_t count;
    Transcriber *transcribers;
    OthersWorker *workers;
    Buffer spoken;
    Arena arena;
} OthersJob;

static size_t system_row(const OthersJob *job, size_t system) {
    return job->count * job->count + system * (job->count + 1);
}

static bool fold_other(OthersJob *job, size_t index, Workspace *workspace, Error *error) {
    const Reference *reference = &job->scoring->reference;
    Transcriber *transcriber = &job->transcribers[index];
    transcriber->folded = arena_allocate(&job->arena, reference->count * sizeof(Span));
    for (size_t segment = 0; transcriber->folded && segment < reference->count; segment++) {
        Span text = system_text(job->scoring, &job->scoring->others.items[index - 1], segment);
        Removed removed;
        ConvertedReference result;
        if (!remove_markup(reference->conventions, &text, &job->spoken, &removed, error)) {
            return false;
        }
        if (!text.data || removed.unintelligible) {
            continue;
        }
        if (!convert_reference(workspace->converter, text, false, &result, error)) {
            return false;
        }
        transcriber->folded[segment] = result.folded;
        if (!arena_keep(&job->arena, &transcriber->folded[segment]) ||
            !unmapped_add(&transcriber->unmapped, result.lost, segment,
                          reference_id(reference, segment))) {
            return fail_memory(error);
        }
    }
    unmapped_sort(&transcriber->unmapped);
    return transcriber->folded || fail_memory(error);
}

static void keep_best(OthersWorker *worker, const Path *path, bool first) {
    size_t word = 0;
    uint32_t deletions = 0;
    for (size_t i = 0; i <= path->count && word < worker->edits.count; i++) {
        uint8_t edit = i < path->count ? path->items[i] : EDIT_HIT;
        if (edit == EDIT_DELETION) {
            deletions++;
            continue;
        }
        if (first || edit < worker->edits.items[word]) {
            worker->edits.items[word] = edit;
        }
        if (first || deletions < worker->deletions.items[word]) {
            worker->deletions.items[word] = deletions;
        }
        deletions = 0;
        word++;
    }
}

static void add_best(const OthersWorker *worker, Tally *tally) {
    for (size_t word = 0; word < worker->edits.count; word++) {
        bool is_word = word + 1 < worker->edits.count;
        tally->words.deletions += worker->deletions.items[word];
        tally->words.hits += is_word && worker->edits.items[word] == EDIT_HIT;
        tally->words.substitutions += worker->edits.items[word] == EDIT_SUBSTITUTION;
        tally->words.insertions += worker->edits.items[word] == EDIT_INSERTION;
    }
}

static bool measure_system(const OthersJob *job, size_t thread, size_t index, size_t segment,
                           Error *error) {
    const Scoring *scoring = job->scoring;
    OthersWorker *worker = &job->workers[thread];
    Tally *row = &worker->tallies[system_row(job, index)];
    Workspace *workspace =
        scoring_score(scoring, thread, &scoring->systems.items[index], segment, 0, error);
    if (!workspace) {
        return false;
    }
    Span heard = workspace->result.converted.stages[scoring_headline(scoring)];
    size_t places = count_words(heard) + 1;
    if (!ARRAY_RESERVE(worker->edits, places) || !ARRAY_RESERVE(worker->deletions, places)) {
        return fail_memory(error);
    }
    worker->edits.count = has_word_markup(scoring->settings.counting) ? 0 : places;
    for (size_t i = 0; i < job->count; i++) {
        TextPair pair = {job->transcribers[i].folded[segment], heard};
        SegmentCounts counts;
        if (i == 0 || pair.reference.data) {
            if (!measure_pair(workspace->measurer, pair, &counts, &workspace->result.path, error)) {
                return false;
            }
            tally_add(&row[i], &counts);
            keep_best(worker, &workspace->result.path, i == 0);
        }
    }
    add_best(worker, &row[job->count]);
    return true;
}

static bool measure_segment(const OthersJob *job, size_t thread, size_t segment, Error *error) {
    OthersWorker *worker = &job->workers[thread];
    Workspace *workspace = scorer_workspace(job->scoring->scorer, thread, error);
    if (!workspace) {
        return false;
    }
    for (size_t a = 0; a < job->count; a++) {
        for (size_t b = a + 1; b < job->count; b++) {
            TextPair pair = {job->transcribers[a].folded[segment],
                             job->transcribers[b].folded[segment]};
            SegmentCounts counts;
            if ((a == 0 || pair.reference.data) && pair.hypothesis.data) {
                if (!measure_pair(workspace->measurer, pair, &counts, NULL, error)) {
                    return fail_in_segment(job->scoring, &job->scoring->others.items[b - 1],
                                           segment, error);
                }
                tally_add(&worker->tallies[a * job->count + b], &counts);
            }
        }
    }
    for (size_t i = 0; i < job->scoring->systems.count; i++) {
        if (!measure_system(job, thread, i, segment, error)) {
            return fail_in_segment(job->scoring, &job->scoring->systems.items[i], segment, error);
        }
    }
    return true;
}

static bool measure_range(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const OthersJob *job = context;
    for (size_t segment = from; segment < to; segment++) {
        if (!measure_segment(job, worker, segment, error)) {
            return false;
        }
    }
    return true;
}

static const char *name_of(const OthersJob *job, size_t index) {
    return index ? job->scoring->others.items[index - 1].name : job->scoring->reference_name;
}

static bool add_transcribers(const OthersJob *job, Summary *summary, Error *error) {
    const Reference *reference = &job->scoring->reference;
    if (!SUMMARY_ALLOCATE(summary, summary->transcribers, job->count) ||
        !SUMMARY_ALLOCATE(summary, summary->disagreements, job->count * job->count)) {
        return fail_memory(error);
    }
    summary->transcriber_count = job->count;
    for (size_t a = 0; a < job->count; a++) {
        TranscriberSummary *about = &summary->transcribers[a];
        about->name = name_of(job, a);
        if (!reference_hash(reference, job->transcribers[a].folded, &about->hash, error) ||
            !(summary_keep_log(summary, a ? &job->transcribers[a].unmapped : &reference->unmapped,
                               &about->unmapped) ||
              fail_memory(error))) {
            return false;
        }
        for (size_t b = a + 1; b < job->count; b++) {
            Tally tally = job->workers[0].tallies[a * job->count + b];
            summary->disagreements[summary->disagreement_count++] =
                (Disagreement){about->name, score_of(name_of(job, b), tally, false)};
        }
    }
    return true;
}

static bool add_scores(const OthersJob *job, Summary *summary, Error *error) {
    for (size_t index = 0; index < summary->system_count; index++) {
        SystemSummary *system = &summary->systems[index];
        const Tally *row = &job->workers[0].tallies[system_row(job, index)];
        if (!SUMMARY_ALLOCATE(summary, system->by_transcriber, job->count)) {
            return fail_memory(error);
        }
        for (size_t i = 0; i < job->count; i++) {
            system->by_transcriber[i] = score_of(name_of(job, i), row[i], false);
        }
        system->has_mr_wer = !has_word_markup(job->scoring->settings.counting);
        system->mr_wer = score_of("any (MR-WER)", row[job->count], false);
    }
    return true;
}

static bool run(OthersJob *job, Error *error) {
    const Scoring *scoring = job->scoring;
    size_t threads = scoring->settings.threads;
    size_t places = system_row(job, scoring->systems.count);
    for (size_t i = 0; i < threads; i++) {
        if (!(job->workers[i].tallies = array_new(places, sizeof(Tally)))) {
            return fail_memory(error);
        }
    }
    Workspace *workspace = scorer_workspace(scoring->scorer, 0, error);
    job->transcribers[0].folded = scoring->reference.folded;
    for (size_t i = 1; i < job->count; i++) {
        if (!workspace || !fold_other(job, i, workspace, error)) {
            return false;
        }
    }
    ParallelPlan plan = {threads, scoring->reference.count,
                         size_min(STEP, scoring->reference.count / STEP), scoring->listener,
                         "Scoring other references"};
    if (!parallel_run(plan, measure_range, job, error)) {
        return false;
    }
    for (size_t i = 1; i < threads; i++) {
        for (size_t place = 0; place < places; place++) {
            tally_merge(&job->workers[0].tallies[place], &job->workers[i].tallies[place]);
        }
    }
    return true;
}

bool summary_add_others(const Scoring *scoring, Summary *summary, Error *error) {
    if (!scoring->others.count) {
        return true;
    }
    OthersJob job = {.scoring = scoring, .count = scoring->others.count + 1};
    job.transcribers = array_new(job.count, sizeof(Transcriber));
    job.workers = per_thread_new(scoring->settings.threads, sizeof(OthersWorker));
    bool ok = ((job.transcribers && job.workers) || fail_memory(error)) && run(&job, error) &&
              add_transcribers(&job, summary, error) && add_scores(&job, summary, error);
    for (size_t i = 0; job.workers && i < scoring->settings.threads; i++) {
        free(job.workers[i].tallies);
        free(job.workers[i].edits.items);
        free(job.workers[i].deletions.items);
    }
    for (size_t i = 0; job.transcribers && i < job.count; i++) {
        unmapped_free(&job.transcribers[i].unmapped);
    }
    free(job.workers);
    free(job.transcribers);
    buffer_free(&job.spoken);
    arena_free(&job.arena);
    return ok;
}
