/* The CSV tables that restate a summary. */
#include "report/result_tables.h"

#define INTERVAL_COLUMNS "wer_low,wer_high,cer_low,cer_high"

static void add_text(Csv *csv, const cJSON *object, const char *key) {
    csv_text(csv, span_of(json_text(object, key)));
}

/* `keys` has commas between. */
static void add_numbers(Csv *csv, const cJSON *object, const char *keys) {
    Span rest = span_of(keys);
    for (Span key; span_next(&rest, ',', &key);) {
        const cJSON *item = json_first(object);
        while (item && !span_is(key, item->string)) {
            item = item->next;
        }
        csv_number(csv, cJSON_GetNumberValue(item));
    }
}

static void add_counts(Csv *csv, const cJSON *holder, const cJSON *attribution) {
    const cJSON *units[] = {json_get(holder, "words"), json_get(holder, "chars")};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        add_numbers(csv, units[i], "n,hits,sub,del,ins,rate");
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        csv_number(csv, cJSON_GetNumberValue(json_first(json_get(units[i], "ci95"))));
        csv_number(csv, cJSON_GetNumberValue(json_last(json_get(units[i], "ci95"))));
    }
    add_numbers(csv, attribution, "unmapped,reading,spacing,recognition");
}

bool write_systems_table(const cJSON *summary, Csv *csv, Error *error) {
    csv_start(csv, "system,stage,segments," COUNT_COLUMNS "," INTERVAL_COLUMNS "," CAUSE_COLUMNS
                   ",wer_change,cer_change,mer,wil,wip,segment_error_rate,exact_match_rate,"
                   "length_ratio,missing,extra,unmapped_chars,signature");
    JSON_EACH(system, json_get(summary, "systems")) {
        JSON_EACH(stage, json_get(system, "stages")) {
            add_text(csv, system, "name");
            add_text(csv, stage, "name");
            add_numbers(csv, json_get(summary, "reference"), "segments");
            add_counts(csv, stage, stage->next ? NULL : json_get(system, "attribution"));
            add_numbers(csv, json_get(stage, "change"), "wer,cer");
            add_numbers(csv, stage, "mer,wil,wip,segment_error_rate,exact_match_rate,length_ratio");
            add_numbers(csv, system, "missing_segments,extra_segments");
            add_numbers(csv, stage->next ? NULL : json_get(system, "unmapped"), "total");
            add_text(csv, summary, "signature");
            if (!csv_end_row(csv, error)) {
                return false;
            }
        }
    }
    return true;
}

bool write_groups_table(const cJSON *summary, Csv *csv, Error *error) {
    csv_start(csv, "system,stage,column,group,segments," COUNT_COLUMNS "," INTERVAL_COLUMNS
                   "," CAUSE_COLUMNS);
    JSON_EACH(system, json_get(summary, "systems")) {
        JSON_EACH(column, json_get(system, "groups")) {
            JSON_EACH(group, column) {
                add_text(csv, system, "name");
                add_text(csv, json_last(json_get(system, "stages")), "name");
                csv_text(csv, span_of(column->string));
                add_text(csv, group, "name");
                add_numbers(csv, group, "segments");
                add_counts(csv, group, json_get(group, "attribution"));
                if (!csv_end_row(csv, error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool write_log(const cJSON *owner, const char *system, bool with_text, Csv *csv,
                      Error *error) {
    static const char *const NAMES[] = {"side", "stage", "codepoint", "char", "name", "script"};
    JSON_EACH(item, json_get(json_get(owner, "unmapped"), "chars")) {
        csv_text(csv, span_of(system));
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            add_text(csv, item, NAMES[i]);
        }
        add_numbers(csv, item, "count,segments,splits");
        if (with_text) {
            add_text(csv, item, "example");
            add_text(csv, item, "example_id");
        }
        if (!csv_end_row(csv, error)) {
            return false;
        }
    }
    return true;
}

bool write_unmapped_table(const cJSON *summary, bool with_text, Csv *csv, Error *error) {
#define LOG_COLUMNS "system,side,stage,codepoint,char,name,script,count,segments,splits"
    csv_start(csv, with_text ? LOG_COLUMNS ",example,example_id" : LOG_COLUMNS);
    bool ok = write_log(json_get(summary, "reference"), "", with_text, csv, error);
    JSON_EACH(system, json_get(summary, "systems")) {
        ok = ok && write_log(system, json_text(system, "name"), with_text, csv, error);
    }
    return ok;
}

bool write_merges_table(const cJSON *summary, Csv *csv, Error *error) {
    csv_start(csv, "folded,word,count");
    JSON_EACH(group, json_get(json_get(json_get(summary, "reference"), "merges"), "list")) {
        JSON_EACH(word, json_get(group, "words")) {
            add_text(csv, group, "folded");
            add_text(csv, word, "text");
            add_numbers(csv, word, "count");
            if (!csv_end_row(csv, error)) {
                return false;
            }
        }
    }
    return true;
}
