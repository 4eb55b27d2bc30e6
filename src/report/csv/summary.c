/* The tables that restate a summary's JSON: systems, groups, unmapped characters and merges. One
   function gives both a table's header and its rows, so each column stands beside its value. */
#include "report/csv/csv.h"

typedef struct {
    Csv csv;
    bool in_header; /* the row is given no values, and shows the columns' names */
} SummaryTable;

static SummaryTable start_table(const Results *results, Stream *stream) {
    SummaryTable table = {{stream, results->exact_csv, false}, true};
    csv_mark(&table.csv);
    return table;
}

static void end_row(SummaryTable *table) {
    csv_end_line(&table->csv);
    table->in_header = false;
}

/* A value that is null or absent gives an empty cell. */
static void add_cell(SummaryTable *table, const char *column, const cJSON *value) {
    if (table->in_header || cJSON_IsString(value)) {
        csv_text(&table->csv, span_of(table->in_header ? column : value->valuestring));
    } else {
        csv_number(&table->csv, cJSON_GetNumberValue(value));
    }
}

/* The column has the key's name. */
static void add_member(SummaryTable *table, const cJSON *object, const char *key) {
    add_cell(table, key, json_get(object, key));
}

static void add_interval(SummaryTable *table, const char *low, const char *high,
                         const cJSON *owner) {
    add_cell(table, low, json_first(json_get(owner, "ci95")));
    add_cell(table, high, json_last(json_get(owner, "ci95")));
}

static void add_fields(SummaryTable *table, JsonScore score, size_t first, size_t count) {
    for (size_t field = first; field < first + count; field++) {
        add_cell(table, SEGMENT_FIELDS[field].name, field_value(score, field));
    }
}

/* All but the causes of character errors, which are newer and so come later in a row. */
static void add_score(SummaryTable *table, JsonScore score) {
    add_fields(table, score, FIELD_WORDS, TOTALS_RUN);
    add_fields(table, score, FIELD_CHARS, TOTALS_RUN);
    add_interval(table, "wer_low", "wer_high", field_object(score, FIELD_WORDS));
    add_interval(table, "cer_low", "cer_high", field_object(score, FIELD_CHARS));
    add_fields(table, score, FIELD_CAUSES, CAUSE_COUNT);
}

static void add_stage_row(SummaryTable *table, const cJSON *summary, const cJSON *system,
                          const cJSON *stage) {
    JsonScore score = stage_score(system, stage);
    const cJSON *at_headline = score.causes; /* the system, or NULL at an earlier stage */
    const cJSON *own = json_get(at_headline, "own_script");
    add_cell(table, "system", json_get(system, "name"));
    add_cell(table, "stage", json_get(stage, "name"));
    add_member(table, json_get(summary, "reference"), "segments");
    add_score(table, score);
    add_cell(table, "wer_change", json_get(json_get(stage, "change"), "wer"));
    add_cell(table, "cer_change", json_get(json_get(stage, "change"), "cer"));
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        add_member(table, stage, MEASURE_NAMES[measure]);
    }
    add_cell(table, "missing", json_get(system, "missing_segments"));
    add_cell(table, "extra", json_get(system, "extra_segments"));
    add_cell(table, "unmapped_chars", json_get(json_get(at_headline, "unmapped"), "total"));
    add_member(table, summary, "signature");
    add_fields(table, score, FIELD_CHAR_CAUSES, CAUSE_COUNT);
    add_cell(table, "own_script_low", json_get(own, "low"));
    add_cell(table, "own_script_high", json_get(own, "high"));
    add_cell(table, "own_script_rate", json_get(own, "rate"));
    add_interval(table, "own_script_rate_low", "own_script_rate_high", own);
    add_cell(table, "own_script_segments", json_get(own, "segments"));
    end_row(table);
}

bool write_systems_csv(Results *results, Stream *stream, Error *error) {
    SummaryTable table = start_table(results, stream);
    add_stage_row(&table, NULL, NULL, NULL);
    JSON_EACH(system, json_get(results->json, "systems")) {
        JSON_EACH(stage, json_get(system, "stages")) {
            add_stage_row(&table, results->json, system, stage);
        }
    }
    return stream_step(stream, error);
}

static void add_group_row(SummaryTable *table, const cJSON *system, const char *column,
                          const cJSON *group) {
    add_cell(table, "system", json_get(system, "name"));
    add_cell(table, "stage", json_get(json_last(json_get(system, "stages")), "name"));
    csv_text(&table->csv, span_of(column));
    add_cell(table, "group", json_get(group, "name"));
    add_member(table, group, "segments");
    add_score(table, (JsonScore){group, group});
    add_fields(table, (JsonScore){group, group}, FIELD_CHAR_CAUSES, CAUSE_COUNT);
    end_row(table);
}

bool write_groups_csv(Results *results, Stream *stream, Error *error) {
    SummaryTable table = start_table(results, stream);
    add_group_row(&table, NULL, "column", NULL);
    JSON_EACH(system, json_get(results->json, "systems")) {
        JSON_EACH(column, json_get(system, "groups")) {
            JSON_EACH(group, column) {
                add_group_row(&table, system, column->string, group);
            }
        }
    }
    return stream_step(stream, error);
}

/* `system` is NULL for the reference. */
static void add_unmapped_row(SummaryTable *table, const cJSON *system, const cJSON *character,
                             bool with_text) {
    static const char *const KEYS[] = {"side",   "stage", "codepoint", "char",  "name",
                                       "script", "count", "segments",  "splits"};
    add_cell(table, "system", json_get(system, "name"));
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        add_member(table, character, KEYS[i]);
    }
    if (with_text) {
        add_member(table, character, "example");
        add_member(table, character, "example_id");
    }
    end_row(table);
}

bool write_unmapped_csv(Results *results, Stream *stream, Error *error) {
    const cJSON *reference = json_get(results->json, "reference");
    SummaryTable table = start_table(results, stream);
    add_unmapped_row(&table, NULL, NULL, results->with_text);
    JSON_EACH(character, json_get(json_get(reference, "unmapped"), "chars")) {
        add_unmapped_row(&table, NULL, character, results->with_text);
    }
    JSON_EACH(system, json_get(results->json, "systems")) {
        JSON_EACH(character, json_get(json_get(system, "unmapped"), "chars")) {
            add_unmapped_row(&table, system, character, results->with_text);
        }
    }
    return stream_step(stream, error);
}

static void add_merge_row(SummaryTable *table, const cJSON *merge, const cJSON *word) {
    add_member(table, merge, "folded");
    add_cell(table, "word", json_get(word, "text"));
    add_member(table, word, "count");
    end_row(table);
}

bool write_merges_csv(Results *results, Stream *stream, Error *error) {
    SummaryTable table = start_table(results, stream);
    add_merge_row(&table, NULL, NULL);
    JSON_EACH(merge, json_get(json_get(json_get(results->json, "reference"), "merges"), "list")) {
        JSON_EACH(word, json_get(merge, "words")) {
            add_merge_row(&table, merge, word);
        }
    }
    return stream_step(stream, error);
}
