/* What changed between two results folders, as JSON. A figure is {"before", "after", "change"}, and
   a text {"before", "after"}. Wherever there are two of a thing, they are the earlier and the
   later. */
#include "results/stored.h"

#include "report/text/describe.h"

/* The same part of both summaries. A side that lacks it has NULL. */
typedef struct {
    const cJSON *before, *after;
} BothSides;

static BothSides member(BothSides objects, const char *key) {
    return (BothSides){json_get(objects.before, key), json_get(objects.after, key)};
}

static const cJSON *either(BothSides both) {
    return both.before ? both.before : both.after;
}

static const cJSON *find_item(const cJSON *list, const char *key, const char *name) {
    const cJSON *item = json_first(list);
    while (item && strcmp(json_text(item, key), name) != 0) {
        item = item->next;
    }
    return item;
}

/* Moves `pair`, which starts as zero, through the items of two lists that have the same text under
   `key`: first those that the earlier list has, and then those that only the later has. */
static bool next_pair(BothSides lists, const char *key, BothSides *pair) {
    bool in_later = !pair->before && pair->after;
    const cJSON *item = pair->before ? pair->before->next : json_first(lists.before);
    if (item && !in_later) {
        *pair = (BothSides){item, find_item(lists.after, key, json_text(item, key))};
        return true;
    }
    item = in_later ? pair->after->next : json_first(lists.after);
    while (item && find_item(lists.before, key, json_text(item, key))) {
        item = item->next;
    }
    *pair = (BothSides){NULL, item};
    return item != NULL;
}

static void put_figures(JsonBuilder *json, cJSON *parent, const char *key,
                        const double figures[2]) {
    cJSON *object = json_put_object(json, parent, key);
    json_put_number(json, object, "before", figures[0]);
    json_put_number(json, object, "after", figures[1]);
    json_put_number(json, object, "change", figures[1] - figures[0]);
}

static void put_spans(JsonBuilder *json, cJSON *parent, const char *key, const Span spans[2]) {
    cJSON *object = json_put_object(json, parent, key);
    for (size_t side = 0; side < 2; side++) {
        if (spans[side].data) {
            json_put_span(json, object, side ? "after" : "before", spans[side]);
        } else {
            json_put_null(json, object, side ? "after" : "before");
        }
    }
}

/* Each of these two adds a member of both objects, under the key that it has there. */
static void put_number(JsonBuilder *json, cJSON *parent, BothSides objects, const char *key) {
    put_figures(json, parent, key,
                (double[]){json_number(objects.before, key), json_number(objects.after, key)});
}

static void put_text(JsonBuilder *json, cJSON *parent, BothSides objects, const char *key) {
    BothSides texts = member(objects, key);
    put_spans(json, parent, key,
              (Span[]){span_of(cJSON_GetStringValue(texts.before)),
                       span_of(cJSON_GetStringValue(texts.after))});
}

/* Adds the object that holds a run of fields. */
static void put_fields(JsonBuilder *json, cJSON *parent, BothSides owners, size_t first,
                       size_t count) {
    BothSides objects = member(owners, SEGMENT_FIELDS[first].object);
    cJSON *object = json_put_object(json, parent, SEGMENT_FIELDS[first].object);
    for (size_t i = 0; i < count; i++) {
        if (i == RATE_IN_RUN) {
            put_number(json, object, objects, "errors");
        }
        put_number(json, object, objects, SEGMENT_FIELDS[first + i].key);
    }
}

static void put_unmapped(JsonBuilder *json, cJSON *parent, BothSides logs) {
    cJSON *object = json_put_object(json, parent, "unmapped");
    put_number(json, object, logs, "total");
    cJSON *list = json_put_array(json, object, "chars");
    for (BothSides entry = {0}; next_pair(member(logs, "chars"), "codepoint", &entry);) {
        double counts[] = {(double)json_count(entry.before, "count"),
                           (double)json_count(entry.after, "count")};
        if (counts[0] != counts[1]) {
            cJSON *item = json_put_object(json, list, NULL);
            json_put_text(json, item, "codepoint", json_text(either(entry), "codepoint"));
            json_put_text(json, item, "name", json_text(either(entry), "name"));
            put_figures(json, item, "count", counts);
        }
    }
}

static void put_tables(JsonBuilder *json, cJSON *list, BothSides files) {
    for (BothSides file = {0}; next_pair(files, "name", &file);) {
        if (strcmp(json_text(file.before, "sha256"), json_text(file.after, "sha256")) != 0) {
            cJSON *item = json_put_object(json, list, NULL);
            json_put_text(json, item, "name", json_text(either(file), "name"));
            const char *status = file.after ? "changed" : "removed";
            json_put_text(json, item, "status", file.before ? status : "added");
            put_text(json, item, file, "sha256");
        }
    }
}

