/* From JSON to a Summary. A count or name that is absent is refused, never taken for 0. */
#include "results/stored_summary.h"

#include <stdio.h>

typedef struct {
    Summary *summary;
    const char *folder;
    const char *lacking; /* the first field that was absent or unfit */
    Error *error;
} SummaryReader;

static void need(SummaryReader *reader, bool present, const char *key) {
    reader->lacking = reader->lacking || present ? reader->lacking : key;
}

static uint64_t need_count(SummaryReader *reader, const cJSON *object, const char *key) {
    uint64_t count = json_count(object, key);
    need(reader, json_number(object, key) == (double)count, key);
    return count;
}

static const char *need_text(SummaryReader *reader, const cJSON *object, const char *key) {
    need(reader, cJSON_IsString(json_get(object, key)), key);
    return json_text(object, key);
}

static Digest need_hash(SummaryReader *reader, const cJSON *object) {
    Digest hash;
    snprintf(hash.hex, sizeof hash.hex, "%s", need_text(reader, object, "sha256"));
    return hash;
}

static size_t size_of(const cJSON *container) {
    return (size_t)cJSON_GetArraySize(container);
}

static Interval read_interval(const cJSON *object) {
    const cJSON *ends = json_get(object, "ci95");
    return (Interval){cJSON_GetNumberValue(json_first(ends)),
                      cJSON_GetNumberValue(json_last(ends))};
}

/* `attributed` holds the causes, and may be NULL. Results of 1.0.0 have none for characters. */
static Score read_score(SummaryReader *reader, const cJSON *object, uint64_t segments,
                        const cJSON *attributed) {
    const cJSON *causes = json_get(attributed, "attribution");
    const cJSON *char_causes = json_get(attributed, "attribution_chars");
    Score score = score_of(need_text(reader, object, "name"), (Tally){.segments = segments},
                           cJSON_IsObject(causes));
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        const cJSON *counts = json_get(object, UNIT_NAMES[rate]);
        *(rate == RATE_WORDS ? &score.tally.words : &score.tally.chars) =
            (Totals){need_count(reader, counts, TOTAL_NAMES[TOTAL_HITS]),
                     need_count(reader, counts, TOTAL_NAMES[TOTAL_SUBSTITUTIONS]),
                     need_count(reader, counts, TOTAL_NAMES[TOTAL_DELETIONS]),
                     need_count(reader, counts, TOTAL_NAMES[TOTAL_INSERTIONS])};
        score.intervals[rate] = read_interval(counts);
    }
    for (size_t cause = 0; score.attributed && cause < CAUSE_COUNT; cause++) {
        score.tally.causes[cause] = need_count(reader, causes, CAUSE_NAMES[cause]);
    }
    score.tally.has_char_causes = cJSON_IsObject(char_causes);
    for (size_t cause = 0; score.tally.has_char_causes && cause < CAUSE_COUNT; cause++) {
        score.tally.char_causes[cause] = need_count(reader, char_causes, CAUSE_NAMES[cause]);
    }
    return score;
}

static bool read_log(SummaryReader *reader, const cJSON *owner, const char *const *stage_names,
                     UnmappedLog *kept) {
    const cJSON *object = json_get(owner, "unmapped");
    UnmappedLog log = {0};
    bool ok = unmapped_from_json(object, stage_names, &log, reader->folder, reader->error) &&
              (summary_keep_log(reader->summary, &log, kept) || fail_memory(reader->error));
    kept->total = need_count(reader, object, "total");
    unmapped_free(&log);
    return ok;
}

static void read_stages(SummaryReader *reader, const cJSON *object, SystemSummary *system) {
    const cJSON *stages = json_get(object, "stages");
    need(reader, json_first(stages) && size_of(stages) <= MAX_STAGES, "stages");
    JSON_EACH(item, reader->lacking ? NULL : stages) {
        StageSummary *stage = &system->stages[system->stage_count++];
        stage->score = read_score(reader, item, reader->summary->reference.segments,
                                  item->next ? NULL : object);
        for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
            stage->measures[measure] = json_number(item, MEASURE_NAMES[measure]);
        }
        for (size_t rate = 0; rate < TALLY_RATES; rate++) {
            stage->change.rates[rate] = json_number(json_get(item, "change"), RATE_NAMES[rate]);
        }
    }
}

