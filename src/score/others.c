/* Several references: each one's score, MR-WER, and how far the transcribers disagree. */
#include "base/parallel.h"
#include "score/summary.h"
#include "score/workspace.h"

enum { STEP = 64 };

/* With choices or optional words, alignments do not share the hypothesis's words place for place,
   so there is no MR-WER. */
static bool has_word_markup(Counting counting) {
    return counting.nist || counting.optional_words;
}

/* Transcriber 0 is the reference itself. */
typedef struct {
    Span *folded; /* for each segment; the data is NULL where the transcriber has none */
    UnmappedLog unmapped;
} Transcriber;

typedef struct {
    _Alignas(CACHE_LINE) Workspace workspace;
    Tally *tallies;
    /* For each word of the hypothesis: the best edit that any reference gives it, and the fewest
       deletions that any has before it. */
    ARRAY(uint8_t) edits;
    ARRAY(uint32_t) deletions;
} Worker;

/* The tallies are a square of transcriber against transcriber, then a row for each system with a
   place for each transcriber and a last one for MR-WER. */
typedef struct {
    const Scoring *scoring;
    size_t count;
    Transcriber *transcribers;
    Worker *workers;
    Arena arena;
} Job;

static size_t system_row(const Job *job, size_t system) {
    return job->count * job->count + system * (job->count + 1);
}

