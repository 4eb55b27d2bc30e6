/* A Kaldi data folder: `text`, and the files that say more about its ids. */
#include "read/kaldi_folder.h"
#include "base/file.h"
#include "corpus/index.h"
#include "corpus/select.h"
#include "read/file.h"
#include "read/gzip.h"
#include "read/ids.h"
#include "read/times.h"
#include "text/encoding.h"

typedef struct {
    Source *source;
    const Strings *names;
    IdIndex index;
    const char *path; /* of the file being read */
    size_t line;
    /* The values of a file that is keyed by something other than the id. */
    Dictionary keys;
    ARRAY(Span) values;
} KaldiFolder;

/* Handles one line: its first field, and the rest. */
typedef bool LineHandler(KaldiFolder *folder, Span key, Span value);

bool is_kaldi_folder(const Strings *names) {
    return strings_contain(names, span_of("text")) || strings_contain(names, span_of("text.gz"));
}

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

static bool set_value(KaldiFolder *folder, const char *column, size_t row, Span value) {
    Span *values = corpus_need_column(folder->source->corpus, span_of(column));
    if (values) {
        values[row] = value;
    }
    return values || fail_memory(folder->source->error);
}

static bool refuse_line(KaldiFolder *folder, const char *form) {
    return fail_input(folder->source->error, folder->path, folder->line,
                      "the line must be '%s', in seconds", form);
}

/* An end of -1, or no times at all, means the end of the recording. */
static bool take_segment(KaldiFolder *folder, Span id, Span rest) {
    static const char FORM[] = "id recording start end";
    Corpus *corpus = folder->source->corpus;
    uint32_t row = id_index_find(&folder->index, id);
    Span recording = {0};
    Span field = {0};
    double start = 0;
    double end = -1;
    if (!next_field(&rest, &recording) ||
        (next_field(&rest, &field) && (!parse_time(field, &start) || !next_field(&rest, &field) ||
                                       !parse_time(field, &end) || (end < start && end != -1)))) {
        return refuse_line(folder, FORM);
    }
    if (row == NOT_FOUND) {
        return true;
    }
    if (!corpus_need_times(corpus)) {
        return fail_memory(folder->source->error);
    }
    corpus->starts[row] = start;
    corpus->ends[row] = end < start ? NAN : end;
    return set_value(folder, COLUMN_RECORDING, row, recording) &&
           (!next_field(&rest, &field) || set_value(folder, COLUMN_CHANNEL, row, field));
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
    uint32_t number = dictionary_add(&folder->keys, key);
    return (number != NOT_FOUND &&
            (number < folder->values.count || ARRAY_PUSH(folder->values, value))) ||
           fail_memory(folder->source->error);
}

/* Reads a file that is keyed by the values of a column, or by id if there is no such column. */
static bool read_keyed_file(KaldiFolder *folder, const char *name, const char *key_column,
                            const char *column) {
    const Corpus *corpus = folder->source->corpus;
    dictionary_free(&folder->keys);
    folder->values.count = 0;
    bool ok = read_side_file(folder, name, remember);
    const Column *keys = key_column ? corpus_column(corpus, span_of(key_column)) : NULL;
    const Span *values = keys ? keys->values : NULL;
    for (size_t row = 0; ok && folder->values.count && row < corpus->segments.count; row++) {
        uint32_t number =
            dictionary_find(&folder->keys, values ? values[row] : repeated_id(corpus, row));
        ok = number == NOT_FOUND || set_value(folder, column, row, folder->values.items[number]);
    }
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
    /* Kaldi's other files leave no doubt of the format. */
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
    dictionary_free(&folder.keys);
    free(folder.values.items);
    return ok;
}