/* False when memory runs out, as are the next two. */
static bool read_groups(SummaryReader *reader, const cJSON *columns, SystemSummary *system) {
    Summary *summary = reader->summary;
    need(reader, size_of(columns) == summary->column_count, "groups");
    bool ok = SUMMARY_ALLOCATE(summary, system->groups, summary->column_count);
    for (size_t i = 0; ok && i < summary->column_count; i++) {
        const cJSON *list = json_get(columns, summary->columns[i].name);
        need(reader, size_of(list) == summary->columns[i].group_count, "groups");
        ok = SUMMARY_ALLOCATE(summary, system->groups[i], size_of(list));
        if (!ok) {
            break;
        }
        Score *group = system->groups[i];
        JSON_EACH(item, list) {
            *group++ = read_score(reader, item, need_count(reader, item, "segments"), item);
        }
    }
    return ok;
}

static bool read_columns(Summary *summary, const cJSON *columns) {
    bool ok = SUMMARY_ALLOCATE(summary, summary->columns, size_of(columns));
    JSON_EACH(column, ok && cJSON_IsObject(columns) ? columns : NULL) {
        summary->columns[summary->column_count++] =
            (GroupColumn){column->string, size_of(column), false, NULL};
    }
    return ok;
}

static bool read_profile(SummaryReader *reader, const cJSON *object, ProfileSummary *profile) {
    const cJSON *stages = json_get(object, "stages");
    const cJSON *files = json_get(object, "files");
    profile->id = need_text(reader, object, "id");
    profile->hash = need_hash(reader, object);
    need(reader, json_first(stages) && size_of(stages) <= MAX_STAGES, "stages");
    JSON_EACH(name, reader->lacking ? NULL : stages) {
        need(reader, cJSON_IsString(name), "stages");
        profile->stage_names[profile->stage_count++] = cJSON_GetStringValue(name);
    }
    bool ok = SUMMARY_ALLOCATE(reader->summary, profile->files, size_of(files));
    JSON_EACH(file, ok ? files : NULL) {
        profile->files[profile->file_count++] =
            (HashedFile){need_text(reader, file, "name"), need_hash(reader, file)};
    }
    return ok;
}

static bool read_system(SummaryReader *reader, const cJSON *object, SystemSummary *system) {
    system->name = need_text(reader, object, "name");
    system->missing.count = need_count(reader, object, "missing_segments");
    system->extra.count = need_count(reader, object, "extra_segments");
    const cJSON *own = json_get(object, "own_script");
    system->own_script = (OwnScript){.applies = cJSON_IsObject(own),
                                     .low = json_number(own, "low"),
                                     .high = json_number(own, "high"),
                                     .measured = {json_number(own, "rate"), read_interval(own)},
                                     .segments = json_count(own, "segments")};
    read_stages(reader, object, system);
    return (read_groups(reader, json_get(object, "groups"), system) ||
            fail_memory(reader->error)) &&
           read_log(reader, object, reader->summary->profile.stage_names,
                    &system->transcript.unmapped);
}

bool stored_results_summary(const StoredResults *stored, Summary *summary, Error *error) {
    SummaryReader reader = {summary, stored->folder, NULL, error};
    const cJSON *reference = json_get(stored->summary, "reference");
    const cJSON *systems = json_get(stored->summary, "systems");
    summary->signature = need_text(&reader, stored->summary, "signature");
    summary->with_text = stored->with_text;
    summary->reference = (ReferenceSummary){.hash = need_hash(&reader, reference),
                                            .segments = need_count(&reader, reference, "segments"),
                                            .words = need_count(&reader, reference, "words"),
                                            .chars = need_count(&reader, reference, "chars")};
    bool ok = ((read_profile(&reader, json_get(stored->summary, "profile"), &summary->profile) &&
                read_columns(summary, json_get(json_first(systems), "groups")) &&
                SUMMARY_ALLOCATE(summary, summary->systems, size_of(systems))) ||
               fail_memory(error)) &&
              read_log(&reader, reference, NULL, &summary->reference.transcript.unmapped);
    JSON_EACH(system, systems) {
        ok = ok && read_system(&reader, system, &summary->systems[summary->system_count++]);
    }
    return ok && (!reader.lacking ||
                  fail_input(error, stored->folder, 0,
                             SUMMARY_FILE " lacks a field '%s', or has a bad one; restore it",
                             reader.lacking));
}
