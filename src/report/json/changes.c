/* A figure is {"before", "after", "change"}, and a text {"before", "after"}. */
#include "report/json/changes.h"

static void put_shift(JsonBuilder *json, cJSON *parent, const char *key, Shift shift) {
    cJSON *object = json_put_object(json, parent, key);
    json_put_number(json, object, "before", shift.before);
    json_put_number(json, object, "after", shift.after);
    json_put_number(json, object, "change", shift.after - shift.before);
}

static void put_spans(JsonBuilder *json, cJSON *parent, const char *key, const Span spans[2]) {
    static const char *const SIDES[] = {"before", "after"};
    cJSON *object = json_put_object(json, parent, key);
    for (size_t i = 0; i < 2; i++) {
        if (spans[i].data) {
            json_put_span(json, object, SIDES[i], spans[i]);
        } else {
            json_put_null(json, object, SIDES[i]);
        }
    }
}

static void put_texts(JsonBuilder *json, cJSON *parent, const char *key, const char *before,
                      const char *after) {
    put_spans(json, parent, key, (Span[]){span_of(before), span_of(after)});
}

static void put_unmapped(JsonBuilder *json, cJSON *parent, const UnmappedChange *change) {
    cJSON *object = json_put_object(json, parent, "unmapped");
    put_shift(json, object, "total", change->total);
    cJSON *list = json_put_array(json, object, "chars");
    for (size_t i = 0; i < change->characters.count; i++) {
        const CharacterChange *character = &change->characters.items[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "codepoint", codepoint_label(character->codepoint).text);
        json_put_text(json, item, "name", character_name(character->codepoint).text);
        put_shift(json, item, "count", character->count);
    }
}

static void put_counts(JsonBuilder *json, cJSON *parent, const StageChange *stage) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        cJSON *object = json_put_object(json, parent, UNIT_NAMES[rate]);
        for (TotalFigure figure = 0; figure < TOTAL_FIGURES; figure++) {
            put_shift(json, object, TOTAL_NAMES[figure], shift_of_totals(stage, rate, figure));
        }
    }
}

static void put_move(JsonBuilder *json, cJSON *item, const MovedSegment *move) {
    json_put_span(json, item, "id", move->id);
    put_shift(json, item, "words", move->words);
    put_shift(json, item, "errors", move->errors);
    put_shift(json, item, "char_errors", move->char_errors);
    put_spans(json, item, "ref", move->ref);
    put_spans(json, item, "hyp", move->hyp);
}

static void put_system(JsonBuilder *json, cJSON *object, const SystemChange *system) {
    put_texts(json, object, "name", system->sides[0]->name, system->sides[1]->name);
    put_counts(json, object, &system->headline);
    cJSON *list = json_put_array(json, object, "stages");
    for (size_t i = 0; i < system->stages.count; i++) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", system->stages.items[i].name);
        put_counts(json, item, &system->stages.items[i]);
    }
    cJSON *causes = json_put_object(json, object, "attribution");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        put_shift(json, causes, CAUSE_NAMES[cause], shift_of_cause(&system->headline, cause));
    }
    cJSON *own = json_put_object(json, object, "own_script");
    for (size_t figure = 0; figure < OWN_SCRIPT_FIGURES; figure++) {
        put_shift(json, own, OWN_SCRIPT_NAMES[figure], shift_of_own_script(system, figure));
    }
    put_unmapped(json, object, &system->unmapped);
    list = json_put_array(json, object, "moved");
    for (size_t i = 0; i < system->moved.count; i++) {
        put_move(json, json_put_object(json, list, NULL), &system->moved.items[i]);
    }
    json_put_count(json, object, "better", system->better);
    json_put_count(json, object, "worse", system->worse);
}

void put_changes(JsonBuilder *json, cJSON *result, const Changes *changes) {
    const Summary *before = changes->sides[0];
    const Summary *after = changes->sides[1];
    put_texts(json, result, "signature", before->signature, after->signature);
    put_texts(json, json_put_object(json, result, "profile"), "id", before->profile.id,
              after->profile.id);
    cJSON *list = json_put_array(json, result, "tables");
    for (size_t i = 0; i < changes->files.count; i++) {
        const FileChange *file = &changes->files.items[i];
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", file->name);
        json_put_text(json, item, "status", file_change_status(file));
        put_texts(json, item, "sha256", file->hashes[0], file->hashes[1]);
    }
    cJSON *reference = json_put_object(json, result, "reference");
    put_texts(json, reference, "sha256", before->reference.hash.hex, after->reference.hash.hex);
    put_shift(json, reference, "segments", changes->segments);
    put_shift(json, reference, "words", changes->words);
    put_shift(json, reference, "chars", changes->chars);
    put_unmapped(json, reference, &changes->unmapped);
    list = json_put_array(json, result, "systems");
    for (size_t i = 0; i < changes->systems.count; i++) {
        put_system(json, json_put_object(json, list, NULL), &changes->systems.items[i]);
    }
    list = json_put_array(json, result, "unpaired");
    for (size_t i = 0; i < changes->unpaired.count; i++) {
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "name", changes->unpaired.items[i].name);
        json_put_text(json, item, "status", changes->unpaired.items[i].added ? "added" : "removed");
    }
}
