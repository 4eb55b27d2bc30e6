/* Taking the markup out of the reference, folding it once, and hashing the result. */
#include "reference/reference.h"

#include "base/parallel.h"
#include "text/words.h"

#include <math.h>

enum { FOLD_STEP = 512 };

typedef struct {
    _Alignas(CACHE_LINE) Converter *converter;
    UnmappedLog unmapped;
    Arena arena;
} FoldWorker;

typedef struct {
    Reference *reference;
    const Profile *profile;
    FoldWorker *workers;
} Fold;

double reference_duration(const Reference *reference, size_t segment) {
    const double *durations = reference->corpus.durations;
    return durations ? durations[reference_row(reference, segment)] : (double)NAN;
}

bool reference_index(Reference *reference, Error *error) {
    const Corpus *corpus = &reference->corpus;
    free(reference->rows);
    reference->rows = NULL;
    reference->count = corpus->segments.count;
    if (!corpus->left_out) {
        return true;
    }
    reference->rows = array_new(corpus->segments.count, sizeof *reference->rows);
    if (!reference->rows) {
        return fail_memory(error);
    }
    reference->count = 0;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (corpus->left_out[row] == KEPT) {
            reference->rows[reference->count++] = (uint32_t)row;
        }
    }
    return true;
}

/* Most references have no markup, so `written` is made when the first text changes. */
static bool set_text(Reference *reference, size_t row, Span text) {
    Corpus *corpus = &reference->corpus;
    if (text.data == corpus->segments.items[row].text) {
        return true;
    }
    if (!reference->written) {
        Span *written = array_new(corpus->segments.count, sizeof *written);
        for (size_t i = 0; written && i < corpus->segments.count; i++) {
            written[i] = segment_text(&corpus->segments.items[i]);
        }
        reference->written = written;
    }
    if (!reference->written ||
        (text.data != reference->written[row].data && !arena_keep(&corpus->arena, &text))) {
        return false;
    }
    corpus->segments.items[row].text = text.data;
    corpus->segments.items[row].text_size = (uint32_t)text.size;
    return true;
}

bool reference_remove_markup(Reference *reference, bool selects, Error *error) {
    Corpus *corpus = &reference->corpus;
    size_t rows = reference->conventions || reference->written ? corpus->segments.count : 0;
    ARRAY(uint32_t) unintelligible = {0};
    Buffer scratch = {0};
    uint64_t tags = 0, tags_left_out = 0;
    size_t kept = 0;
    bool ok = true;
    for (size_t row = 0; ok && row < rows; row++) {
        Span text = reference->written ? reference->written[row]
                                       : segment_text(&corpus->segments.items[row]);
        Removed removed;
        ok = remove_markup(reference->conventions, &text, &scratch, &removed, error) &&
             (set_text(reference, row, text) || fail_memory(error));
        if (ok && corpus_keeps(corpus, row)) {
            kept++;
            tags += removed.tags;
            if (selects && removed.unintelligible) {
                tags_left_out += removed.tags;
                ok = ARRAY_PUSH(unintelligible, (uint32_t)row) || fail_memory(error);
            }
        }
    }
    bool leaves_out = unintelligible.count && unintelligible.count < kept;
    for (size_t i = 0; ok && leaves_out && i < unintelligible.count; i++) {
        ok = corpus_leave_out(corpus, unintelligible.items[i], LEFT_OUT_UNINTELLIGIBLE) ||
             fail_memory(error);
    }
    reference->tags = tags - (leaves_out ? tags_left_out : 0);
    free(unintelligible.items);
    buffer_free(&scratch);
    return ok;
}

bool reference_keeps_words(const Reference *reference, const Conventions *conventions, bool *same,
                           Error *error) {
    Buffer scratch = {0};
    bool ok = true;
    *same = true;
    for (size_t segment = 0; ok && *same && segment < reference->count; segment++) {
        Span text = reference_written(reference, segment);
        ok = remove_markup(conventions, &text, &scratch, NULL, error);
        Span source = reference_source(reference, segment);
        *same = text.data == source.data || same_words(text, source);
    }
    buffer_free(&scratch);
    return ok;
}

/* Makes `text` last, by sharing the bytes of `lasting` when they are the same. */
static bool keep(Arena *arena, Span text, Span lasting, Span *kept) {
    bool same =
        text.size == lasting.size && (text.data == lasting.data || span_equal(text, lasting));
    *kept = same ? lasting : text;
    return same || arena_keep(arena, kept);
}

static bool fold_segment(Reference *reference, FoldWorker *own, size_t segment, Error *error) {
    Span source = reference_source(reference, segment);
    ConvertedReference result;
    if (!convert_reference(own->converter, source, reference->matching != NULL, &result, error)) {
        return false;
    }
    Span *folded = &reference->folded[segment];
    bool ok = keep(&own->arena, result.folded, source, folded);
    if (ok && reference->matching) {
        ok = keep(&own->arena, result.matching, *folded, &reference->matching[segment]) &&
             keep(&own->arena, result.spelling, source, &reference->spelling[segment]);
    }
    if (ok && result.lost.count) {
        ok = unmapped_add(&own->unmapped, result.lost, segment, reference_id(reference, segment));
    }
    return ok || fail_memory(error);
}

