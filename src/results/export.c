/* Naming the files, and finding their media. */
#include "results/export.h"

#include "base/file.h"
#include "base/link.h"
#include "corpus/recordings.h"
#include "read/clips.h"
#include "report/annotation/eaf.h"
#include "report/annotation/textgrid.h"
#include "results/file_names.h"
#include "text/utf8.h"

#define ANNOTATIONS_FOLDER "annotations"

bool export_begin(const Scoring *scoring, Export *export, Error *error) {
    ExportChoice format = scoring->settings.export;
    return format == EXPORT_NONE ||
           (timeline_make(scoring, format == EXPORT_EAF, &export->timeline, error) &&
            ((export->annotations = annotations_new(scoring)) || fail_memory(error)));
}

typedef struct {
    const Scoring *scoring;
    const char *folder;
    ClipFinder finder;
    Dictionary taken;
    Buffer name, scratch, media;
} Exporter;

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

/* ELAN's links are paths, with nothing escaped. */
static bool find_media(Exporter *exporter, const TimedSegment *first, Error *error) {
    const Reference *reference = &exporter->scoring->reference;
    size_t row = reference_row(reference, first->segment);
    Clip clip;
    buffer_clear(&exporter->scratch);
    buffer_clear(&exporter->media);
    if (!clip_find(&exporter->finder, row, &clip)) {
        return false;
    }
    /* A file that holds one segment, cut out, is not the recording. */
    bool found = clip.path && fabs(clip.start - first->start) < 1e-2;
    char *path = found ? span_copy(span_of(clip.path)) : media_as_given(&reference->corpus, row);
    bool ok = path || fail_memory(error);
    for (char *slash = path; ok && !found && (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    if (ok && !found && strstr(path, "://") && !span_starts_with(span_of(path), "file:")) {
        buffer_add_text(&exporter->scratch, path);
    } else if (ok && path[0]) {
        buffer_add_text(&exporter->scratch, "./../");
        add_audio_link(&exporter->scratch, exporter->folder, exporter->finder.folder, path);
    }
    utf8_add_mended(&exporter->media, buffer_span(&exporter->scratch));
    free(path);
    return ok && buffer_check(&exporter->scratch, error) && buffer_check(&exporter->media, error);
}

static bool write_recording(Exporter *exporter, ExportedRecording exported, Outputs *outputs,
                            Error *error) {
    bool eaf = exporter->scoring->settings.export == EXPORT_EAF;
    Span name = without_media_extension(path_name(exported.recording.items->recording));
    buffer_clear(&exporter->name);
    if (!choose_file_name(&exporter->taken, ANNOTATIONS_FOLDER,
                          name.size ? name : span_of("recording"), eaf ? ".eaf" : ".TextGrid",
                          &exporter->name)) {
        return fail_memory(error);
    }
    if (eaf && !find_media(exporter, exported.recording.items, error)) {
        return false;
    }
    exported.media = buffer_span(&exporter->media);
    Stream *stream = outputs_begin(outputs, exporter->folder, buffer_text(&exporter->name), error);
    return stream && (eaf ? write_eaf : write_textgrid)(&exported, stream, error) &&
           outputs_end(outputs, error);
}

bool export_write(const Scoring *scoring, const Export *export, const char *folder,
                  Outputs *outputs, Error *error) {
    if (!export->timeline) {
        return true;
    }
    Exporter exporter = {.scoring = scoring, .folder = folder};
    ExportedRecording exported = {.scoring = scoring, .annotations = export->annotations};
    TimedRun rest = {export->timeline, scoring->reference.count};
    bool ok = clip_finder_start(&exporter.finder, &scoring->reference.corpus,
                                scoring->settings.reading[SIDE_REFERENCE].audio_folder, error);
    while (ok && next_recording(&rest, &exported.recording)) {
        ok = write_recording(&exporter, exported, outputs, error);
    }
    clip_finder_free(&exporter.finder);
    dictionary_free(&exporter.taken);
    buffer_free(&exporter.name);
    buffer_free(&exporter.scratch);
    buffer_free(&exporter.media);
    return ok;
}

void export_free(Export *export) {
    annotations_free(export->annotations);
    free(export->timeline);
}