/* A segment's headline on each side. A side that lacks it has NaN, and NULL for a text's data. */
typedef struct {
    Span id, ref[2], hyp[2];
    double words[2], errors[2], char_errors[2];
    size_t order;
} ComparedSegment;

typedef struct {
    cJSON *object;
    const char *names[2], *headlines[2]; /* of the system and of its last stage */
    Dictionary ids;                      /* numbers the segments */
    ARRAY(ComparedSegment) segments;
} ComparedSystem;

typedef ARRAY(ComparedSystem) ComparedSystems;

/* Adds all but the segments that moved. */
static void put_system(JsonBuilder *json, cJSON *list, BothSides system,
                       ComparedSystems *compared) {
    BothSides stages = member(system, "stages");
    BothSides headline = {json_last(stages.before), json_last(stages.after)};
    cJSON *object = json_put_object(json, list, NULL);
    put_text(json, object, system, "name");
    put_fields(json, object, headline, FIELD_WORDS, TOTALS_RUN);
    put_fields(json, object, headline, FIELD_CHARS, TOTALS_RUN);
    cJSON *stage_list = json_put_array(json, object, "stages");
    for (BothSides stage = {0}; next_pair(stages, "name", &stage);) {
        cJSON *item = json_put_object(json, stage_list, NULL);
        json_put_text(json, item, "name", json_text(either(stage), "name"));
        put_fields(json, item, stage, FIELD_WORDS, TOTALS_RUN);
        put_fields(json, item, stage, FIELD_CHARS, TOTALS_RUN);
    }
    put_fields(json, object, system, FIELD_CAUSES, CAUSE_COUNT);
    put_fields(json, object, system, FIELD_CHAR_CAUSES, CAUSE_COUNT);
    cJSON *own = json_put_object(json, object, "own_script");
    put_number(json, own, member(system, "own_script"), "low");
    put_number(json, own, member(system, "own_script"), "high");
    put_number(json, own, member(system, "own_script"), "rate");
    put_unmapped(json, object, member(system, "unmapped"));
    ComparedSystem fresh = {
        object,
        {json_text(system.before, "name"), json_text(system.after, "name")},
        .headlines = {json_text(headline.before, "name"), json_text(headline.after, "name")}};
    json->failed |= !ARRAY_PUSH(*compared, fresh);
}

/* Systems pair by name, but a lone one on each side pairs whatever its name. */
static void put_systems(JsonBuilder *json, cJSON *result, BothSides systems,
                        ComparedSystems *compared) {
    cJSON *paired = json_put_array(json, result, "systems");
    cJSON *unpaired = json_put_array(json, result, "unpaired");
    if (cJSON_GetArraySize(systems.before) == 1 && cJSON_GetArraySize(systems.after) == 1) {
        put_system(json, paired, (BothSides){json_first(systems.before), json_first(systems.after)},
                   compared);
        return;
    }
    for (BothSides system = {0}; next_pair(systems, "name", &system);) {
        if (system.before && system.after) {
            put_system(json, paired, system, compared);
        } else {
            cJSON *item = json_put_object(json, unpaired, NULL);
            json_put_text(json, item, "name", json_text(either(system), "name"));
            json_put_text(json, item, "status", system.after ? "added" : "removed");
        }
    }
}

static void put_changes(JsonBuilder *json, cJSON *result, BothSides summaries,
                        ComparedSystems *compared) {
    BothSides profiles = member(summaries, "profile");
    BothSides references = member(summaries, "reference");
    put_text(json, result, summaries, "signature");
    put_text(json, json_put_object(json, result, "profile"), profiles, "id");
    put_tables(json, json_put_array(json, result, "tables"), member(profiles, "files"));
    cJSON *reference = json_put_object(json, result, "reference");
    put_text(json, reference, references, "sha256");
    put_number(json, reference, references, "segments");
    put_number(json, reference, references, "words");
    put_number(json, reference, references, "chars");
    put_unmapped(json, reference, member(references, "unmapped"));
    put_systems(json, result, member(summaries, "systems"), compared);
}

static double errors_in_row(const StoredRows *rows, size_t first) {
    return stored_number(rows, first + TOTAL_SUBSTITUTIONS) +
           stored_number(rows, first + TOTAL_DELETIONS) +
           stored_number(rows, first + TOTAL_INSERTIONS);
}