static bool fold_range(void *context, size_t worker, size_t from, size_t to, Error *error) {
    Fold *fold = context;
    FoldWorker *own = &fold->workers[worker];
    if (!own->converter && !(own->converter = converter_new(fold->profile, error))) {
        return false;
    }
    for (size_t segment = from; segment < to; segment++) {
        if (!fold_segment(fold->reference, own, segment, error)) {
            return false;
        }
    }
    return true;
}

char word_hash(Span word) {
    static const char SIGNS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    uint32_t hash = 2166136261U; /* FNV-1a, whose high bits are the best mixed */
    for (size_t at = 0; at < word.size; at++) {
        hash = (hash ^ (uint8_t)word.data[at]) * 16777619U;
    }
    return SIGNS[(hash * 0x9E3779B1U) >> 26];
}

static bool hash_row(Reference *reference, FoldWorker *own, size_t row, Error *error) {
    Span text = segment_text(&reference->corpus.segments.items[row]);
    ConvertedReference result;
    if (!convert_reference(own->converter, text, false, &result, error)) {
        return false;
    }
    char *hashes = arena_allocate(&reference->corpus.arena, count_words(result.folded) + 1);
    size_t count = 0;
    for (Span word; hashes && next_word(&result.folded, &word);) {
        hashes[count++] = word_hash(word);
    }
    reference->word_hashes[row] = (Span){hashes, count};
    return hashes || fail_memory(error);
}

/* Those that were frozen stay. */
static bool hash_left_out(Reference *reference, const Profile *profile, FoldWorker *own,
                          Error *error) {
    const Corpus *corpus = &reference->corpus;
    bool ok = own->converter || (own->converter = converter_new(profile, error));
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        bool unknown =
            corpus->left_out[row] == LEFT_OUT_IGNORED ||
            (!corpus->segments.items[row].text && strcmp(corpus->format, FORMAT_FROZEN) == 0);
        ok = corpus_keeps(corpus, row) || unknown || hash_row(reference, own, row, error);
    }
    return ok;
}

static void drop_fold(Reference *reference) {
    free(reference->folded);
    free(reference->matching);
    free(reference->spelling);
    reference->folded = reference->matching = reference->spelling = NULL;
    unmapped_free(&reference->unmapped);
    arena_free(&reference->arena);
}

bool reference_allocate(Reference *reference, bool with_forms, Error *error) {
    drop_fold(reference);
    reference->folded = array_new(reference->count, sizeof(Span));
    if (with_forms) {
        reference->matching = array_new(reference->count, sizeof(Span));
        reference->spelling = array_new(reference->count, sizeof(Span));
    }
    return (reference->folded && (!with_forms || (reference->matching && reference->spelling))) ||
           fail_memory(error);
}

bool reference_fold(Reference *reference, const Profile *profile, FoldOptions options,
                    Error *error) {
    if (!reference_allocate(reference, options.with_forms && profile_info(profile)->folds, error)) {
        return false;
    }
    Fold fold = {reference, profile, per_thread_new(options.threads, sizeof(FoldWorker))};
    if (!fold.workers) {
        return fail_memory(error);
    }
    ParallelPlan plan = {options.threads, reference->count, FOLD_STEP, options.listener,
                         "Folding the reference"};
    bool ok = parallel_run(plan, fold_range, &fold, error) &&
              (!reference->word_hashes || hash_left_out(reference, profile, fold.workers, error));
    for (size_t i = 0; i < options.threads; i++) {
        FoldWorker *own = &fold.workers[i];
        ok = ok && (unmapped_merge(&reference->unmapped, &own->unmapped) || fail_memory(error));
        arena_absorb(&reference->arena, &own->arena);
        converter_free(own->converter);
        unmapped_free(&own->unmapped);
    }
    free(fold.workers);
    unmapped_sort(&reference->unmapped);
    return ok;
}

bool reference_write_texts(const Reference *reference, const Span *texts, Stream *stream,
                           Error *error) {
    for (size_t segment = 0; segment < reference->count; segment++) {
        if (!texts[segment].data && texts != reference->folded) {
            continue;
        }
        buffer_add(&stream->buffer, reference_id(reference, segment));
        buffer_add_byte(&stream->buffer, '\t');
        buffer_add(&stream->buffer, texts[segment]);
        buffer_add_byte(&stream->buffer, '\n');
        if (!stream_step(stream, error)) {
            return false;
        }
    }
    return stream_flush(stream, error);
}

static bool add_to_hash(void *hasher, Span bytes, Error *error) {
    (void)error;
    hasher_add(hasher, bytes);
    return true;
}

bool reference_hash(const Reference *reference, const Span *texts, Digest *hash, Error *error) {
    Hasher hasher;
    hasher_start(&hasher);
    Stream stream = {.deliver = add_to_hash, .context = &hasher};
    bool ok = reference_write_texts(reference, texts, &stream, error);
    *hash = hasher_finish(&hasher);
    buffer_free(&stream.buffer);
    return ok;
}

void reference_free(Reference *reference) {
    drop_fold(reference);
    corpus_free(&reference->corpus);
    free(reference->rows);
    conventions_free(reference->conventions);
    conventions_free(reference->old_hypothesis_rules);
    free(reference->written);
    free(reference->word_hashes);
    cJSON_Delete(reference->options);
    *reference = (Reference){0};
}
