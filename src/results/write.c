/* Writing a results folder: the reports, the reference and the transcripts, then the manifest and
   the hashes. */
#include "results/results.h"

#include "base/file.h"
#include "reference/frozen.h"
#include "report/json/put.h"
#include "report/link.h"
#include "report/text/describe.h"

typedef struct {
    Results *results;
    const char *folder;
    Outputs *outputs;
    Outputs sources; /* the reference and transcripts, which are written beside the reports */
    cJSON *manifest;
    Dictionary names; /* of the transcripts so far */
    JsonBuilder json;
} FolderWriter;

static bool write_texts(const Scoring *scoring, const System *system, Stream *stream,
                        Error *error) {
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Span text = system_text(scoring, system, segment);
        if (text.data) {
            buffer_add_text(&stream->buffer, "{\"id\": ");
            json_quote(reference_id(&scoring->reference, segment), &stream->buffer);
            buffer_add_text(&stream->buffer, ", \"text\": ");
            json_quote(text, &stream->buffer);
            buffer_add_text(&stream->buffer, "}\n");
        }
        if (!stream_step(stream, error)) {
            return false;
        }
    }
    return true;
}

static bool write_transcripts(FolderWriter *writer, const char *subfolder, const System *systems,
                              size_t count, cJSON *manifest, Error *error) {
    cJSON *list = json_put_array(&writer->json, manifest, subfolder);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Buffer path = {0};
        Stream *stream = NULL;
        ok =
            (choose_file_name(&writer->names, subfolder, span_of(systems[i].name), ".jsonl",
                              &path) ||
             fail_memory(error)) &&
            (stream = outputs_begin(&writer->sources, writer->folder, buffer_text(&path), error)) &&
            write_texts(writer->results->scoring, &systems[i], stream, error) &&
            outputs_end(&writer->sources, error);
        cJSON *item = json_put_object(&writer->json, list, NULL);
        json_put_text(&writer->json, item, "name", systems[i].name);
        json_put_text(&writer->json, item, "file", buffer_text(&path));
        buffer_free(&path);
    }
    return ok;
}

static bool write_sources(void *context, Error *error) {
    FolderWriter *writer = context;
    cJSON *manifest = writer->manifest;
    if (!writer->results->summary->with_text) {
        return true;
    }
    const Scoring *scoring = writer->results->scoring;
    char *folder = path_join(span_of(writer->folder), REFERENCE_FOLDER);
    json_put_text(&writer->json, manifest, "reference_name", scoring->reference_name);
    Reference published = scoring->reference;
    bool ok = ((keep_used_columns(scoring, &published.corpus) && folder) || fail_memory(error)) &&
              frozen_write(&published, scoring->scorer->profile, &writer->sources, folder, error) &&
              write_transcripts(writer, "hypotheses", scoring->systems.items,
                                scoring->systems.count, manifest, error) &&
              write_transcripts(writer, "control", scoring->control, scoring->control != NULL,
                                manifest, error) &&
              write_transcripts(writer, "transcribers", scoring->others.items,
                                scoring->others.count, manifest, error);
    free(published.corpus.columns.items);
    free(folder);
    return ok;
}

static bool write_reports(void *context, Error *error) {
    const FolderWriter *writer = context;
    for (const Report *report = REPORTS; report->name; report++) {
        if (writer->results->summary->with_text || !report->has_text) {
            Stream *stream = outputs_begin(writer->outputs, writer->folder, report->name, error);
            if (!stream || !report->write(writer->results, stream, error) ||
                !outputs_end(writer->outputs, error)) {
                return false;
            }
        }
    }
    return true;
}

bool results_write(Results *results, ResultsPlace place, Outputs *outputs, Error *error) {
    FolderWriter writer = {.results = results,
                           .folder = place.folder,
                           .outputs = outputs,
                           .sources.inputs = outputs->inputs};
    if (!folder_begin(outputs, place.folder, error) ||
        (!results->summary->with_text && !outputs->files.count &&
         !results_need_empty_folder(place.folder, error))) {
        return false;
    }
    size_t first = outputs->files.count;
    cJSON *manifest = writer.manifest = cJSON_CreateObject();
    json_put_count(&writer.json, manifest, "format", FOLDER_FORMAT);
    json_put_text(&writer.json, manifest, "kind", "results");
    json_put_bool(&writer.json, manifest, "text", results->summary->with_text);
    json_put(&writer.json, manifest, "options", cJSON_Duplicate(place.options, true));
    results->with_text = results->needs_confusions = results->needs_page =
        results->summary->with_text;
    cJSON *summary = summary_to_json(results->summary, error);
    results->json = summary;
    Buffer readme = {0};
    add_readme(results->summary, place.command, &readme);
    bool ok = summary && buffer_check(&readme, error) &&
              parallel_pair(results->scoring->settings.threads, write_reports, write_sources,
                            &writer, error);
    /* Whatever was written is removed with the other outputs if they are not committed. */
    ok = outputs_adopt(outputs, &writer.sources, ok ? error : &(Error){0}) && ok &&
         json_check(&writer.json, error) &&
         (!results->annotations || export_write(results, place.folder, outputs, error)) &&
         outputs_write_json(outputs, place.folder, MANIFEST_FILE, manifest, error) &&
         outputs_write(outputs, place.folder, README_FILE, buffer_span(&readme), error) &&
         checksums_write(outputs, first, place.folder, error) &&
         replace_results(outputs, first, results->scoring, error);
    results->json = NULL;
    cJSON_Delete(summary);
    cJSON_Delete(manifest);
    dictionary_free(&writer.names);
    buffer_free(&readme);
    return ok;
}
