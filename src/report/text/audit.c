/* The tables and notes of an audit. */
#include "report/text/audit.h"

enum { DETAILED_CHARACTERS = 20 };

void add_grounds(const Suggestion *suggestion, Buffer *out) {
    static const char *const PHRASES[] = {[GROUNDS_DECOMPOSITION] = "it decomposes to ",
                                          [GROUNDS_NAME] = "its name makes it a kind of ",
                                          [GROUNDS_CONFUSABLE] = "it looks like ",
                                          [GROUNDS_CATEGORY] = "by its Unicode category"};
    if (suggestion->grounds == GROUNDS_REFERENCE) {
        buffer_format(out, "as in the reference %s of %s time%s", as_count(suggestion->count).text,
                      as_count(suggestion->of).text, plural(suggestion->of));
    } else {
        buffer_add_text(out, PHRASES[suggestion->grounds]);
        buffer_add_text(out, suggestion->like);
    }
}

static const char *mapping_of(const Suggestion *suggestion) {
    const char *text = suggestion->text;
    return !text[0] ? "(delete)" : strcmp(text, " ") == 0 ? "(separator)" : text;
}

static void describe_finding(const Finding *finding, Document *document) {
    document_heading(document, "%s %s", codepoint_label(finding->codepoint).text,
                     character_name(finding->codepoint).text);
    document_table(document, "Segment|Reference word|Context");
    for (size_t i = 0; i < finding->context_count; i++) {
        document_cell(document, "%.*s", SPAN_ARGS(finding->contexts[i].id));
        document_cell(document, "%.*s", SPAN_ARGS(finding->contexts[i].reference));
        document_cell(document, "%.*s", SPAN_ARGS(finding->contexts[i].text));
    }
    for (size_t i = 0; i < finding->suggestions.count; i++) {
        Buffer grounds = {0};
        add_grounds(&finding->suggestions.items[i], &grounds);
        document_verbatim(document, "Perhaps %s: %s", mapping_of(&finding->suggestions.items[i]),
                          buffer_text(&grounds));
        document_take_scratch(document, &grounds);
    }
}

static void add_finding_row(const Audit *audit, const Finding *finding, Document *document) {
    document_text_cell(document, codepoint_label(finding->codepoint).text);
    document_text_cell(document, character_text(finding->codepoint).text);
    document_text_cell(document, character_name(finding->codepoint).text);
    document_text_cell(document, character_script(finding->codepoint));
    document_text_cell(document, unmapped_stage(&finding->entry, audit_stage_names(audit)));
    document_count_cell(document, finding->entry.count);
    document_count_cell(document, finding->entry.segments);
    document_text_cell(document, audit->costed ? as_count(finding->errors).text : "");
    document_text_cell(document,
                       finding->suggestions.count ? mapping_of(finding->suggestions.items) : "");
    document_cell(document, "%.*s", SPAN_ARGS(finding->entry.example));
}

static void describe_audit(const Audit *audit, Document *document) {
    uint64_t total = audit->log->total;
    ScriptCount scripts[SCRIPT_LIMIT];
    Buffer list = {0};
    for (size_t i = 0, count = unmapped_by_script(audit->log, scripts); i < count; i++) {
        buffer_format(&list, "%s%s %s", i ? ", " : ": ", scripts[i].name,
                      as_count(scripts[i].count).text);
    }
    document_heading(document, "%s: %s unmapped character%s%s", audit->name,
                     total ? as_count(total).text : "no", plural(total), buffer_text(&list));
    document_take_scratch(document, &list);
    document_table(
        document,
        "Code point|Char|Name|Script|Stage|>Count|>Segments|>Word errors|Suggestion|Example");
    for (size_t i = 0; i < audit->findings.count; i++) {
        add_finding_row(audit, &audit->findings.items[i], document);
    }
    for (size_t i = 0; i < size_min(audit->findings.count, DETAILED_CHARACTERS); i++) {
        describe_finding(&audit->findings.items[i], document);
    }
    if (audit->findings.count > DETAILED_CHARACTERS) {
        document_paragraph(document, "--json gives the contexts and suggestions of the others.");
    }
}

void describe_audits(const Audits *audits, const char *profile_id, Document *document) {
    document_paragraph(document, "Profile: %s.", profile_id);
    if (audits->reference.profile) {
        describe_audit(&audits->reference, document);
    }
    for (size_t i = 0; i < audits->systems.count; i++) {
        describe_audit(&audits->systems.items[i], document);
    }
}
