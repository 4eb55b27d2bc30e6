/* Converting both sides of each recording, so that its words can settle the join. */
#include "score/recordings.h"

#include "join/settle.h"

typedef ARRAY(uint32_t) Numbers;

/* One thread's working memory. */
typedef struct {
    _Alignas(CACHE_LINE) Workspace *workspace;
    Buffer reference, tagged, hypothesis, folded;
    Numbers stretch_ends, heard_words;
    Tokens tokens;
    Alignment alignment;
    Path path;
    Arena arena;
} Settler;

typedef struct {
    const Scoring *scoring;
    System *system;
    SystemKind kind;
    uint32_t *segment_of_row;
    Settler *settlers;
} SettleJob;

static bool gather_reference(const SettleJob *job, Settler *settler, const Placement *placement) {
    size_t count = 0;
    buffer_clear(&settler->reference);
    settler->stretch_ends.count = 0;
    for (uint32_t place = 0; place < placement->count; place++) {
        const Stretch *stretch = &placement->stretches[place];
        if (stretch->scored) {
            Span folded = job->scoring->reference.folded[job->segment_of_row[stretch->row]];
            append_words(&settler->reference, folded);
            count += count_words(folded);
        }
        if (!ARRAY_PUSH(settler->stretch_ends, (uint32_t)count)) {
            return false;
        }
    }
    return !settler->reference.failed;
}

/* Sets the word that each token of the last stage starts in. */
static bool find_heard_words(Settler *settler, const Placement *placement, Error *error) {
    Symbols symbols;
    if (!converter_headline_symbols(settler->workspace->converter,
                                    buffer_span(&settler->hypothesis), &symbols, error)) {
        return false;
    }
    uint32_t word = 0;
    size_t start = 0;
    bool in_token = false;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        bool letter = symbol->kind == SYMBOL_LETTER || symbol->kind == SYMBOL_UNMAPPED;
        while (word + 1 < placement->words.count &&
               start + placement->words.items[word].text.size <= symbol->source) {
            start += placement->words.items[word++].text.size + 1;
        }
        if (letter && !in_token && !ARRAY_PUSH(settler->heard_words, word)) {
            return fail_memory(error);
        }
        in_token = letter;
    }
    return true;
}

static bool convert_heard(const SettleJob *job, Settler *settler, const Placement *placement,
                          Span *converted, Error *error) {
    ConvertedHypothesis result;
    buffer_clear(&settler->tagged);
    for (size_t i = 0; i < placement->words.count; i++) {
        append_words(&settler->tagged, placement->words.items[i].text);
    }
    /* Tags become spaces instead of going, so that offsets still count the words that were placed.
     */
    blank_tags(buffer_span(&settler->tagged), job->scoring->reference.drop_tags,
               &settler->hypothesis);
    if (!buffer_check(&settler->tagged, error) || !buffer_check(&settler->hypothesis, error) ||
        !find_heard_words(settler, placement, error) ||
        !convert_hypothesis(settler->workspace->converter, buffer_span(&settler->hypothesis), false,
                            &result, error)) {
        return false;
    }
    *converted = result.stages[scoring_headline(job->scoring)];
    return true;
}

/* Another transcriber's words take the reference's steps. */
static bool fold_heard(const SettleJob *job, Settler *settler, const Placement *placement,
                       Span *converted, Error *error) {
    buffer_clear(&settler->folded);
    for (uint32_t word = 0; word < placement->words.count; word++) {
        ConvertedReference result;
        if (!workspace_fold(settler->workspace, placement->words.items[word].text,
                            job->scoring->reference.drop_tags, &result, error)) {
            return false;
        }
        append_words(&settler->folded, result.folded);
        for (size_t left = count_words(result.folded); left; left--) {
            if (!ARRAY_PUSH(settler->heard_words, word)) {
                return fail_memory(error);
            }
        }
    }
    *converted = buffer_span(&settler->folded);
    return buffer_check(&settler->folded, error);
}

/* By the costs that the segments will be scored with. Cutting counts words along the alignment,
   which NIST markup can throw out of step. */
static bool align_whole(Settler *settler, TextPair pair, const Wording *wording, Error *error) {
    size_t written = 0;
    size_t heard = 0;
    if (!measure_word_alignment(settler->workspace->measurer, pair, &settler->alignment, error)) {
        return false;
    }
    if (!ARRAY_RESERVE(settler->path, settler->alignment.count)) {
        return fail_memory(error);
    }
    settler->path.count = settler->alignment.count;
    for (size_t i = 0; i < settler->alignment.count; i++) {
        bool is_written = settler->alignment.items[i].reference.size > 0;
        bool is_heard = settler->alignment.items[i].hypothesis.size > 0;
        settler->path.items[i] = !is_heard    ? EDIT_DELETION
                                 : is_written ? EDIT_SUBSTITUTION
                                              : EDIT_INSERTION;
        written += is_written || !is_heard;
        heard += is_heard;
    }
    return (written == wording->reference.count && heard == wording->heard.count) ||
           fail_input(
               error, NULL, 0,
               "--by-recording cannot align choices in braces or the empty word @; leave it out");
}

