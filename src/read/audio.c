/* Durations from audio files, through libsndfile and, for MP3, libmpg123. */
#include "base/dictionary.h"
#include "base/file.h"
#include "corpus/compose.h"
#include "corpus/recordings.h"
#include "read/read.h"
#include "read/source.h"

#include <mpg123.h>
#include <sndfile.h>
#include <stdio.h>
#include <sys/stat.h>

/* The value of SF_FORMAT_MPEG, which libsndfile declares only from 1.1.0 on. */
enum { SNDFILE_MPEG = 0x230000 };

typedef struct {
    Corpus *corpus;
    const Column *audio, *recordings;
    const char *folder; /* --audio, or NULL */
    /* The folder's audio files, under their NFC names with and without the extension. */
    Dictionary names;
    ARRAY(const char *) paths; /* numbered as `names`; NULL where two files share the name */
    Strings found;
    /* The last file that was measured, since a recording's segments follow one another. */
    Buffer last_path;
    double last_seconds;
    Error *error;
} Library;

/* libsndfile estimates the length of an MP3 that has no Xing header from its first frame, which
   is far off when the bit rate varies. A scan of all frames is exact. */
static double mp3_seconds(const char *path) {
    double seconds = NAN;
    long rate = 0;
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    if (handle && mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET, 0) == MPG123_OK &&
        mpg123_open(handle, path) == MPG123_OK && mpg123_scan(handle) == MPG123_OK &&
        mpg123_getformat(handle, &rate, NULL, NULL) == MPG123_OK && rate > 0 &&
        mpg123_length(handle) >= 0) {
        seconds = (double)mpg123_length(handle) / (double)rate;
    }
    mpg123_delete(handle);
    return seconds;
}

static bool starts_like_mp3(const char *path) {
    unsigned char head[3] = {0};
    FILE *file = fopen(path, "rb");
    bool read = file && fread(head, 1, sizeof head, file) == sizeof head;
    if (file) {
        fclose(file);
    }
    return read &&
           (memcmp(head, "ID3", sizeof head) == 0 || (head[0] == 0xFF && head[1] >= 0xE0)) &&
           !span_ends_with(span_of(path), ".flac");
}

/* NaN when the file is missing or is no audio that can be read. */
static double audio_seconds(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NAN;
    }
    /* Opening an MP3 through libsndfile may also make its decoder print warnings. */
    if (starts_like_mp3(path)) {
        return mp3_seconds(path);
    }
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file) {
        return NAN;
    }
    sf_close(file);
    if ((info.format & SF_FORMAT_TYPEMASK) == SNDFILE_MPEG) {
        return mp3_seconds(path);
    }
    return info.samplerate > 0 && info.frames != SF_COUNT_MAX
               ? (double)info.frames / info.samplerate
               : NAN;
}

static bool add_name(Library *library, Span name, const char *path) {
    if (!compose_name(&library->corpus->arena, &name)) {
        return fail_memory(library->error);
    }
    uint32_t number = dictionary_add(&library->names, name);
    if (number < library->paths.count) {
        /* Copies of one clip in two formats are as long as each other. */
        const char *other = library->paths.items[number];
        if (other && !span_equal(without_media_extension(span_of(other)),
                                 without_media_extension(span_of(path)))) {
            library->paths.items[number] = NULL;
        }
        return true;
    }
    return (number != NOT_FOUND && ARRAY_PUSH(library->paths, path)) || fail_memory(library->error);
}

static bool list_audio(Library *library, const char *folder, size_t depth) {
    Strings names = {0};
    bool ok = folder_list(folder, &names, library->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        Span name = span_of(names.items[i]);
        char *path = path_join(span_of(folder), names.items[i]);
        struct stat status;
        ok = strings_adopt(&library->found, path) || fail_memory(library->error);
        if (ok && without_media_extension(name).size < name.size) {
            ok = add_name(library, name, path) &&
                 add_name(library, without_media_extension(name), path);
        } else if (ok && name.data[0] != '.' && depth < MAX_NESTING && lstat(path, &status) == 0 &&
                   S_ISDIR(status.st_mode)) {
            ok = list_audio(library, path, depth + 1);
        }
    }
    strings_free(&names);
    return ok;
}

static bool try_path(Library *library, Span folder, Span name, const char *ending,
                     double *seconds) {
    bool absolute = span_starts_with(name, "/");
    char *path = format_text("%.*s%s%.*s%s", SPAN_ARGS(absolute ? span_of("") : folder),
                             folder.size && !absolute ? "/" : "", SPAN_ARGS(name), ending);
    if (!path) {
        return fail_memory(library->error);
    }
    *seconds = span_is(buffer_span(&library->last_path), path) ? library->last_seconds
                                                               : audio_seconds(path);
    if (!isnan(*seconds)) {
        buffer_clear(&library->last_path);
        buffer_add_text(&library->last_path, path);
        library->last_seconds = *seconds;
    }
    free(path);
    return buffer_check(&library->last_path, library->error);
}

