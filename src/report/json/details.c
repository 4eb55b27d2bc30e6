/* What `align` and `audit` show as JSON: single segments, and single unmapped characters. */
#include "report/json/put.h"

static const char *const GROUNDS_NAMES[] = {[GROUNDS_REFERENCE] = "reference",
                                            [GROUNDS_DECOMPOSITION] = "decomposition",
                                            [GROUNDS_NAME] = "name",
                                            [GROUNDS_CONFUSABLE] = "confusable",
                                            [GROUNDS_CATEGORY] = "category"};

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

static void put_finding(JsonBuilder *json, cJSON *list, const Audit *audit,
                        const Finding *finding) {
    cJSON *item = unmapped_entry_to_json(&finding->entry, audit_stage_names(audit), json, list);
    put_count_if(json, item, "errors", audit->costed, finding->errors);
    cJSON *contexts = json_put_array(json, item, "contexts");
    for (size_t i = 0; i < finding->context_count; i++) {
        cJSON *context = json_put_object(json, contexts, NULL);
        json_put_span(json, context, "id", finding->contexts[i].id);
        json_put_span(json, context, "text", finding->contexts[i].text);
        json_put_span(json, context, "reference", finding->contexts[i].reference);
    }
    cJSON *suggestions = json_put_array(json, item, "suggestions");
    for (size_t i = 0; i < finding->suggestions.count; i++) {
        const Suggestion *suggestion = &finding->suggestions.items[i];
        bool voted = suggestion->grounds == GROUNDS_REFERENCE;
        cJSON *object = json_put_object(json, suggestions, NULL);
        json_put_text(json, object, "text", suggestion->text);
        json_put_text(json, object, "evidence", GROUNDS_NAMES[suggestion->grounds]);
        json_put_text(json, object, "like", suggestion->like);
        put_count_if(json, object, "count", voted, suggestion->count);
        put_count_if(json, object, "of", voted, suggestion->of);
    }
}

static void put_audit(JsonBuilder *json, cJSON *owner, const Audit *audit) {
    cJSON *log = unmapped_to_json(audit->log, audit_stage_names(audit), json, owner);
    cJSON *list = json_put_array(json, log, "chars");
    for (size_t i = 0; i < audit->findings.count; i++) {
        put_finding(json, list, audit, &audit->findings.items[i]);
    }
}

void put_audits(JsonBuilder *json, cJSON *result, const Summary *summary, const Audits *audits) {
    put_profile(json, result, &summary->profile);
    if (audits->reference.profile) {
        put_audit(json, put_reference(json, result, &summary->reference), &audits->reference);
    } else {
        json_put_null(json, result, "reference");
    }
    cJSON *systems = json_put_array(json, result, "systems");
    for (size_t i = 0; i < audits->systems.count; i++) {
        cJSON *object = json_put_object(json, systems, NULL);
        json_put_text(json, object, "name", audits->systems.items[i].name);
        put_audit(json, object, &audits->systems.items[i]);
    }
}
