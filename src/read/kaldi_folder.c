/* A Kaldi data folder: `text`, and the files that say more about its ids. */
#include "base/file.h"
#include "corpus/index.h"
#include "corpus/select.h"
#include "read/file.h"
#include "read/times.h"
#include "text/encoding.h"

typedef struct {
    Source *source;
    const Strings *names;
    IdIndex index;
    const char *path; /* of the file being read */
    size_t line;
    SpanMap map; /* of the file being read, if read_keyed_file reads it */
} KaldiFolder;

/* Handles one line: its first field, and the rest. */
typedef bool LineHandler(KaldiFolder *folder, Span key, Span value);

/* The path of a file, gzipped or not, which the corpus then lists. NULL if it is not there. */
static bool locate(KaldiFolder *folder, const char *name, char **path) {
    *path = NULL;
    for (size_t i = 0; !*path && i < folder->names->count; i++) {
        const char *found = folder->names->items[i];
        size_t size = strlen(name);
        if (strncmp(found, name, size) == 0 && (!found[size] || strcmp(found + size, ".gz") == 0)) {
            *path = path_join(span_of(folder->source->path), found);
            return *path || fail_memory(folder->source->error);
        }
    }
    return true;
}

static bool read_side_file(KaldiFolder *folder, const char *name, LineHandler *handle) {
    Source *source = folder->source;
    char *path = NULL;
    bool ok = locate(folder, name, &path);
    if (!path) {
        return ok;
    }
    if (!strings_adopt(&source->corpus->files, path)) {
        return fail_memory(source->error);
    }
    Buffer content = {0};
    ok = file_read(path, &content, source->error) && expand_gzip(&content, path, source->error) &&
         decode_text(&content, source->options->encoding, path, source->listener, source->error);
    Lines lines = {buffer_span(&content), 0};
    ok = ok && (strings_adopt(&source->corpus->blocks, buffer_release(&content)) ||
                fail_memory(source->error));
    buffer_free(&content);
    folder->path = path;
    for (Span line, key; ok && next_filled_line(&lines, &line) && next_field(&line, &key);) {
        folder->line = lines.number;
        ok = handle(folder, key, span_trim(line));
    }
    return ok && source_describe(source, ", %s", name);
}

static bool refuse_line(KaldiFolder *folder, const char *form) {
    return fail_input(folder->source->error, folder->path, folder->line,
                      "the line must be '%s', in seconds", form);
}

/* An end of -1, or no times at all, means the end of the recording. */
static bool take_segment(KaldiFolder *folder, Span id, Span rest) {
    Corpus *corpus = folder->source->corpus;
    uint32_t row = id_index_find(&folder->index, id);
    Span recording = {0};
    Span field = {0};
    double start = 0;
    double end = -1;
    if (!next_field(&rest, &recording) ||
        (next_field(&rest, &field) && (!parse_time(field, &start) || !next_field(&rest, &field) ||
                                       !parse_time(field, &end) || (end < start && end != -1)))) {
        return refuse_line(folder, "id recording start end");
    }
    if (row == NOT_FOUND) {
        return true;
    }
    if (!corpus_need_times(corpus)) {
        return fail_memory(folder->source->error);
    }
    corpus->starts[row] = start;
    corpus->ends[row] = end < start ? NAN : end;
    return source_set(folder->source, COLUMN_RECORDING, row, recording) &&
           (!next_field(&rest, &field) || source_set(folder->source, COLUMN_CHANNEL, row, field));
}

static bool take_duration(KaldiFolder *folder, Span id, Span value) {
    Corpus *corpus = folder->source->corpus;
    uint32_t row = id_index_find(&folder->index, id);
    double duration = 0;
    if (!parse_time(value, &duration) || duration < 0) {
        return refuse_line(folder, "id duration");
    }
    if (!corpus_need_seconds(corpus, &corpus->durations)) {
        return fail_memory(folder->source->error);
    }
    if (row != NOT_FOUND) {
        corpus->durations[row] = duration;
    }
    return true;
}

static bool remember(KaldiFolder *folder, Span key, Span value) {
    return span_map_add(&folder->map, key, value, folder->source->error);
}

/* Reads a file that is keyed by the values of a column, or by id if there is no such column. */
static bool read_keyed_file(KaldiFolder *folder, const char *name, const char *key_column,
                            const char *column) {
    const Corpus *corpus = folder->source->corpus;
    bool ok = read_side_file(folder, name, remember);
    const Column *keys = key_column ? corpus_column(corpus, span_of(key_column)) : NULL;
    /* The columns move when one is added, but their values do not. */
    const Span *key_values = keys ? keys->values : NULL;
    for (size_t row = 0; ok && folder->map.values.count && row < corpus->segments.count; row++) {
        Span key = key_values ? key_values[row] : repeated_id(corpus, row);
        ok = source_set(folder->source, column, row, span_map_find(&folder->map, key));
    }
    span_map_free(&folder->map);
    return ok;
}

static bool read_side_files(KaldiFolder *folder) {
    Corpus *corpus = folder->source->corpus;
    if (!id_index_start(&folder->index, corpus->segments.items, corpus->segments.count, false)) {
        return fail_memory(folder->source->error);
    }
    id_index_add(&folder->index, 0, corpus->segments.count);
    return read_keyed_file(folder, "utt2spk", NULL, COLUMN_SPEAKER) &&
           read_keyed_file(folder, "utt2lang", NULL, "language") &&
           read_side_file(folder, "segments", take_segment) &&
           read_side_file(folder, "utt2dur", take_duration) &&
           read_keyed_file(folder, "wav.scp", COLUMN_RECORDING, COLUMN_AUDIO) &&
           read_keyed_file(folder, "spk2gender", COLUMN_SPEAKER, "gender");
}

bool read_kaldi_folder(Source *source, const Strings *names) {
    KaldiFolder folder = {.source = source, .names = names};
    char *path = NULL;
    bool ok = locate(&folder, "text", &path);
    Source text = *source;
    text.path = path;
    /* Kaldi's other files settle the format. */
    ReadOptions options = *source->options;
    if (!options.format && (strings_contain(names, span_of("wav.scp")) ||
                            strings_contain(names, span_of("utt2spk")))) {
        options.format = "kaldi";
    }
    text.options = &options;
    ok = ok && path && read_file(&text) && settle_duplicates(&text);
    free(path);
    source->corpus->reading = "Kaldi data folder: text";
    ok = ok && read_side_files(&folder);
    id_index_free(&folder.index);
    return ok;
}
