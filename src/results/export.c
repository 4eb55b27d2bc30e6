/* The folder annotations/ of a results folder: finding each recording's original and its media. */
#include "results/results.h"

#include "base/file.h"
#include "corpus/recordings.h"
#include "read/clips.h"
#include "read/formats/readers.h"
#include "report/annotation/tiers.h"
#include "report/link.h"
#include "text/utf8.h"

#define ANNOTATIONS_FOLDER "annotations"

typedef struct {
    const char *format, *ending;
    bool (*note_tiers)(Original *original, TierNumbers *numbers);
    bool (*add_tiers)(const ExportedRecording *exported, Original *original);
} ExportFormat;

static const ExportFormat FORMATS[] = {
    [EXPORT_EAF] = {"eaf", ".eaf", note_eaf_tiers, add_eaf_tiers},
    [EXPORT_TEXTGRID] = {"textgrid", ".TextGrid", note_textgrid_tiers, add_textgrid_tiers}};

typedef struct {
    const Scoring *scoring;
    const ExportFormat *format;
    const char *folder;
    Outputs *outputs;
    ClipFinder finder;
    Dictionary taken;
    Buffer name, scratch, media;
} Exporter;

/* Whether the file is in the format of the export. A folder may mix formats. */
static bool is_in_format(const Exporter *exporter, const Source *source) {
    const Scoring *scoring = exporter->scoring;
    if (utf8_valid_size(source->text) < source->text.size) {
        return false;
    }
    const char *format = scoring->settings.reading[SIDE_REFERENCE].format
                             ? scoring->reference.corpus.format
                             : format_of_text(source)->name;
    return strcmp(format, exporter->format->format) == 0;
}

/* Leaves the original without a text unless the recording was read from a file of the export's
   format, which can be read again. The caller frees it, also after a failure. */
static bool find_original(const Exporter *exporter, TimedRun recording, Original *original,
                          Error *error) {
    const Reference *reference = &exporter->scoring->reference;
    const Corpus *corpus = &reference->corpus;
    size_t row = reference_row(reference, recording.items->segment);
    const char *path = corpus_file(corpus, corpus->segments.items[row].file);
    Source source = {.path = path, .extension = path_extension(span_of(path)), .error = error};
    const char *wanted = exporter->format->format;
    *original = (Original){.source = source};
    if (reference->frozen || !corpus->starts || isnan(corpus->starts[row]) ||
        (strcmp(corpus->format, wanted) != 0 &&
         strcmp(format_of_extension(source.extension), wanted) != 0) ||
        !exporter->outputs->inputs || !strings_contain(exporter->outputs->inputs, span_of(path)) ||
        !path_is_file(path)) {
        return true;
    }
    Buffer bytes = {0};
    bool ok = file_read(path, &bytes, error) && expand_gzip(&bytes, path, error) &&
              original_decode(original, buffer_span(&bytes),
                              exporter->scoring->settings.reading[SIDE_REFERENCE].encoding);
    buffer_free(&bytes);
    if (ok && !is_in_format(exporter, &original->source)) {
        original_free(original);
        *original = (Original){.source = source};
    }
    return ok;
}

/* A tier has one name in all the files, so every original is seen before any is written. */
static bool note_tiers(const Exporter *exporter, TimedRun rest, TierNumbers *numbers,
                       Error *error) {
    bool ok = true;
    for (TimedRun recording; ok && next_recording(&rest, &recording);) {
        Original original;
        ok = find_original(exporter, recording, &original, error) &&
             (!original.source.text.data || exporter->format->note_tiers(&original, numbers));
        original_free(&original);
    }
    return ok;
}

/* Where the reference says that the media is, if it is not to be found here. The caller frees it.
 */
static char *media_as_given(const Corpus *corpus, size_t row) {
    Span given = column_value(corpus_column(corpus, span_of(COLUMN_AUDIO)), row);
    bool relative = given.size && given.data[0] != '/' && !memchr(given.data, ':', given.size);
    if (!relative || span_ends_with(given, "|")) {
        return span_copy(span_ends_with(given, "|") ? span_of("") : given);
    }
    char *base = audio_base_folder(corpus, row);
    char *path = base ? format_text("%s%s%.*s", base, base[0] ? "/" : "", SPAN_ARGS(given)) : NULL;
    free(base);
    return path;
}