static bool fold_other(Job *job, size_t index, Workspace *workspace, Error *error) {
    const Reference *reference = &job->scoring->reference;
    Transcriber *transcriber = &job->transcribers[index];
    transcriber->folded = arena_allocate(&job->arena, reference->count * sizeof(Span));
    for (size_t segment = 0; transcriber->folded && segment < reference->count; segment++) {
        Span text = system_text(job->scoring, &job->scoring->others.items[index - 1], segment);
        ConvertedReference result;
        if (!text.data) {
            continue;
        }
        if (!workspace_take(workspace, text, error) ||
            !convert_reference(workspace->converter, workspace->text, false, &result, error)) {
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

/* Takes in the alignment that the workspace holds. */
static void keep_best(Worker *worker, bool first) {
    const Path *path = &worker->workspace.path;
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

static void add_best(const Worker *worker, Tally *tally) {
    for (size_t word = 0; word < worker->edits.count; word++) {
        bool is_word = word + 1 < worker->edits.count;
        tally->words.deletions += worker->deletions.items[word];
        tally->words.hits += is_word && worker->edits.items[word] == EDIT_HIT;
        tally->words.substitutions += worker->edits.items[word] == EDIT_SUBSTITUTION;
        tally->words.insertions += worker->edits.items[word] == EDIT_INSERTION;
    }
}

static bool measure_system(const Job *job, Worker *worker, size_t index, size_t segment,
                           Error *error) {
    const Scoring *scoring = job->scoring;
    Workspace *workspace = &worker->workspace;
    Tally *row = &worker->tallies[system_row(job, index)];
    if (!workspace_convert(workspace, system_text(scoring, &scoring->systems.items[index], segment),
                           error)) {
        return false;
    }
    Span heard = workspace->converted.stages[scoring_headline(scoring)];
    size_t places = count_words(heard) + 1;
    if (!ARRAY_RESERVE(worker->edits, places) || !ARRAY_RESERVE(worker->deletions, places)) {
        return fail_memory(error);
    }
    worker->edits.count = has_word_markup(scoring->settings.counting) ? 0 : places;
    for (size_t i = 0; i < job->count; i++) {
        TextPair pair = {job->transcribers[i].folded[segment], heard};
        SegmentCounts counts;
        if (i == 0 || pair.reference.data) {
            if (!measure_pair(workspace->measurer, pair, &counts, &workspace->path, error)) {
                return false;
            }
            tally_add(&row[i], &counts);
            keep_best(worker, i == 0);
        }
    }
    add_best(worker, &row[job->count]);
    return true;
}

static bool measure_segment(const Job *job, Worker *worker, size_t segment, Error *error) {
    for (size_t a = 0; a < job->count; a++) {
        for (size_t b = a + 1; b < job->count; b++) {
            TextPair pair = {job->transcribers[a].folded[segment],
                             job->transcribers[b].folded[segment]};
            SegmentCounts counts;
            if ((a == 0 || pair.reference.data) && pair.hypothesis.data) {
                if (!measure_pair(worker->workspace.measurer, pair, &counts, NULL, error)) {
                    return fail_in_segment(job->scoring, &job->scoring->others.items[b - 1],
                                           segment, error);
                }
                tally_add(&worker->tallies[a * job->count + b], &counts);
            }
        }
    }
    for (size_t i = 0; i < job->scoring->systems.count; i++) {
        if (!measure_system(job, worker, i, segment, error)) {
            return fail_in_segment(job->scoring, &job->scoring->systems.items[i], segment, error);
        }
    }
    return true;
}

static bool measure_range(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const Job *job = context;
    for (size_t segment = from; segment < to; segment++) {
        if (!measure_segment(job, &job->workers[worker], segment, error)) {
            return false;
        }
    }
    return true;
}

static const char *name_of(const Job *job, size_t index) {
    return index ? job->scoring->others.items[index - 1].name : job->scoring->reference_name;
}

static bool put_results(const Job *job, JsonBuilder *json, cJSON *summary, Error *error) {
    const Reference *reference = &job->scoring->reference;
    const Tally *tallies = job->workers[0].tallies;
    cJSON *object = json_put_object(json, summary, "references");
    cJSON *list = json_put_array(json, object, "transcribers");
    cJSON *pairs = json_put_array(json, object, "disagreements");
    for (size_t a = 0; a < job->count; a++) {
        cJSON *item = json_put_object(json, list, NULL);
        Digest hash;
        if (!reference_hash(reference, job->transcribers[a].folded, &hash, error)) {
            return false;
        }
        json_put_text(json, item, "name", name_of(job, a));
        json_put_text(json, item, "sha256", hash.hex);
        unmapped_to_json(a ? &job->transcribers[a].unmapped : &reference->unmapped, NULL, json,
                         item);
        for (size_t b = a + 1; b < job->count; b++) {
            cJSON *pair = json_put_object(json, pairs, NULL);
            json_put_text(json, pair, "a", name_of(job, a));
            json_put_text(json, pair, "b", name_of(job, b));
            put_tally(json, pair, &tallies[a * job->count + b]);
        }
    }
    size_t index = 0;
    JSON_EACH(system, json_get(summary, "systems")) {
        const Tally *row = &tallies[system_row(job, index++)];
        cJSON *scores = json_put_array(json, system, "references");
        for (size_t i = 0; i < job->count; i++) {
            cJSON *score = json_put_object(json, scores, NULL);
            json_put_text(json, score, "name", name_of(job, i));
            put_tally(json, score, &row[i]);
        }
        if (!has_word_markup(job->scoring->settings.counting)) {
            put_totals(json, system, "mr_wer", row[job->count].words);
        }
    }
    return true;
}

static bool run(Job *job, Error *error) {
    const Scoring *scoring = job->scoring;
    size_t threads = scoring->settings.threads;
    size_t places = system_row(job, scoring->systems.count);
    for (size_t i = 0; i < threads; i++) {
        Worker *worker = &job->workers[i];
        if (!((worker->tallies = array_new(places, sizeof(Tally))) || fail_memory(error)) ||
            !workspace_open(&worker->workspace, scoring, 1, error)) {
            return false;
        }
    }
    job->transcribers[0].folded = scoring->reference.folded;
    for (size_t i = 1; i < job->count; i++) {
        if (!fold_other(job, i, &job->workers[0].workspace, error)) {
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

bool summary_add_others(const Scoring *scoring, JsonBuilder *json, cJSON *summary, Error *error) {
    json_put_null(json, summary, "references");
    JSON_EACH(system, json_get(summary, "systems")) {
        json_put_null(json, system, "references");
        json_put_null(json, system, "mr_wer");
    }
    if (!scoring->others.count) {
        return true;
    }
    Job job = {.scoring = scoring, .count = scoring->others.count + 1};
    job.transcribers = array_new(job.count, sizeof(Transcriber));
    job.workers = per_thread_new(scoring->settings.threads, sizeof(Worker));
    bool ok = ((job.transcribers && job.workers) || fail_memory(error)) && run(&job, error) &&
              put_results(&job, json, summary, error);
    for (size_t i = 0; job.workers && i < scoring->settings.threads; i++) {
        workspace_close(&job.workers[i].workspace);
        free(job.workers[i].tallies);
        free(job.workers[i].edits.items);
        free(job.workers[i].deletions.items);
    }
    for (size_t i = 0; job.transcribers && i < job.count; i++) {
        unmapped_free(&job.transcribers[i].unmapped);
    }
    free(job.workers);
    free(job.transcribers);
    arena_free(&job.arena);
    return ok;
}
