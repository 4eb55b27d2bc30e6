/* Checking a folder that cannot be scored again: the rows of segments.csv must sum to the figures
   of summary.json, and each rate must follow from its counts. */
#include "results/stored.h"

typedef struct {
    double segments;
    double fields[FIELD_COUNT]; /* NaN where there is no attribution, or no such column */
} Sums;

/* Sums are kept by "system, tab, stage", and by that with a tab and the speaker. */
typedef struct {
    Dictionary keys;
    ARRAY(Sums) sums;
    Buffer key; /* of what is being checked, which it also names in messages */
    Differences *differences;
} SumCheck;

static void sums_add(Sums *sums, const Sums *more) {
    sums->segments += more->segments;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        sums->fields[field] += more->fields[field];
    }
}

static double errors_of(const Sums *sums, size_t rate) {
    const double *counts = &sums->fields[totals_field(rate)];
    return counts[TOTAL_SUBSTITUTIONS] + counts[TOTAL_DELETIONS] + counts[TOTAL_INSERTIONS];
}

static bool adds_up(const Sums *sums, size_t rate) {
    const double *counts = &sums->fields[totals_field(rate)];
    double size = counts[TOTAL_SIZE];
    return size == counts[TOTAL_HITS] + counts[TOTAL_SUBSTITUTIONS] + counts[TOTAL_DELETIONS] &&
           same_number(counts[RATE_IN_RUN], size > 0 ? errors_of(sums, rate) / size : (double)NAN);
}

static Sums sums_of_row(const StoredRows *rows, Differences *differences) {
    Sums sums = {.segments = 1};
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        sums.fields[field] = SEGMENT_FIELDS[field].key ? stored_number(rows, field) : 0;
    }
    bool sound = true;
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        double attributed = 0;
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            attributed += sums.fields[causes_field(rate) + cause];
        }
        sound &=
            adds_up(&sums, rate) && (isnan(attributed) || attributed == errors_of(&sums, rate));
    }
    if (!sound) {
        note_difference(differences, "%s:%zu: the counts and rates of %.*s do not add up",
                        rows->name, rows->line, SPAN_ARGS(stored_text(rows, FIELD_ID)));
    }
    return sums;
}

static bool add_under_key(SumCheck *check, const Sums *row) {
    uint32_t number =
        check->key.failed ? NOT_FOUND : dictionary_add(&check->keys, buffer_span(&check->key));
    if (number == NOT_FOUND ||
        (number == check->sums.count && !ARRAY_PUSH(check->sums, (Sums){0}))) {
        return false;
    }
    sums_add(&check->sums.items[number], row);
    return true;
}

static bool read_segments(const StoredResults *stored, SumCheck *check, Error *error) {
    StoredRows rows = {0};
    bool ok = stored_segments_open(stored, &rows, error);
    while (ok && stored_rows_has_row(&rows) && (ok = stored_rows_next(&rows, error))) {
        Sums row = sums_of_row(&rows, check->differences);
        buffer_clear(&check->key);
        buffer_format(&check->key, "%.*s\t%.*s", SPAN_ARGS(stored_text(&rows, FIELD_SYSTEM)),
                      SPAN_ARGS(stored_text(&rows, FIELD_STAGE)));
        ok = add_under_key(check, &row);
        buffer_format(&check->key, "\t%.*s", SPAN_ARGS(stored_text(&rows, FIELD_SPEAKER)));
        ok = (ok && add_under_key(check, &row)) || fail_memory(error);
    }
    stored_rows_free(&rows);
    return ok;
}

static Sums sums_of_json(SumCheck *check, JsonScore score, double segments) {
    Sums sums = {.segments = segments};
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        sums.fields[field] = cJSON_GetNumberValue(field_value(score, field));
    }
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        double errors = json_number(field_object(score, totals_field(rate)), "errors");
        if (!adds_up(&sums, rate) || errors != errors_of(&sums, rate)) {
            note_difference(check->differences, SUMMARY_FILE ": the %s of %s do not add up",
                            UNIT_NAMES[rate], buffer_text(&check->key));
        }
    }
    return sums;
}

static void compare_figure(double stated, double summed, const char *column, const char *place,
                           Differences *differences) {
    if (!same_number(stated, summed)) {
        note_difference(differences, SUMMARY_FILE ": %s of %s is %.0f, but its parts sum to %.0f",
                        column, place, stated, summed);
    }
}

static void compare_sums(SumCheck *check, const Sums *stated, const Sums *summed) {
    const char *place = buffer_text(&check->key);
    compare_figure(stated->segments, summed->segments, "segments", place, check->differences);
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        const FieldInfo *info = &SEGMENT_FIELDS[field];
        if (info->key && info->type == VALUE_INTEGER) {
            compare_figure(stated->fields[field], summed->fields[field], info->name, place,
                           check->differences);
        }
    }
}

static void compare_with_rows(SumCheck *check, const Sums *stated) {
    uint32_t number = dictionary_find(&check->keys, buffer_span(&check->key));
    compare_sums(check, stated,
                 number < check->sums.count ? &check->sums.items[number] : &(Sums){0});
}

/* The key names the system and its last stage. */
static void check_groups(SumCheck *check, const cJSON *column, const Sums *whole) {
    size_t size = check->key.size;
    Sums total = {0};
    JSON_EACH(group, column) {
        buffer_format(&check->key, "\t%s", json_text(group, "name"));
        Sums stated =
            sums_of_json(check, (JsonScore){group, group}, json_number(group, "segments"));
        if (span_is_ignoring_ascii_case(span_of(column->string), COLUMN_SPEAKER)) {
            compare_with_rows(check, &stated);
        }
        sums_add(&total, &stated);
        check->key.size = size;
    }
    compare_sums(check, whole, &total);
}

static void check_system(SumCheck *check, const StoredResults *stored, const cJSON *system) {
    const cJSON *reference = json_get(stored->summary, "reference");
    bool size_varies = cJSON_IsTrue(json_get(reference, "size_varies"));
    Sums stated = {0};
    JSON_EACH(stage, json_get(system, "stages")) {
        buffer_clear(&check->key);
        buffer_format(&check->key, "%s\t%s", json_text(system, "name"), json_text(stage, "name"));
        stated =
            sums_of_json(check, stage_score(system, stage), json_number(reference, "segments"));
        if (!stage->next || !stored->last_stage) {
            compare_with_rows(check, &stated);
        }
        for (size_t rate = 0; !size_varies && rate < TALLY_RATES; rate++) {
            compare_figure(json_number(reference, UNIT_NAMES[rate]),
                           stated.fields[totals_field(rate)], UNIT_NAMES[rate], "the reference",
                           check->differences);
        }
    }
    JSON_EACH(column, json_get(system, "groups")) {
        check_groups(check, column, &stated);
    }
}

bool check_sums(const StoredResults *stored, Differences *differences, Error *error) {
    SumCheck check = {.differences = differences};
    bool ok = read_segments(stored, &check, error);
    JSON_EACH(system, ok ? json_get(stored->summary, "systems") : NULL) {
        check_system(&check, stored, system);
    }
    ok = ok && buffer_check(&check.key, error);
    dictionary_free(&check.keys);
    free(check.sums.items);
    buffer_free(&check.key);
    return ok;
}
