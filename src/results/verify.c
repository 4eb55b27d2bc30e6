/* Verifying a results folder: its hashes, and its figures by scoring its own texts again. These are
   stored under the reference's ids, so there is nothing to recognise or join. */
#include "results/stored.h"

#include "base/file.h"
#include "corpus/index.h"
#include "reference/frozen.h"
#include "report/json/put.h"
#include "score/figures.h"
#include "score/scoring.h"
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

/* The scoring has only its settings, its listener and a scorer with no profile. */
static bool rescore(const StoredResults *stored, Scoring *scoring, Error *error) {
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

static void copy_fields(JsonBuilder *json, const cJSON *from, cJSON *to, const char *const *keys) {
    for (; *keys; keys++) {
        if (json_get(from, *keys)) {
            json_put(json, to, *keys, cJSON_Duplicate(json_get(from, *keys), true));
        }
    }
}

/* The parts that scoring the stored texts again can give: those before the join and the versions.
 */
static Span before_history(const char *signature) {
    static const char *const PARTS[] = {SIGNATURE_TIME_JOIN, SIGNATURE_GAPS, SIGNATURE_VERSION};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const char *part = strstr(signature, PARTS[i]);
        if (part) {
            return (Span){signature, (size_t)(part - signature)};
        }
    }
    return span_of(signature);
}

/* How the original files were read and joined, with what warnings and by which version, is not in
   the folder's copies. It is put into the fresh summary. */
static bool restore_history(const cJSON *stored, cJSON *fresh, Error *error) {
    JsonBuilder json = {0};
    const char *signature = json_text(stored, "signature");
    if (span_equal(before_history(signature), before_history(json_text(fresh, "signature")))) {
        json_put_text(&json, fresh, "signature", signature);
    }
    copy_fields(&json, stored, fresh, (const char *const[]){"version", "warnings", NULL});
    copy_fields(&json, json_get(stored, "reference"), json_get(fresh, "reference"),
                (const char *const[]){"name", "reading", "duplicates", "frozen", NULL});
    const cJSON *earlier = json_first(json_get(stored, "systems"));
    for (cJSON *now = json_first(json_get(fresh, "systems")); now && earlier;
         now = now->next, earlier = earlier->next) {
        copy_fields(&json, earlier, now,
                    (const char *const[]){"reading", "duplicates", "joined_by", "time_join", "gaps",
                                          "excluded", "extra", NULL});
        json_put_count(&json, now, "extra_segments",
                       (uint64_t)cJSON_GetArraySize(json_get(earlier, "extra")));
    }
    return json_check(&json, error);
}

static bool compare_with_scoring(const StoredResults *stored, const Settings *settings,
                                 const char *version, const Listener *listener,
                                 Differences *differences, Error *error) {
    Scorer scorer = {0};
    /* The first scoring gave the warnings. */
    Listener progress = {.progress = listener->progress, .context = listener->context};
    Scoring scoring = {.settings = *settings, .scorer = &scorer, .listener = &progress};
    scoring.settings.control_fold =
        cJSON_GetStringValue(json_get(json_get(stored->summary, "control"), "fold"));
    scoring.settings.attributes_any_spelling = earlier_rules(stored).statistics;
    Summary summary = {0};
    Results fresh = {&scoring, &summary, stored->exact_csv, .needs_confusions = true};
    cJSON *object = NULL;
    bool ok = scorer_start(&scorer, settings->counting, settings->threads, error) &&
              rescore(stored, &scoring, error) && summarise(&scoring, version, &summary, error) &&
              (object = summary_to_json(&summary, error)) &&
              restore_history(stored->summary, object, error);
    if (ok) {
        compare_summaries(stored->summary, object, differences);
        fresh.json = object;
        ok = compare_tables(stored, REPORT_SEGMENTS, &fresh, differences, error);
    }
    cJSON_Delete(object);
    results_free(&fresh);
    summary_free(&summary);
    scoring_free(&scoring);
    scorer_free(&scorer);
    return ok;
}

EarlierRules earlier_rules(const StoredResults *stored) {
    const cJSON *reference = json_get(stored->summary, "reference");
    if (!stored->with_text || strtol(json_text(stored->summary, "version"), NULL, 10) >= 2) {
        return (EarlierRules){0};
    }
    const cJSON *causes = json_get(json_first(json_get(stored->summary, "systems")), "attribution");
    return (EarlierRules){
        true, (double)json_count(json_get(stored->summary, "intervals"), "resamples"),
        json_count(json_get(reference, "unmapped"), "total") && cJSON_IsObject(causes)};
}

/* What is not computed again must at least agree with the rows, and from one file to the next. */
static bool check_figures(const StoredResults *stored, const Settings *settings,
                          const char *version, const Listener *listener, Differences *differences,
                          Error *error) {
    differences->earlier = earlier_rules(stored);
    bool ok = ((stored->with_text && !differences->earlier.causes) ||
               check_sums(stored, differences, error)) &&
              (!stored->with_text ||
               compare_with_scoring(stored, settings, version, listener, differences, error));
    differences->earlier = (EarlierRules){0};
    Results restated = {
        .exact_csv = stored->exact_csv, .with_text = stored->with_text, .json = stored->summary};
    return ok && stored_results_check_summary(stored, error) &&
           compare_tables(stored, REPORT_RESTATED, &restated, differences, error);
}

/* Makes the error a difference, if it is about the folder. */
static bool note_error(const Error *error, Differences *differences) {
    if (error->status == STATUS_BAD_INPUT) {
        note_difference(differences, "%s: %s", error->file, error->message);
    }
    return error->status == STATUS_BAD_INPUT;
}

static void need_listed(const StoredResults *stored, const char *name, Differences *differences) {
    if (!checksums_find(&stored->checksums, name)) {
        note_difference(differences, CHECKSUMS_FILE " does not list %s", name);
    }
}

static bool check_hashes(const StoredResults *stored, Differences *differences, Error *error) {
    need_listed(stored, MANIFEST_FILE, differences);
    need_listed(stored, README_FILE, differences);
    for (const Report *report = REPORTS; report->name; report++) {
        if (stored->with_text || !report->has_text) {
            need_listed(stored, report->name, differences);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < stored->checksums.count; i++) {
        ok = stored_results_check(stored, stored->checksums.items[i].name, error) ||
             note_error(error, differences);
    }
    return ok;
}

bool verify_results(const StoredResults *stored, const Settings *settings, const char *version,
                    const Listener *listener, Error *error) {
    Differences differences = {.other_version =
                                   strcmp(json_text(stored->summary, "version"), version) != 0};
    bool ok =
        check_hashes(stored, &differences, error) &&
        (check_figures(stored, settings, version, listener, &differences, error) ||
         note_error(error, &differences)) &&
        buffer_check(&differences.lines, error) &&
        (!differences.count ||
         fail_input(error, stored->folder, 0, "the results do not verify; %zu difference%s:%s",
                    differences.count, plural(differences.count), buffer_text(&differences.lines)));
    buffer_free(&differences.lines);
    return ok;
}
