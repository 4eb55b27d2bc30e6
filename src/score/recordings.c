/* Spreading a recording's words over its reference segments by one alignment of the whole. */
#include "score/system.h"

typedef struct {
    _Alignas(CACHE_LINE) Workspace *workspace;
    Buffer reference, hypothesis, blanked;
    ARRAY(uint32_t) word_starts; /* for each token of the last stage, where its input word starts */
    Alignment alignment;
    Arena arena;
} Spreader;

typedef struct {
    const Scoring *scoring;
    System *system;
    uint32_t *segment_of_row;
    Spreader *spreaders;
} SpreadJob;

typedef struct {
    const uint32_t *rows;
    size_t count;
} RecordingRows;

/* Tags become spaces instead of going, so that offsets still hold for the text that has them. */
static void blank_tags(Span text, bool drop, Buffer *out) {
    buffer_clear(out);
    buffer_add(out, text);
    Span rest = text;
    for (Span word; drop && !out->failed && next_word(&rest, &word);) {
        if (is_tag(word)) {
            memset(out->data + (word.data - text.data), ' ', word.size);
        }
    }
}

static bool find_word_starts(Spreader *spreader, Span text, Error *error) {
    Symbols symbols;
    if (!converter_headline_symbols(spreader->workspace->converter, text, &symbols, error)) {
        return false;
    }
    Span rest = text;
    Span word = {text.data, 0};
    bool in_token = false;
    spreader->word_starts.count = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        bool letter = symbol->kind == SYMBOL_LETTER || symbol->kind == SYMBOL_UNMAPPED;
        if (letter && !in_token) {
            while ((size_t)(word.data - text.data) + word.size <= symbol->source &&
                   next_word(&rest, &word)) {
            }
            if (!ARRAY_PUSH(spreader->word_starts, (uint32_t)(word.data - text.data))) {
                return fail_memory(error);
            }
        }
        in_token = letter;
    }
    return true;
}

/* Cutting counts words along the alignment, which NIST markup can throw out of step. */
static bool takes_every_word(const Spreader *spreader) {
    size_t written = 0;
    size_t heard = 0;
    for (size_t i = 0; i < spreader->alignment.count; i++) {
        written += spreader->alignment.items[i].reference.size > 0;
        heard += spreader->alignment.items[i].hypothesis.size > 0;
    }
    return written == count_words(buffer_span(&spreader->reference)) &&
           heard == spreader->word_starts.count;
}

/* A segment runs up to the first reference word of the next, so it takes the insertions there. */
static void cut_text(const SpreadJob *job, const Spreader *spreader, RecordingRows recording,
                     Span text) {
    const Alignment *alignment = &spreader->alignment;
    size_t step = 0;
    size_t token = 0;
    size_t start = 0;
    for (size_t i = 0; i < recording.count; i++) {
        uint32_t row = recording.rows[i];
        size_t words = count_words(job->scoring->reference.folded[job->segment_of_row[row]]);
        for (; step < alignment->count && (words || !alignment->items[step].reference.size);
             step++) {
            words -= alignment->items[step].reference.size > 0;
            token += alignment->items[step].hypothesis.size > 0;
        }
        size_t end = i + 1 < recording.count && token < spreader->word_starts.count
                         ? spreader->word_starts.items[token]
                         : text.size;
        job->system->join.texts[row] = span_trim(span_slice(text, start, end));
        start = end;
    }
}

static bool spread(const SpreadJob *job, Spreader *spreader, RecordingRows recording,
                   Error *error) {
    const Scoring *scoring = job->scoring;
    Workspace *workspace = spreader->workspace;
    ConvertedHypothesis converted;
    bool present = false;
    buffer_clear(&spreader->reference);
    buffer_clear(&spreader->hypothesis);
    for (size_t i = 0; i < recording.count; i++) {
        Span text = job->system->join.texts[recording.rows[i]];
        append_words(&spreader->reference,
                     scoring->reference.folded[job->segment_of_row[recording.rows[i]]]);
        append_words(&spreader->hypothesis, text);
        present |= text.data != NULL;
    }
    Span text = buffer_span(&spreader->hypothesis);
    blank_tags(text, scoring->reference.drop_tags, &spreader->blanked);
    if (spreader->reference.failed || spreader->hypothesis.failed || spreader->blanked.failed ||
        !arena_keep(&spreader->arena, &text)) {
        return fail_memory(error);
    }
    TextPair pair = {buffer_span(&spreader->reference), buffer_span(&spreader->blanked)};
    if (!present) {
        return true;
    }
    if (!find_word_starts(spreader, pair.hypothesis, error) ||
        !convert_hypothesis(workspace->converter, pair.hypothesis, false, &converted, error)) {
        return false;
    }
    pair.hypothesis = converted.stages[scoring_headline(scoring)];
    if (!measure_word_alignment(workspace->measurer, pair, &spreader->alignment, error)) {
        return false;
    }
    if (!takes_every_word(spreader)) {
        return fail_input(
            error, NULL, 0,
            "--by-recording cannot align choices in braces or the empty word @; leave it out");
    }
    cut_text(job, spreader, recording, text);
    return true;
}

static bool spread_one(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const SpreadJob *job = context;
    const Join *join = &job->system->join;
    Spreader *spreader = &job->spreaders[worker];
    size_t user = join->recording_ends.count == 1 ? scoring_lone_worker(job->scoring) : worker;
    size_t first = from ? join->recording_ends.items[from - 1] : 0;
    RecordingRows recording = {join->order.items + first,
                               join->recording_ends.items[to - 1] - first};
    if (!(spreader->workspace = scorer_workspace(job->scoring->scorer, user, error))) {
        return false;
    }
    return !recording.count || spread(job, spreader, recording, error) ||
           fail_in_segment(job->scoring, job->system, job->segment_of_row[recording.rows[0]],
                           error);
}

bool system_spread_recordings(const Scoring *scoring, System *system, Error *error) {
    const Reference *reference = &scoring->reference;
    size_t threads = scoring->settings.threads;
    SpreadJob job = {scoring, system, array_new(reference->corpus.segments.count, sizeof(uint32_t)),
                     per_thread_new(threads, sizeof(Spreader))};
    bool ok = (job.segment_of_row && job.spreaders) || fail_memory(error);
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        job.segment_of_row[reference_row(reference, segment)] = (uint32_t)segment;
    }
    ParallelPlan plan = {threads, system->join.recording_ends.count, 1, scoring->listener,
                         "Aligning recordings"};
    ok = ok && parallel_run(plan, spread_one, &job, error);
    for (size_t i = 0; job.spreaders && i < threads; i++) {
        Spreader *spreader = &job.spreaders[i];
        buffer_free(&spreader->reference);
        buffer_free(&spreader->hypothesis);
        buffer_free(&spreader->blanked);
        free(spreader->word_starts.items);
        free(spreader->alignment.items);
        arena_absorb(&system->join.arena, &spreader->arena);
    }
    free(job.spreaders);
    free(job.segment_of_row);
    return ok;
}
