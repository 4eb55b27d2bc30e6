/* Finishing a join by time or by recording. Both sides of each recording are converted, so that
   their words can be compared, and a shifted clock or speech in a gap raises an ambiguity. */
#include "score/scoring.h"

#include "join/placement.h"
#include "text/utf8.h"

typedef ARRAY(uint32_t) Numbers;

/* One thread's working memory. */
typedef struct {
    _Alignas(CACHE_LINE) Workspace *workspace;
    Buffer reference, spoken, converted, scratch;
    Numbers word_ends; /* in `spoken` */
    Numbers heard_words;
    Tokens tokens;
    Arena arena;
} SettleMemory;

typedef struct {
    const Scoring *scoring;
    System *system;
    SystemKind kind;
    uint32_t *segment_of_row;
    SettleMemory *memories;
} SettleJob;

/* Puts the kept segments' words together, and says what is known of the others'. */
static bool gather_reference(const SettleJob *job, SettleMemory *memory, Placement *placement,
                             Error *error) {
    const Reference *reference = &job->scoring->reference;
    buffer_clear(&memory->reference);
    for (uint32_t i = 0; i < placement->count; i++) {
        PlacedSegment *segment = &placement->segments[i];
        if (segment->scored) {
            Span folded = reference->folded[job->segment_of_row[segment->row]];
            append_words(&memory->reference, folded);
            segment->words = (uint32_t)count_words(folded);
            continue;
        }
        Span hashes = reference->word_hashes ? reference->word_hashes[segment->row] : (Span){0};
        segment->words = (uint32_t)hashes.size;
        segment->unknown_words =
            !hashes.data || reference->corpus.left_out[segment->row] == LEFT_OUT_UNINTELLIGIBLE;
        if (!hashes.data && !placement->timed) {
            return fail_input(error, job->system->corpus.name, 0,
                              "part of the recording '%.*s' is left out, and without its words or "
                              "sound times on both sides it cannot be told from the rest; select "
                              "whole recordings",
                              SPAN_ARGS(utf8_head(placement->name, 80)));
        }
    }
    return buffer_check(&memory->reference, error);
}

/* Puts the words together without their markup. */
static bool gather_spoken(const SettleJob *job, SettleMemory *memory, const Placement *placement,
                          Error *error) {
    const Reference *reference = &job->scoring->reference;
    const Conventions *conventions = job->kind == SYSTEM_TRANSCRIBER
                                         ? reference->conventions
                                         : hypothesis_conventions(reference);
    buffer_clear(&memory->spoken);
    memory->word_ends.count = 0;
    for (size_t i = 0; i < placement->words.count; i++) {
        Span text = placement->words.items[i].text;
        if (!remove_markup(conventions, &text, &memory->scratch, NULL, error)) {
            return false;
        }
        append_words(&memory->spoken, text);
        memory->spoken.failed |= !ARRAY_PUSH(memory->word_ends, (uint32_t)memory->spoken.size);
    }
    return buffer_check(&memory->spoken, error);
}

/* Also sets the word that each token of the last stage starts in. */
static bool convert_spoken(const SettleJob *job, SettleMemory *memory, Error *error) {
    Converter *converter = memory->workspace->converter;
    Span spoken = buffer_span(&memory->spoken);
    ConvertedHypothesis result;
    Symbols symbols;
    if (!converter_headline_symbols(converter, spoken, &symbols, error)) {
        return false;
    }
    uint32_t word = 0;
    bool in_token = false;
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        bool letter = symbol->kind == SYMBOL_LETTER || symbol->kind == SYMBOL_UNMAPPED;
        while (word + 1 < memory->word_ends.count &&
               memory->word_ends.items[word] <= symbol->source) {
            word++;
        }
        if (letter && !in_token && !ARRAY_PUSH(memory->heard_words, word)) {
            return fail_memory(error);
        }
        in_token = letter;
    }
    if (!convert_hypothesis(converter, spoken, false, &result, error)) {
        return false;
    }
    buffer_add(&memory->converted, result.stages[scoring_headline(job->scoring)]);
    return true;
}

