/* From a path, bytes or lists of strings to a whole corpus. */
#include "read/read.h"
#include "base/file.h"
#include "read/file.h"
#include "read/labels/labels.h"
#include "text/encoding.h"

static bool derive_durations(Corpus *corpus) {
    if (corpus->starts && !corpus_need_seconds(corpus, &corpus->durations)) {
        return false;
    }
    for (size_t row = 0; corpus->starts && row < corpus->segments.count; row++) {
        if (isnan(corpus->durations[row])) {
            /* Rounding to nanoseconds takes away the noise of a binary subtraction. */
            corpus->durations[row] = round((corpus->ends[row] - corpus->starts[row]) * 1e9) / 1e9;
        }
    }
    return true;
}

static bool name_corpus(Source *source) {
    source->corpus->name = arena_copy(&source->corpus->arena, span_of(source->path));
    return source->corpus->name || fail_memory(source->error);
}

static bool finish(Source *source) {
    if (!source->corpus->segments.count) {
        return fail_source(source, 0, "there are no segments (read as %s)",
                           source->corpus->reading);
    }
    return drop_silence(source) && (corpus_compose(source->corpus) || fail_memory(source->error)) &&
           settle_duplicates(source) &&
           (derive_durations(source->corpus) || fail_memory(source->error));
}

bool read_corpus(const char *path, const ReadOptions *options, Corpus *corpus,
                 const Listener *listener, Error *error) {
    Source source = {.path = path,
                     .on_disk = true,
                     .options = options,
                     .corpus = corpus,
                     .listener = listener,
                     .error = error};
    bool is_folder = strcmp(path, "-") != 0 && path_is_folder(path);
    return name_corpus(&source) && (is_folder ? read_folder(&source) : read_file(&source)) &&
           finish(&source);
}

bool read_corpus_bytes(const char *name, Span bytes, const ReadOptions *options, Corpus *corpus,
                       const Listener *listener, Error *error) {
    Source source = {
        .path = name, .options = options, .corpus = corpus, .listener = listener, .error = error};
    Buffer content = {0};
    buffer_add(&content, bytes);
    bool ok = buffer_check(&content, error) && name_corpus(&source) &&
              read_content(&source, &content) && finish(&source);
    buffer_free(&content);
    return ok;
}

static bool add_lists(Source *source, SegmentLists lists) {
    Corpus *corpus = source->corpus;
    corpus->format = "memory";
    corpus->reading = "segments from memory";
    corpus->ids = lists.ids ? IDS_GIVEN : IDS_LINES;
    bool ok = (strings_add(&corpus->files, span_of(source->path)) &&
               corpus_reserve(corpus, size_min(lists.count, MAX_SEGMENTS))) ||
              fail_memory(source->error);
    for (size_t i = 0; ok && i < lists.count; i++) {
        Entry entry = {.id = span_of(lists.ids ? lists.ids[i] : NULL),
                       .text = span_of(lists.texts[i]),
                       .speaker = span_of(lists.speakers ? lists.speakers[i] : NULL),
                       .line = i + 1};
        ok = source_add(source, &entry);
    }
    return ok;
}

bool read_corpus_segments(const char *name, SegmentLists lists, const ReadOptions *options,
                          Corpus *corpus, const Listener *listener, Error *error) {
    Source source = {
        .path = name, .options = options, .corpus = corpus, .listener = listener, .error = error};
    warn_of_unused_encoding(options->encoding, NULL, name, listener);
    return name_corpus(&source) && add_lists(&source, lists) && complete_ids(&source) &&
           finish(&source);
}