/* For a new file, whose link names no folder but that of --audio. `found` may be NULL. */
static void add_private_link(const Exporter *exporter, size_t row, const char *found, Buffer *out) {
    char *path = found ? span_copy(span_of(found))
                       : media_as_given(&exporter->scoring->reference.corpus, row);
    out->failed |= !path;
    for (char *slash = path; slash && !found && (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    if (path && !found && strstr(path, "://") && !span_starts_with(span_of(path), "file:")) {
        buffer_add_text(out, path);
    } else if (path && path[0]) {
        buffer_add_text(out, "./../");
        add_audio_link(out, exporter->folder, exporter->finder.folder, path);
    }
    free(path);
}

/* ELAN's links are paths, with nothing escaped. An original has its own, and gains one only from
   --audio. */
static bool find_media(Exporter *exporter, ExportedRecording *exported, bool has_original,
                       Error *error) {
    const TimedSegment *first = exported->recording.items;
    size_t row = reference_row(&exporter->scoring->reference, first->segment);
    Clip clip;
    buffer_clear(&exporter->scratch);
    buffer_clear(&exporter->media);
    if (!clip_find(&exporter->finder, row, &clip)) {
        return false;
    }
    /* A file that holds one segment, cut out, is not the recording. */
    const char *found = fabs(clip.start - fmax(first->start, 0)) < 1e-2 ? clip.path : NULL;
    if (!has_original) {
        add_private_link(exporter, row, found, &exporter->scratch);
    } else if (found && exporter->finder.folder) {
        buffer_add_text(&exporter->scratch, "./");
        add_relative_path(&exporter->scratch, exported->folder, path_folder(span_of(found)),
                          path_name(span_of(found)));
    }
    utf8_add_mended(&exporter->media, buffer_span(&exporter->scratch));
    exported->media = buffer_span(&exporter->media);
    return buffer_check(&exporter->scratch, error) && buffer_check(&exporter->media, error);
}

static bool write_recording(Exporter *exporter, ExportedRecording exported, Error *error) {
    Span name = without_media_extension(path_name(exported.recording.items->recording));
    buffer_clear(&exporter->name);
    if (!choose_file_name(&exporter->taken, ANNOTATIONS_FOLDER,
                          name.size ? name : span_of("recording"), exporter->format->ending,
                          &exporter->name)) {
        return fail_memory(error);
    }
    Original original;
    Stream *stream = NULL;
    bool ok = find_original(exporter, exported.recording, &original, error) &&
              (exporter->format != &FORMATS[EXPORT_EAF] ||
               find_media(exporter, &exported, original.source.text.data, error));
    ok = ok && exporter->format->add_tiers(&exported, &original) &&
         (stream = outputs_begin(exporter->outputs, exporter->folder, buffer_text(&exporter->name),
                                 error)) &&
         original_write(&original, stream) && outputs_end(exporter->outputs, error);
    original_free(&original);
    return ok;
}

bool export_write(const Results *results, const char *folder, Outputs *outputs, Error *error) {
    const Scoring *scoring = results->scoring;
    Exporter exporter = {.scoring = scoring,
                         .format = &FORMATS[scoring->settings.export],
                         .folder = folder,
                         .outputs = outputs};
    char *subfolder = path_join(span_of(folder), ANNOTATIONS_FOLDER);
    ExportedRecording exported = {
        .scoring = scoring, .annotations = results->annotations, .folder = span_of(subfolder)};
    TimedSegment *timeline = NULL;
    bool ok = timeline_make(scoring, &timeline, error);
    TimedRun rest = {timeline, scoring->reference.count};
    ok = ok && (subfolder || fail_memory(error)) &&
         clip_finder_start(&exporter.finder, &scoring->reference.corpus,
                           scoring->settings.reading[SIDE_REFERENCE].audio_folder, error) &&
         note_tiers(&exporter, rest, &exported.numbers, error);
    exporter.finder.suits = suits_elan;
    while (ok && next_recording(&rest, &exported.recording)) {
        ok = write_recording(&exporter, exported, error);
    }
    free(timeline);
    free(subfolder);
    clip_finder_free(&exporter.finder);
    dictionary_free(&exporter.taken);
    buffer_free(&exporter.name);
    buffer_free(&exporter.scratch);
    buffer_free(&exporter.media);
    return ok;
}
