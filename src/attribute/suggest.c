/* From an audit's evidence to suggested mappings, best first. */
#include "attribute/audit.h"
#include "text/lookalike.h"
#include "text/utf8.h"

#include <math.h>

enum { MAX_VOTES = 3, MAX_LOOKALIKES = 2000 };

typedef struct {
    const Audit *audit;
    Converter *converter;
    Label *skeletons; /* of the first of the audit's characters */
    size_t skeleton_count;
    JsonBuilder *json;
    cJSON *list; /* the suggestions for one character */
    Error *error;
} Suggester;

/* Adds a suggestion unless the list has the same mapping. `text` is "" to delete the character and
   " " to make it a separator. NULL when it adds none. */
static cJSON *suggest(const Suggester *suggester, Span text, const char *evidence,
                      const char *like) {
    JSON_EACH(item, suggester->list) {
        if (span_is(text, json_text(item, "text"))) {
            return NULL;
        }
    }
    cJSON *item = json_put_object(suggester->json, suggester->list, NULL);
    json_put_span(suggester->json, item, "text", text);
    json_put_text(suggester->json, item, "evidence", evidence);
    json_put_text(suggester->json, item, "like", like);
    json_put_null(suggester->json, item, "count");
    json_put_null(suggester->json, item, "of");
    return item;
}

static int most_votes_first(const void *first, const void *second) {
    const Vote *a = first;
    const Vote *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->letter > b->letter ? -1 : 1;
}

static void suggest_votes(const Suggester *suggester, const Finding *finding) {
    uint64_t total = 0;
    array_sort(finding->votes.items, finding->votes.count, sizeof(Vote), most_votes_first);
    for (size_t i = 0; i < finding->votes.count; i++) {
        total += finding->votes.items[i].count;
    }
    for (size_t i = 0; i < size_min(finding->votes.count, MAX_VOTES); i++) {
        const Vote *vote = &finding->votes.items[i];
        /* A letter that aligns with a space marks a difference in spacing, which is no mapping. */
        if (vote->letter == ' ' && is_letter(finding->codepoint)) {
            continue;
        }
        cJSON *item =
            suggest(suggester, span_of(character_text(vote->letter).text), "reference", NULL);
        if (item) {
            json_put_count(suggester->json, item, "count", vote->count);
            json_put_count(suggester->json, item, "of", total);
        }
    }
}

/* Suggests what the profile makes of `like`, if it maps all of it. */
static bool suggest_like(const Suggester *suggester, const char *like, const char *evidence) {
    ConvertedReference reference = {0};
    ConvertedHypothesis hypothesis = {0};
    const Audit *audit = suggester->audit;
    if (!(audit->is_reference ? convert_reference(suggester->converter, span_of(like), false,
                                                  &reference, suggester->error)
                              : convert_hypothesis(suggester->converter, span_of(like), false,
                                                   &hypothesis, suggester->error))) {
        return false;
    }
    Span text = audit->is_reference
                    ? reference.folded
                    : hypothesis.stages[profile_info(audit->profile)->stage_count - 1];
    if (text.size && !reference.lost.count && !hypothesis.lost.count) {
        suggest(suggester, text, evidence, like);
    }
    return true;
}

static bool suggest_from_unicode(const Suggester *suggester, uint32_t codepoint) {
    Label skeleton = confusable_skeleton(codepoint);
    bool ok = suggest_like(suggester, without_marks(codepoint).text, "decomposition") &&
              suggest_like(suggester, base_by_name(codepoint).text, "name");
    if (is_mark_or_format(codepoint) || is_punctuation_or_symbol(codepoint)) {
        suggest(suggester, span_of(is_mark_or_format(codepoint) ? "" : " "), "category", NULL);
    }
    for (size_t i = 0; ok && skeleton.text[0] && i < suggester->skeleton_count; i++) {
        if (strcmp(suggester->skeletons[i].text, skeleton.text) == 0) {
            ok = suggest_like(suggester, suggester->audit->characters.keys.items[i].data,
                              "confusable");
        }
    }
    return ok && suggest_like(suggester, skeleton.text, "confusable");
}

static bool put_finding(Suggester *suggester, cJSON *item) {
    const Audit *audit = suggester->audit;
    JsonBuilder *json = suggester->json;
    uint32_t codepoint = utf8_next(span_of(json_text(item, "char")), &(size_t){0});
    uint32_t number = dictionary_find(&audit->index, (Span){(char *)&codepoint, sizeof codepoint});
    const Finding *finding =
        number < audit->findings.count ? &audit->findings.items[number] : &(Finding){0};
    json_put_number(json, item, "errors", audit->costed ? (double)finding->errors : (double)NAN);
    cJSON *contexts = json_put_array(json, item, "contexts");
    for (size_t i = 0; i < finding->context_count; i++) {
        cJSON *context = json_put_object(json, contexts, NULL);
        json_put_span(json, context, "id", finding->contexts[i].id);
        json_put_span(json, context, "text", finding->contexts[i].text);
        json_put_span(json, context, "reference", finding->contexts[i].reference);
    }
    suggester->list = json_put_array(json, item, "suggestions");
    suggest_votes(suggester, finding);
    return suggest_from_unicode(suggester, codepoint);
}

static int costliest_first(const void *first, const void *second) {
    const cJSON *a = *(cJSON *const *)first;
    const cJSON *b = *(cJSON *const *)second;
    static const char *const KEYS[] = {"errors", "count"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (json_count(a, KEYS[i]) != json_count(b, KEYS[i])) {
            return json_count(a, KEYS[i]) > json_count(b, KEYS[i]) ? -1 : 1;
        }
    }
    return strcmp(json_text(a, "char"), json_text(b, "char"));
}

/* Moves each item to the end in turn, because some builds of cJSON 1.7.15 cannot insert into the
   middle of an array. */
static void put_costliest_first(JsonBuilder *json, cJSON *list) {
    ARRAY(cJSON *) items = {0};
    JSON_EACH(item, list) {
        json->failed |= !ARRAY_PUSH(items, item);
    }
    array_sort(items.items, items.count, sizeof *items.items, costliest_first);
    for (size_t i = 0; i < items.count; i++) {
        json_put(json, list, NULL, cJSON_DetachItemViaPointer(list, items.items[i]));
    }
    free(items.items);
}

bool audit_to_json(const Audit *audit, JsonBuilder *json, cJSON *owner, Error *error) {
    size_t count = size_min(audit->characters.keys.count, MAX_LOOKALIKES);
    Suggester suggester = {audit,
                           converter_new(audit->profile, error),
                           array_new(count, sizeof(Label)),
                           count,
                           json,
                           NULL,
                           error};
    bool ok = suggester.converter && (suggester.skeletons || fail_memory(error)) &&
              json_check(json, error);
    for (size_t i = 0; ok && i < count; i++) {
        suggester.skeletons[i] =
            confusable_skeleton(utf8_next(audit->characters.keys.items[i], &(size_t){0}));
    }
    cJSON *list = json_get(json_get(owner, "unmapped"), "chars");
    JSON_EACH(item, list) {
        ok = ok && put_finding(&suggester, item);
    }
    put_costliest_first(json, list);
    converter_free(suggester.converter);
    free(suggester.skeletons);
    return ok;
}
