/* Durations from audio files, through libsndfile and, for MP3, libmpg123. */
#include "base/file.h"
#include "read/clips.h"
#include "read/read.h"
#include "read/source.h"
#include "read/wav.h"

#include <mpg123.h>
#include <sndfile.h>
#include <stdio.h>

enum { ID3_HEAD_BYTES = 10 };

/* An open file, which both libraries read through the functions below. */
typedef struct {
    int file;
    sf_count_t size, at;
} AudioFile;

static sf_count_t audio_size(void *audio) {
    return ((AudioFile *)audio)->size;
}

static sf_count_t audio_tell(void *audio) {
    return ((AudioFile *)audio)->at;
}

static sf_count_t audio_seek(sf_count_t offset, int whence, void *context) {
    AudioFile *audio = context;
    offset += whence == SEEK_CUR ? audio->at : whence == SEEK_END ? audio->size : 0;
    return offset < 0 ? -1 : (audio->at = offset);
}

static sf_count_t audio_read(void *bytes, sf_count_t size, void *context) {
    AudioFile *audio = context;
    ptrdiff_t got = os_read(audio->file, (uint64_t)audio->at, bytes, (size_t)size);
    audio->at += got > 0 ? got : 0;
    return got > 0 ? got : 0;
}

static ssize_t mp3_read(void *audio, void *bytes, size_t size) {
    return (ssize_t)audio_read(bytes, (sf_count_t)size, audio);
}

static off_t mp3_seek(void *audio, off_t offset, int whence) {
    return audio_seek(offset, whence, audio);
}

/* libsndfile estimates the length of an MP3 that has no Xing header from its first frame, which
   is far off when the bit rate varies. A scan of all frames is exact. */
static double mp3_seconds(AudioFile *audio) {
    double seconds = NAN;
    long rate = 0;
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    audio->at = 0;
    if (handle && mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET, 0) == MPG123_OK &&
        mpg123_replace_reader_handle(handle, mp3_read, mp3_seek, NULL) == MPG123_OK &&
        mpg123_open_handle(handle, audio) == MPG123_OK && mpg123_scan(handle) == MPG123_OK &&
        mpg123_getformat(handle, &rate, NULL, NULL) == MPG123_OK && rate > 0 &&
        mpg123_length(handle) >= 0) {
        seconds = (double)mpg123_length(handle) / (double)rate;
    }
    mpg123_delete(handle);
    return seconds;
}

typedef enum { AUDIO_MP3, AUDIO_UNREADABLE, AUDIO_OTHER } AudioKind;

/* mpg123 finds a stray frame or two in any compressed data, so it must see only MP3. AAC's frames
   start as MP3's do but for the layer, which is zero. Either may follow an ID3 tag. */
static AudioKind audio_kind(int file) {
    unsigned char head[ID3_HEAD_BYTES] = {0};
    uint64_t at = 0;
    bool read = false;
    while ((read = os_read(file, at, head, sizeof head) == sizeof head) &&
           memcmp(head, "ID3", strlen("ID3")) == 0) {
        /* The tag's size has seven bits in each byte, and a flag adds a footer. */
        int size = (head[6] & 0x7F) << 21 | (head[7] & 0x7F) << 14 | (head[8] & 0x7F) << 7 |
                   (head[9] & 0x7F);
        at += (uint64_t)size + ID3_HEAD_BYTES + (head[5] & 0x10 ? ID3_HEAD_BYTES : 0);
    }
    bool tagged = at > 0;
    bool framed = head[0] == 0xFF && head[1] >= 0xE0;
    if (!read || (framed && !(head[1] & 0x06)) || memcmp(head + 4, "ftyp", 4) == 0 ||
        memcmp(head, "ADIF", 4) == 0 || memcmp(head, "\x1A\x45\xDF\xA3", 4) == 0) {
        return AUDIO_UNREADABLE;
    }
    return framed || (tagged && memcmp(head, "fLaC", 4) != 0 && memcmp(head, "RIFF", 4) != 0)
               ? AUDIO_MP3
               : AUDIO_OTHER;
}

static double measure_audio(AudioFile *audio, bool named_mp3) {
    /* Opening an MP3 through libsndfile may also make its decoder print warnings. */
    AudioKind kind = audio_kind(audio->file);
    if (kind != AUDIO_OTHER) {
        return kind == AUDIO_MP3 ? mp3_seconds(audio) : (double)NAN;
    }
    Wav wav = {0};
    if (wav_inspect_file(audio->file, &wav) && !wav.closed) {
        return wav.seconds;
    }
    SF_INFO info = {0};
    SF_VIRTUAL_IO functions = {audio_size, audio_seek, audio_read, NULL, audio_tell};
    SNDFILE *sound = sf_open_virtual(&functions, SFM_READ, &info, audio);
    if (!sound) {
        /* An MP3 may have other bytes before its first frame. */
        return named_mp3 ? mp3_seconds(audio) : (double)NAN;
    }
    sf_close(sound);
    /* In another format, no frames may mean that the header was never closed. */
    return info.samplerate > 0 && info.frames != SF_COUNT_MAX && (info.frames || wav.closed)
               ? (double)info.frames / info.samplerate
               : NAN;
}

/* NaN when the file is no audio that can be read. */
static double audio_seconds(const char *path) {
    int file = os_open(path, OS_READ);
    if (file < 0) {
        return NAN;
    }
    AudioFile audio = {file, (sf_count_t)os_status(NULL, file).size, 0};
    double seconds =
        measure_audio(&audio, span_is_ignoring_ascii_case(path_extension(span_of(path)), "mp3"));
    os_close(file);
    return seconds;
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
    bool has_paths = corpus_column(corpus, span_of(COLUMN_AUDIO)) && !corpus->audio_is_link;
    if (!has_paths && !options->audio_folder && !required) {
        return true;
    }
    ClipFinder finder;
    bool ok = clip_finder_start(&finder, corpus, options->audio_folder, error) &&
              (corpus_need_seconds(corpus, &corpus->durations) || fail_memory(error));
    finder.measure = audio_seconds;
    finder.audio = has_paths ? finder.audio : NULL;
    ok = ok && measure_all(&finder, corpus, required, listener);
    clip_finder_free(&finder);
    return ok;
}