/* Another transcriber's words take the reference's steps. */
static bool fold_spoken(SettleMemory *memory, Error *error) {
    for (uint32_t word = 0, start = 0; word < memory->word_ends.count;
         start = memory->word_ends.items[word++]) {
        Span text = span_slice(buffer_span(&memory->spoken), start, memory->word_ends.items[word]);
        ConvertedReference result;
        if (!convert_reference(memory->workspace->converter, span_trim(text), false, &result,
                               error)) {
            return false;
        }
        append_words(&memory->converted, result.folded);
        for (size_t left = count_words(result.folded); left; left--) {
            memory->converted.failed |= !ARRAY_PUSH(memory->heard_words, word);
        }
    }
    return true;
}

/* --nist compares words without ASCII case. Returns whether the text has a choice in braces or the
   empty word. */
static bool fold_as_nist(Buffer *text) {
    bool choice = false;
    for (size_t i = 0; i < text->size; i++) {
        text->data[i] = lower_ascii(text->data[i]);
        choice |=
            text->data[i] == '{' || (text->data[i] == '@' && (!i || text->data[i - 1] == ' ') &&
                                     (i + 1 == text->size || text->data[i + 1] == ' '));
    }
    return choice;
}

static bool convert_words(const SettleJob *job, SettleMemory *memory, Placement *placement,
                          Error *error) {
    memory->heard_words.count = 0;
    buffer_clear(&memory->converted);
    if (!gather_spoken(job, memory, placement, error) ||
        !(job->kind == SYSTEM_TRANSCRIBER ? fold_spoken(memory, error)
                                          : convert_spoken(job, memory, error)) ||
        !buffer_check(&memory->converted, error)) {
        return false;
    }
    for (size_t i = 0; i < placement->words.count; i++) {
        placement->words.items[i].silent = true;
    }
    for (size_t i = 0; i < memory->heard_words.count; i++) {
        placement->words.items[memory->heard_words.items[i]].silent = false;
    }
    if (placement->nist) {
        bool written_choice = fold_as_nist(&memory->reference);
        if ((fold_as_nist(&memory->converted) || written_choice) && placement->whole) {
            return fail_input(
                error, NULL, 0,
                "--by-recording cannot align choices in braces or the empty word @; leave it out");
        }
    }
    return tokens_of_words(&memory->tokens, (TextPair){buffer_span(&memory->reference),
                                                       buffer_span(&memory->converted)}) ||
           fail_memory(error);
}

static bool settle(const SettleJob *job, SettleMemory *memory, Placement *placement, Error *error) {
    const Scoring *scoring = job->scoring;
    if (!gather_reference(job, memory, placement, error)) {
        return false;
    }
    if (!convert_words(job, memory, placement, error)) {
        return fail_in_segment(scoring, job->system,
                               job->segment_of_row[placement->segments[0].row], error);
    }
    ConvertedWords converted = {.tokens = &memory->tokens,
                                .heard_words = memory->heard_words.items,
                                .hashes = scoring->reference.word_hashes,
                                .hash = word_hash,
                                .sclite_costs =
                                    follows_sclite_rules(scoring->settings.counting.sclite),
                                .partial = job->kind != SYSTEM_RECOGNISER};
    return settle_words(placement, &converted) || fail_memory(error);
}

static bool settle_one(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const SettleJob *job = context;
    Join *join = &job->system->join;
    Placement *placement = &join->unsettled.items[from];
    SettleMemory *memory = &job->memories[worker];
    size_t user = join->unsettled.count == 1 ? scoring_lone_worker(job->scoring) : worker;
    (void)to;
    bool ok = (memory->workspace = scorer_workspace(job->scoring->scorer, user, error)) &&
              settle(job, memory, placement, error) &&
              placement_fill_texts(placement, &job->scoring->reference.corpus, join->texts,
                                   &memory->arena, error);
    placement_free(placement);
    return ok;
}

