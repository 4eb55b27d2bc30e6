/* A log of unmapped characters, with the findings on each. */
#include "report/json/audit.h"

#include "report/json/counts.h"
#include "report/json/summary.h"

static const char *const GROUNDS_NAMES[] = {[GROUNDS_REFERENCE] = "reference",
                                            [GROUNDS_DECOMPOSITION] = "decomposition",
                                            [GROUNDS_NAME] = "name",
                                            [GROUNDS_CONFUSABLE] = "confusable",
                                            [GROUNDS_CATEGORY] = "category"};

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