/* Takes the row if it is of the system's headline. False when memory runs out. */
static bool take_row(const StoredRows *rows, size_t side, ComparedSystem *system) {
    if (!span_is(stored_text(rows, FIELD_SYSTEM), system->names[side]) ||
        !span_is(stored_text(rows, FIELD_STAGE), system->headlines[side])) {
        return true;
    }
    ComparedSegment fresh = {stored_text(rows, FIELD_ID), .words = {NAN, NAN}, .errors = {NAN, NAN},
                             .char_errors = {NAN, NAN}, .order = system->segments.count};
    uint32_t number = dictionary_add(&system->ids, fresh.id);
    if (number == NOT_FOUND ||
        (number >= system->segments.count && !ARRAY_PUSH(system->segments, fresh))) {
        return false;
    }
    ComparedSegment *segment = &system->segments.items[number];
    segment->ref[side] = stored_text(rows, FIELD_REFERENCE);
    segment->hyp[side] = stored_text(rows, FIELD_HYPOTHESIS);
    segment->words[side] = stored_number(rows, FIELD_WORDS);
    segment->errors[side] = errors_in_row(rows, FIELD_WORDS);
    segment->char_errors[side] = errors_in_row(rows, FIELD_CHARS);
    return true;
}

static double distance(const ComparedSegment *segment) {
    return fabs(fmax(segment->errors[1], 0) - fmax(segment->errors[0], 0));
}

static int furthest_first(const void *first, const void *second) {
    const ComparedSegment *a = first;
    const ComparedSegment *b = second;
    if (distance(a) != distance(b)) {
        return distance(a) > distance(b) ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static void put_moved(JsonBuilder *json, ComparedSystem *system) {
    size_t better = 0;
    size_t worse = 0;
    cJSON *list = json_put_array(json, system->object, "moved");
    array_sort(system->segments.items, system->segments.count, sizeof(ComparedSegment),
               furthest_first);
    for (size_t i = 0; i < system->segments.count; i++) {
        const ComparedSegment *segment = &system->segments.items[i];
        better += segment->errors[1] < segment->errors[0];
        worse += segment->errors[1] > segment->errors[0];
        if (segment->words[0] != segment->words[1] || segment->errors[0] != segment->errors[1] ||
            segment->char_errors[0] != segment->char_errors[1]) {
            cJSON *item = json_put_object(json, list, NULL);
            json_put_span(json, item, "id", segment->id);
            put_figures(json, item, "words", segment->words);
            put_figures(json, item, "errors", segment->errors);
            put_figures(json, item, "char_errors", segment->char_errors);
            put_spans(json, item, "ref", segment->ref);
            put_spans(json, item, "hyp", segment->hyp);
        }
    }
    json_put_count(json, system->object, "better", better);
    json_put_count(json, system->object, "worse", worse);
}

static bool compare_stored(const StoredResults stored[2], JsonBuilder *json, cJSON *result,
                           Error *error) {
    StoredRows rows[2] = {{.name = NULL}};
    ComparedSystems systems = {0};
    put_changes(json, result, (BothSides){stored[0].summary, stored[1].summary}, &systems);
    bool ok = true;
    for (size_t side = 0; ok && side < 2; side++) {
        ok = stored_segments_open(&stored[side], &rows[side], error);
        while (ok && stored_rows_has_row(&rows[side]) &&
               (ok = stored_rows_next(&rows[side], error))) {
            for (size_t i = 0; ok && i < systems.count; i++) {
                ok = take_row(&rows[side], side, &systems.items[i]) || fail_memory(error);
            }
        }
    }
    for (size_t i = 0; i < systems.count; i++) {
        put_moved(json, &systems.items[i]);
        dictionary_free(&systems.items[i].ids);
        free(systems.items[i].segments.items);
    }
    free(systems.items);
    stored_rows_free(&rows[0]);
    stored_rows_free(&rows[1]);
    return ok && json_check(json, error);
}

bool compare_folders(const char *const folders[2], JsonBuilder *json, cJSON *result,
                     Document *document, Error *error) {
    StoredResults stored[2] = {{0}};
    const char *profile_hashes[2] = {0};
    bool ok = true;
    for (size_t side = 0; ok && side < 2; side++) {
        ok = stored_results_open(folders[side], &stored[side], error) &&
             stored_results_check(&stored[side], SUMMARY_FILE, error) &&
             stored_results_check(&stored[side], SEGMENTS_FILE, error) &&
             stored_results_check_summary(&stored[side], error);
        profile_hashes[side] = json_text(json_get(stored[side].summary, "profile"), "sha256");
    }
    ok = ok && compare_stored(stored, json, result, error);
    if (ok) {
        describe_changes(result, profile_hashes, document);
    }
    stored_results_free(&stored[0]);
    stored_results_free(&stored[1]);
    return ok;
}
