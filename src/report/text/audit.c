/* The tables and notes of an audit. */
#include "report/text/audit.h"

enum { DETAILED_CHARACTERS = 20 };

void add_evidence(const cJSON *suggestion, Buffer *out) {
    static const char *const GROUNDS[][2] = {{"decomposition", "it decomposes to "},
                                             {"name", "its name makes it a kind of "},
                                             {"confusable", "it looks like "},
                                             {"category", "by its Unicode category"}};
    for (size_t i = 0; i < COUNT_OF(GROUNDS); i++) {
        if (strcmp(json_text(suggestion, "evidence"), GROUNDS[i][0]) == 0) {
            buffer_format(out, "%s%s", GROUNDS[i][1], json_text(suggestion, "like"));
            return;
        }
    }
    buffer_format(
        out, "as in the reference %s of %s time%s", as_count(json_count(suggestion, "count")).text,
        as_count(json_count(suggestion, "of")).text, plural(json_count(suggestion, "of")));
}

static const char *mapping_of(const cJSON *suggestion) {
    const char *text = json_text(suggestion, "text");
    return !suggestion ? "" : !text[0] ? "(delete)" : strcmp(text, " ") == 0 ? "(separator)" : text;
}

static void describe_character(const cJSON *item, Document *document) {
    document_heading(document, "%s %s", json_text(item, "codepoint"), json_text(item, "name"));
    document_table(document, "Segment|Reference word|Context");
    JSON_EACH(context, json_get(item, "contexts")) {
        document_text_cell(document, json_text(context, "id"));
        document_text_cell(document, json_text(context, "reference"));
        document_text_cell(document, json_text(context, "text"));
    }
    JSON_EACH(suggestion, json_get(item, "suggestions")) {
        Buffer evidence = {0};
        add_evidence(suggestion, &evidence);
        document_verbatim(document, "Perhaps %s: %s", mapping_of(suggestion),
                          buffer_text(&evidence));
        document_take_scratch(document, &evidence);
    }
}

static void describe_owner(const cJSON *owner, const char *name, Document *document) {
    const cJSON *log = json_get(owner, "unmapped");
    uint64_t total = json_count(log, "total");
    Buffer scripts = {0};
    JSON_EACH(script, json_get(log, "scripts")) {
        buffer_format(&scripts, "%s%s %s", scripts.size ? ", " : ": ", json_text(script, "name"),
                      as_count(json_count(script, "count")).text);
    }
    document_heading(document, "%s: %s unmapped character%s%s", name,
                     total ? as_count(total).text : "no", plural(total), buffer_text(&scripts));
    document_take_scratch(document, &scripts);
    document_table(
        document,
        "Code point|Char|Name|Script|Stage|>Count|>Segments|>Word errors|Suggestion|Example");
    JSON_EACH(item, json_get(log, "chars")) {
        static const char *const TEXTS[] = {"codepoint", "char", "name", "script", "stage"};
        for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
            document_text_cell(document, json_text(item, TEXTS[i]));
        }
        document_count_cell(document, json_count(item, "count"));
        document_count_cell(document, json_count(item, "segments"));
        document_text_cell(document, cJSON_IsNumber(json_get(item, "errors"))
                                         ? as_count(json_count(item, "errors")).text
                                         : "");
        document_text_cell(document, mapping_of(json_first(json_get(item, "suggestions"))));
        document_text_cell(document, json_text(item, "example"));
    }
    const cJSON *item = json_first(json_get(log, "chars"));
    for (size_t i = 0; item && i < DETAILED_CHARACTERS; i++, item = item->next) {
        describe_character(item, document);
    }
    if (item) {
        document_paragraph(document, "--json gives the contexts and suggestions of the others.");
    }
}

void describe_audit(const cJSON *result, Document *document) {
    document_paragraph(document, "Profile: %s.", json_text(json_get(result, "profile"), "id"));
    if (cJSON_IsObject(json_get(result, "reference"))) {
        describe_owner(json_get(result, "reference"), "reference", document);
    }
    JSON_EACH(system, json_get(result, "systems")) {
        describe_owner(system, json_text(system, "name"), document);
    }
}
