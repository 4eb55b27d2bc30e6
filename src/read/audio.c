/* Durations from audio files, through libsndfile and, for MP3, libmpg123. */
#include "read/clips.h"
#include "read/read.h"
#include "read/source.h"

#include <mpg123.h>
#include <sndfile.h>
#include <stdio.h>

/* The value of SF_FORMAT_MPEG, which libsndfile declares only from 1.1.0 on. */
enum { SNDFILE_MPEG = 0x230000 };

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

/* NaN when the file is no audio that can be read. */
static double audio_seconds(const char *path) {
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

static bool report_missing(const ClipFinder *finder, size_t row, size_t count, bool required,
                           const Listener *listener) {
    const Corpus *corpus = finder->corpus;
    const Segment *segment = &corpus->segments.items[row];
    const char *file = corpus_file(corpus, segment->file);
    fail_input(finder->error, file, segment->line,
               "no audio that can be read for %zu segment%s, starting with '%s', so %s; give "
               "--audio with a folder of WAV, FLAC, MP3 or Ogg files named by id%s",
               count, plural(count), excerpt(segment_id(segment)).text,
               required ? "--min-duration cannot be applied" : "their durations are unknown",
               span_ends_with(column_value(finder->audio, row), "|")
                   ? " (a command in wav.scp is never run)"
                   : "");
    if (!required) {
        warn(listener, "%s: %s", file, finder->error->message);
        finder->error->status = STATUS_OK;
    }
    return !required;
}

static bool measure_all(ClipFinder *finder, Corpus *corpus, bool required,
                        const Listener *listener) {
    size_t count = corpus->segments.count;
    size_t missing = 0;
    size_t first = 0;
    bool any = false;
    for (size_t row = 0; row < count; row++) {
        if (isnan(corpus->durations[row]) && corpus_keeps(corpus, row)) {
            report_progress(listener, "reading audio", row, count);
            Clip clip;
            if (!clip_find(finder, row, &clip)) {
                return false;
            }
            corpus->durations[row] = clip.path ? fmax(clip.file_seconds - clip.start, 0) : NAN;
            first = isnan(corpus->durations[row]) && !missing++ ? row : first;
        }
        any |= !isnan(corpus->durations[row]);
    }
    report_progress(listener, "reading audio", count, count);
    if (!any) {
        free(corpus->durations);
        corpus->durations = NULL;
    }
    return !missing || report_missing(finder, first, missing, required, listener);
}

bool read_durations(Corpus *corpus, const ReadOptions *options, bool required,
                    const Listener *listener, Error *error) {
    if (!corpus_column(corpus, span_of(COLUMN_AUDIO)) && !options->audio_folder && !required) {
        return true;
    }
    ClipFinder finder;
    bool ok = clip_finder_start(&finder, corpus, options->audio_folder, error) &&
              (corpus_need_seconds(corpus, &corpus->durations) || fail_memory(error));
    finder.measure = audio_seconds;
    ok = ok && measure_all(&finder, corpus, required, listener);
    clip_finder_free(&finder);
    return ok;
}
