/* The transcripts are stored under the reference's ids, so they are read back exactly, with nothing
   to recognise or join. */
#include "results/rescore.h"

#include "base/file.h"
#include "corpus/index.h"
#include "reference/frozen.h"
#include "score/run.h"
#include "text/encoding.h"

typedef struct {
    const StoredResults *stored;
    const Corpus *reference;
    IdIndex index;
    Error *error;
} Rescoring;

/* Folders of 1.x also hold texts whose ids the reference lacks, which no figure comes from. */
static bool add_text(const Rescoring *rescoring, const cJSON *record, const char *file, size_t line,
                     Join *join) {
    Span id = span_of(cJSON_GetStringValue(json_get(record, "id")));
    Span text = span_of(cJSON_GetStringValue(json_get(record, "text")));
    uint32_t row = id.data ? id_index_find(&rescoring->index, id) : NOT_FOUND;
    if (!id.data || !text.data || (row != NOT_FOUND && join->texts[row].data)) {
        return fail_input(rescoring->error, file, line,
                          "this is not an id of its own with a text; restore the file");
    }
    if (row == NOT_FOUND) {
        return true;
    }
    join->texts[row] = text;
    return arena_keep(&join->arena, &join->texts[row]) || fail_memory(rescoring->error);
}

static bool read_transcript(const Rescoring *rescoring, const cJSON *listed, System *system) {
    const StoredResults *stored = rescoring->stored;
    const char *file = json_text(listed, "file");
    Error *error = rescoring->error;
    if (!checksums_find(&stored->checksums, file) || !json_text(listed, "name")[0]) {
        return fail_input(error, stored->folder, 0,
                          MANIFEST_FILE " names '%s', which " CHECKSUMS_FILE " does not list",
                          file);
    }
    system->name = span_copy(span_of(json_text(listed, "name")));
    system->join.texts = array_new(rescoring->reference->segments.count, sizeof(Span));
    Buffer content = {0};
    bool ok = ((system->name && system->join.texts) || fail_memory(error)) &&
              stored_results_read(stored, file, &content, error) &&
              decode_text(&content, NULL, file, NULL, error);
    Span rest = buffer_span(&content);
    Span line;
    for (size_t number = 1; ok && rest.size && span_next(&rest, '\n', &line); number++) {
        cJSON *record = json_parse(line, file, number, error);
        ok = record && add_text(rescoring, record, file, number, &system->join);
        cJSON_Delete(record);
    }
    buffer_free(&content);
    return ok;
}

static bool read_transcripts(const Rescoring *rescoring, const cJSON *list, System *systems,
                             size_t count) {
    const cJSON *listed = json_first(list);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++, listed = listed->next) {
        ok = read_transcript(rescoring, listed, &systems[i]);
    }
    return ok;
}

static bool open_reference(const StoredResults *stored, Scoring *scoring, Error *error) {
    char *path = path_join(span_of(stored->folder), REFERENCE_FOLDER);
    Reference *reference = &scoring->reference;
    const char *folder = path ? arena_copy(&reference->corpus.arena, span_of(path)) : NULL;
    free(path);
    scoring->reference_name = span_copy(span_of(json_text(stored->manifest, "reference_name")));
    return ((folder && scoring->reference_name) || fail_memory(error)) &&
           frozen_open(folder, NULL, reference, &scoring->scorer->profile, error);
}

bool rescore(const StoredResults *stored, Scoring *scoring, Error *error) {
    const cJSON *systems = json_get(stored->manifest, "hypotheses");
    const cJSON *control = json_get(stored->manifest, "control");
    const cJSON *others = json_get(stored->manifest, "transcribers");
    if (!json_first(systems)) {
        return fail_input(error, stored->folder, 0, MANIFEST_FILE " names no hypotheses");
    }
    const Corpus *reference = &scoring->reference.corpus;
    Rescoring rescoring = {stored, reference, {0}, error};
    bool ok =
        open_reference(stored, scoring, error) &&
        scoring_allocate(scoring, (size_t)cJSON_GetArraySize(systems),
                         (size_t)cJSON_GetArraySize(others), json_first(control) != NULL, error) &&
        (id_index_start(&rescoring.index, reference->segments.items, reference->segments.count,
                        false) ||
         fail_memory(error));
    if (ok) {
        id_index_add(&rescoring.index, 0, reference->segments.count);
    }
    ok = ok &&
         read_transcripts(&rescoring, systems, scoring->systems.items, scoring->systems.count) &&
         read_transcripts(&rescoring, control, scoring->control, scoring->control != NULL) &&
         read_transcripts(&rescoring, others, scoring->others.items, scoring->others.count);
    id_index_free(&rescoring.index);
    return ok && scoring_run(scoring, error);
}