static void memory_free(SettleMemory *memory) {
    buffer_free(&memory->reference);
    buffer_free(&memory->spoken);
    buffer_free(&memory->converted);
    buffer_free(&memory->scratch);
    free(memory->word_ends.items);
    free(memory->heard_words.items);
    tokens_free(&memory->tokens);
}

static void note_ambiguous_clock(const Scoring *scoring, const System *system, size_t words) {
    Error question;
    fail_input(&question, system->corpus.name, 0,
               "%zu words match the reference over %.0f s from their times, so the clock may be "
               "shifted or in another unit",
               words, COLLAR_SECONDS);
    error_offer(&question, "join", span_of("time"), "the times are right");
    error_offer(&question, "by-recording", span_of(""), "only the order of the words is right");
    /* Each is a deletion and an insertion, and so are the wrong words beside it. */
    report_ambiguity(scoring->listener, &question, 6 * words);
}

static void note_ambiguous_gaps(const Scoring *scoring, const System *system, size_t words) {
    Error question;
    fail_input(&question, system->corpus.name, 0,
               "%zu word%s in time that no reference segment covers", words,
               words == 1 ? " lies" : "s lie");
    error_offer(&question, "gaps", span_of("count"), "it is silence, so they are insertions");
    error_offer(&question, "gaps", span_of("ignore"), "it was not transcribed");
    report_ambiguity(scoring->listener, &question, words);
}

/* STM lists all the speech, and marks what is not to be scored. It alone has channels. */
static bool gaps_are_silence(const Scoring *scoring) {
    const Corpus *corpus = &scoring->reference.corpus;
    return scoring->settings.counting.sclite.nist || corpus_has_format(corpus, "stm") ||
           (corpus_has_format(corpus, FORMAT_FROZEN) &&
            corpus_column(corpus, span_of(COLUMN_CHANNEL)));
}

static void sum_up(const Scoring *scoring, System *system) {
    const Settings *settings = &scoring->settings;
    Join *join = &system->join;
    size_t mistimed = 0;
    size_t untranscribed = 0;
    for (size_t i = 0; i < join->unsettled.count; i++) {
        const PlacementCounts *counts = &join->unsettled.items[i].counts;
        join->excluded += counts->excluded;
        join->gaps.words += counts->gap_words;
        mistimed += counts->mistimed;
        /* Where the times are given up as wrong, they show no gaps either. */
        untranscribed += settings->by_recording && counts->mistimed ? 0 : counts->untranscribed;
    }
    if (mistimed && !settings->by_recording && settings->join == JOIN_UNSAID) {
        note_ambiguous_clock(scoring, system, mistimed);
    }
    if (untranscribed && settings->gaps == GAPS_UNSAID && !gaps_are_silence(scoring)) {
        note_ambiguous_gaps(scoring, system, untranscribed);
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
                     per_thread_new(threads, sizeof(SettleMemory))};
    bool ok = (job.segment_of_row && job.memories) || fail_memory(error);
    for (size_t segment = 0; ok && segment < reference->count; segment++) {
        job.segment_of_row[reference_row(reference, segment)] = (uint32_t)segment;
    }
    ParallelPlan plan = {threads, system->join.unsettled.count, 1, scoring->listener,
                         "Aligning recordings"};
    ok = ok && parallel_run(plan, settle_one, &job, error);
    for (size_t i = 0; job.memories && i < threads; i++) {
        memory_free(&job.memories[i]);
        arena_absorb(&system->join.arena, &job.memories[i].arena);
    }
    if (ok) {
        sum_up(scoring, system);
    }
    free(job.memories);
    free(job.segment_of_row);
    return ok;
}