static bool find_wording(const SettleJob *job, Settler *settler, const Placement *placement,
                         TextPair *pair, Wording *wording) {
    if (!gather_reference(job, settler, placement)) {
        return false;
    }
    pair->reference = buffer_span(&settler->reference);
    if (!tokens_of_words(&settler->tokens, *pair)) {
        return false;
    }
    *wording = (Wording){settler->tokens.reference,
                         settler->stretch_ends.items,
                         settler->tokens.hypothesis,
                         settler->heard_words.items,
                         settler->tokens.reference_spans.items,
                         settler->tokens.hypothesis_spans.items};
    return true;
}

static bool settle(const SettleJob *job, Settler *settler, Placement *placement, Error *error) {
    TextPair pair;
    Wording wording;
    settler->heard_words.count = 0;
    if (!(job->kind == SYSTEM_TRANSCRIBER ? fold_heard : convert_heard)(job, settler, placement,
                                                                        &pair.hypothesis, error) ||
        !(find_wording(job, settler, placement, &pair, &wording) || fail_memory(error))) {
        return false;
    }
    if (!placement->whole) {
        return settle_by_time(placement, &wording) || fail_memory(error);
    }
    bool ok = align_whole(settler, pair, &wording, error);
    if (ok && job->kind != SYSTEM_RECOGNISER &&
        leave_out_unreached(placement, &wording, &settler->path)) {
        ok = (find_wording(job, settler, placement, &pair, &wording) || fail_memory(error)) &&
             align_whole(settler, pair, &wording, error);
    }
    if (ok) {
        settle_as_whole(placement, &wording, &settler->path);
    }
    return ok;
}

static bool settle_one(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const SettleJob *job = context;
    Join *join = &job->system->join;
    Placement *placement = &join->unsettled.items[from];
    Settler *settler = &job->settlers[worker];
    size_t user = join->unsettled.count == 1 ? scoring_lone_worker(job->scoring) : worker;
    (void)to;
    if (!(settler->workspace = scorer_workspace(job->scoring->scorer, user, error))) {
        return false;
    }
    bool ok = (settle(job, settler, placement, error) ||
               fail_in_segment(job->scoring, job->system,
                               job->segment_of_row[placement->stretches[0].row], error)) &&
              placement_deal(placement, &job->scoring->reference.corpus, join->texts,
                             &settler->arena, error);
    placement_free(placement);
    return ok;
}

static void settler_free(Settler *settler) {
    buffer_free(&settler->reference);
    buffer_free(&settler->hypothesis);
    buffer_free(&settler->tagged);
    buffer_free(&settler->folded);
    free(settler->stretch_ends.items);
    free(settler->heard_words.items);
    tokens_free(&settler->tokens);
    free(settler->alignment.items);
    free(settler->path.items);
}

static void sum_up(const Scoring *scoring, System *system) {
    Join *join = &system->join;
    size_t crowded = 0;
    size_t shifted = 0;
    for (size_t i = 0; i < join->unsettled.count; i++) {
        const Placement *placement = &join->unsettled.items[i];
        join->excluded += placement->excluded;
        join->gaps.words += placement->gap_words;
        crowded += placement->crowded;
        shifted += placement->shifted;
    }
    if (crowded) {
        warn_about(scoring->listener, scoring->reference.corpus.name, NULL,
                   "more than %d speakers talk at once in %zu recording%s; the others' words must "
                   "come in the order of their segments, which may add errors",
                   MAX_LANES, crowded, plural(crowded));
    }
    if (shifted) {
        warn_about(scoring->listener, system->corpus.name, NULL,
                   "in %zu recording%s the words fit the reference far better than their times "
                   "do; check for an offset or another unit, or give --by-recording",
                   shifted, plural(shifted));
    }
}

bool system_settle(const Scoring *scoring, System *system, SystemKind kind, Error *error) {
    const Reference *reference = &scoring->reference;
    size_t threads = scoring->settings.threads;
    if (!system->join.unsettled.count) {
        return true;
    }
    SettleJob job = {scoring, system, kind,
                     array_new(reference->corpus.segments.count, sizeof(uint32_t)),
                     per_thread_new(threads, sizeof(Settler))};
    bool ok = (job.segment_of_row && job.settlers) || fail_memory(error);
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        job.segment_of_row[reference_row(reference, segment)] = (uint32_t)segment;
    }
    ParallelPlan plan = {threads, system->join.unsettled.count, 1, scoring->listener,
                         "Aligning recordings"};
    ok = ok && parallel_run(plan, settle_one, &job, error);
    for (size_t i = 0; job.settlers && i < threads; i++) {
        settler_free(&job.settlers[i]);
        arena_absorb(&system->join.arena, &job.settlers[i].arena);
    }
    if (ok) {
        sum_up(scoring, system);
    }
    free(job.settlers);
    free(job.segment_of_row);
    return ok;
}