static bool try_name(Library *library, Span name, double *seconds) {
    static const char *const ENDINGS[] = {"", ".wav", ".flac", ".mp3", ".ogg", ".opus"};
    bool ok = true;
    for (size_t i = 0; span_has(name, '/') && ok && isnan(*seconds) && i < COUNT_OF(ENDINGS); i++) {
        ok = try_path(library, span_of(library->folder), name, ENDINGS[i], seconds);
    }
    ok = ok && (compose_name(&library->corpus->arena, &name) || fail_memory(library->error));
    Span forms[] = {path_name(name), without_media_extension(path_name(name))};
    for (size_t i = 0; name.size && ok && isnan(*seconds) && i < COUNT_OF(forms); i++) {
        uint32_t number = dictionary_find(&library->names, forms[i]);
        if (number < library->paths.count && library->paths.items[number]) {
            ok = try_path(library, span_of(""), span_of(library->paths.items[number]), "", seconds);
        }
    }
    return ok;
}

/* A path may be relative to its manifest, to Common Voice's clips/, or to the working folder.
   An entry of wav.scp that ends in "|" is a command, and is never run. */
static bool measure(Library *library, size_t row, double *seconds) {
    const Corpus *corpus = library->corpus;
    const Segment *segment = &corpus->segments.items[row];
    Span path = column_value(library->audio, row);
    path = span_ends_with(path, "|") ? (Span){0} : path;
    bool ok = true;
    if (library->folder) {
        bool part = corpus->starts && corpus->starts[row] > 0;
        ok =
            try_name(library, path, seconds) &&
            (part || try_name(library, segment_id(segment), seconds)) &&
            (!corpus->starts || try_name(library, column_value(library->recordings, row), seconds));
    }
    Span folder = path_folder(span_of(corpus_file(corpus, segment->file)));
    char *clips = path.size ? path_join(folder, "clips") : NULL;
    ok = ok && (clips || !path.size || fail_memory(library->error));
    Span folders[] = {folder, span_of(clips), span_of("")};
    for (size_t i = 0; path.size && ok && isnan(*seconds) && i < COUNT_OF(folders); i++) {
        ok = try_path(library, folders[i], path, "", seconds);
    }
    free(clips);
    if (corpus->starts && corpus->starts[row] > 0 && !isnan(*seconds)) {
        *seconds = fmax(*seconds - corpus->starts[row], 0);
    }
    return ok;
}

static bool report_missing(const Library *library, size_t row, size_t count, bool required,
                           const Listener *listener) {
    const Corpus *corpus = library->corpus;
    const Segment *segment = &corpus->segments.items[row];
    const char *file = corpus_file(corpus, segment->file);
    fail_input(library->error, file, segment->line,
               "no audio that can be read for %zu segment%s, starting with '%s', so %s; give "
               "--audio with a folder of WAV, FLAC, MP3 or Ogg files named by id%s",
               count, plural(count), excerpt(segment_id(segment)).text,
               required ? "--min-duration cannot be applied" : "their durations are unknown",
               span_ends_with(column_value(library->audio, row), "|")
                   ? " (a command in wav.scp is never run)"
                   : "");
    if (!required) {
        warn(listener, "%s: %s", file, library->error->message);
        library->error->status = STATUS_OK;
    }
    return !required;
}

static bool measure_all(Library *library, bool required, const Listener *listener) {
    Corpus *corpus = library->corpus;
    size_t count = corpus->segments.count;
    size_t missing = 0;
    size_t first = 0;
    bool any = false;
    for (size_t row = 0; row < count; row++) {
        if (isnan(corpus->durations[row]) && corpus_keeps(corpus, row)) {
            report_progress(listener, "reading audio", row, count);
            if (!measure(library, row, &corpus->durations[row])) {
                return false;
            }
            first = isnan(corpus->durations[row]) && !missing++ ? row : first;
        }
        any |= !isnan(corpus->durations[row]);
    }
    report_progress(listener, "reading audio", count, count);
    if (!any) {
        free(corpus->durations);
        corpus->durations = NULL;
    }
    return !missing || report_missing(library, first, missing, required, listener);
}

bool read_durations(Corpus *corpus, const ReadOptions *options, bool required,
                    const Listener *listener, Error *error) {
    Library library = {.corpus = corpus,
                       .audio = corpus_column(corpus, span_of(COLUMN_AUDIO)),
                       .recordings = corpus_column(corpus, span_of(COLUMN_RECORDING)),
                       .folder = options->audio_folder,
                       .error = error};
    if (!library.audio && !library.folder && !required) {
        return true;
    }
    bool ok = (corpus_need_seconds(corpus, &corpus->durations) || fail_memory(error)) &&
              (!library.folder || list_audio(&library, library.folder, 0)) &&
              measure_all(&library, required, listener);
    dictionary_free(&library.names);
    free(library.paths.items);
    strings_free(&library.found);
    buffer_free(&library.last_path);
    return ok;
}
