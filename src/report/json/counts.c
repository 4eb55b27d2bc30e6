/* COUNTS and CAUSES. */
#include "report/json/counts.h"

cJSON *put_object_if(JsonBuilder *json, cJSON *parent, const char *key, bool present) {
    cJSON *value = json_put(json, parent, key, present ? cJSON_CreateObject() : cJSON_CreateNull());
    return present ? value : NULL;
}

cJSON *put_array_if(JsonBuilder *json, cJSON *parent, const char *key, bool present) {
    cJSON *value = json_put(json, parent, key, present ? cJSON_CreateArray() : cJSON_CreateNull());
    return present ? value : NULL;
}

void put_count_if(JsonBuilder *json, cJSON *parent, const char *key, bool present, uint64_t count) {
    json_put_number(json, parent, key, present ? (double)count : (double)NAN);
}

void put_interval(JsonBuilder *json, cJSON *parent, const char *key, Interval interval) {
    cJSON *ends = put_array_if(json, parent, key, !isnan(interval.low));
    if (ends) {
        json_put_number(json, ends, NULL, interval.low);
        json_put_number(json, ends, NULL, interval.high);
    }
}

void put_totals(JsonBuilder *json, cJSON *parent, const char *key, Totals totals,
                Interval interval) {
    cJSON *object = json_put_object(json, parent, key);
    for (TotalFigure figure = 0; figure < TOTAL_FIGURES; figure++) {
        json_put_number(json, object, TOTAL_NAMES[figure], totals_figure(totals, figure));
    }
    put_interval(json, object, "ci95", interval);
}

void put_rates(JsonBuilder *json, cJSON *parent, const Score *score) {
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        put_totals(json, parent, UNIT_NAMES[rate], tally_totals(&score->tally, rate),
                   score->intervals[rate]);
    }
}

void put_causes(JsonBuilder *json, cJSON *parent, const Score *score) {
    cJSON *object = put_object_if(json, parent, "attribution", score->attributed);
    for (size_t cause = 0; object && cause < CAUSE_COUNT; cause++) {
        json_put_count(json, object, CAUSE_NAMES[cause], score->tally.causes[cause]);
    }
    object = put_object_if(json, parent, "attribution_chars", score->tally.has_char_causes);
    for (size_t cause = 0; object && cause < CAUSE_COUNT; cause++) {
        json_put_count(json, object, CAUSE_NAMES[cause], score->tally.char_causes[cause]);
    }
}

cJSON *put_score(JsonBuilder *json, cJSON *parent, const Score *score) {
    json_put_text(json, parent, "name", score->name);
    json_put_count(json, parent, "segments", score->tally.segments);
    put_rates(json, parent, score);
    return parent;
}
