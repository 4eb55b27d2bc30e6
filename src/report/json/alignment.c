/* The texts, counts and word alignment of a segment. */
#include "report/json/alignment.h"

#include "report/json/counts.h"

static void put_pair(JsonBuilder *json, cJSON *list, AlignedPair pair, Cause cause) {
    cJSON *column = json_put_object(json, list, NULL);
    json_put_text(json, column, "edit", EDIT_NAMES[pair.edit]);
    json_put_span(json, column, "ref", pair.reference);
    json_put_span(json, column, "hyp", pair.hypothesis);
    json_put_text(json, column, "cause", cause == CAUSE_NONE ? NULL : CAUSE_NAMES[cause]);
}

static void put_alignments(JsonBuilder *json, cJSON *parent, const SegmentResult *result) {
    cJSON *list = json_put_array(json, parent, "alignment");
    for (size_t i = 0; i < result->words.count; i++) {
        put_pair(json, list, result->words.items[i], (Cause)result->causes.items[i]);
    }
    list = json_put_array(json, parent, "explanation");
    for (size_t i = 0; i < result->explanation.count; i++) {
        put_pair(json, list, result->explanation.items[i].pair, result->explanation.items[i].cause);
    }
}

static void put_texts(JsonBuilder *json, cJSON *parent, const ProfileInfo *profile,
                      const SegmentResult *result) {
    json_put_span(json, parent, "source", result->pair.source);
    json_put_span(json, parent, "ref", result->pair.folded);
    cJSON *stages = json_put_array(json, parent, "stages");
    for (size_t i = 0; i < profile->stage_count; i++) {
        cJSON *stage = json_put_object(json, stages, NULL);
        json_put_text(json, stage, "name", profile->stage_names[i]);
        json_put_span(json, stage, "text", result->converted.stages[i]);
    }
    cJSON *unmapped = json_put_array(json, parent, "unmapped");
    for (size_t i = 0; i < result->converted.lost.count; i++) {
        json_put_text(json, unmapped, NULL,
                      codepoint_label(result->converted.lost.items[i].codepoint).text);
    }
}

void put_segment(JsonBuilder *json, cJSON *list, const Scoring *scoring, const System *system,
                 size_t segment, const SegmentResult *result) {
    const Reference *reference = &scoring->reference;
    const Column *speakers = corpus_column(&reference->corpus, span_of(COLUMN_SPEAKER));
    Score score = score_of(system->name, (Tally){0}, result->attributed);
    tally_add_headline(&score.tally, scoring, system, segment);
    cJSON *item = json_put_object(json, list, NULL);
    json_put_span(json, item, "id", reference_id(reference, segment));
    json_put_text(json, item, "system", system->name);
    json_put_text(json, item, "status", result->pair.hypothesis.data ? "scored" : "missing");
    if (speakers) {
        json_put_span(json, item, "speaker", reference_value(reference, speakers, segment));
    } else {
        json_put_null(json, item, "speaker");
    }
    json_put_number(json, item, "duration", reference_duration(reference, segment));
    put_texts(json, item, scoring_profile(scoring), result);
    put_rates(json, item, &score);
    put_causes(json, item, &score);
    put_alignments(json, item, result);
}
