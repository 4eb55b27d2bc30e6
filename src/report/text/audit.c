/* An audit for people: its tables and notes, and its suggestions as a table file to review. */
#include "report/text/describe.h"

#include "text/utf8.h"

enum { DETAILED_CHARACTERS = 20 };

static void add_grounds(const Suggestion *suggestion, Buffer *out) {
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
        buffer_format(&document->text, "Perhaps %s: ", mapping_of(&finding->suggestions.items[i]));
        add_grounds(&finding->suggestions.items[i], &document->text);
        document_end(document, PASSAGE_VERBATIM);
    }
}

static void describe_audit(const Audit *audit, Document *document) {
    uint64_t total = audit->log->total;
    ScriptCount scripts[SCRIPT_LIMIT];
    buffer_format(&document->text, "%s: %s unmapped character%s", audit->name,
                  total ? as_count(total).text : "no", plural(total));
    for (size_t i = 0, count = unmapped_by_script(audit->log, scripts); i < count; i++) {
        buffer_format(&document->text, "%s%s %s", i ? ", " : ": ", scripts[i].name,
                      as_count(scripts[i].count).text);
    }
    document_end(document, PASSAGE_HEADING);
    document_table(
        document,
        "Code point|Char|Name|Script|Stage|>Count|>Segments|>Word errors|Suggestion|Example");
    for (size_t i = 0; i < audit->findings.count; i++) {
        const Finding *finding = &audit->findings.items[i];
        document_cells(document, codepoint_label(finding->codepoint).text,
                       character_text(finding->codepoint).text,
                       character_name(finding->codepoint).text,
                       character_script(finding->codepoint),
                       unmapped_stage(&finding->entry, audit_stage_names(audit)),
                       as_count(finding->entry.count).text, as_count(finding->entry.segments).text,
                       audit->costed ? as_count(finding->errors).text : "",
                       finding->suggestions.count ? mapping_of(finding->suggestions.items) : "");
        document_cell(document, "%.*s", SPAN_ARGS(finding->entry.example));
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

/* Anything but a letter could mean something in a table, so it is written by its number. */
static void add_characters(Span text, Buffer *out) {
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = utf8_next(text, &at);
        buffer_add_text(
            out,
            (is_letter(codepoint) ? character_text(codepoint) : codepoint_label(codepoint)).text);
        buffer_add_text(out, !is_letter(codepoint) && at < text.size ? " " : "");
    }
}

/* The character is written by its number too, which keeps a right-to-left line in order. */
static void add_rule(const Finding *finding, const Suggestion *suggestion, bool active,
                     Buffer *out) {
    const char *text = suggestion->text;
    Label codepoint = codepoint_label(finding->codepoint);
    buffer_add_text(out, active ? "" : "# ");
    if (!text[0] || strcmp(text, " ") == 0) {
        buffer_format(out, "%s %s", text[0] ? "separator" : "delete", codepoint.text);
    } else {
        buffer_format(out, "%s -> ", codepoint.text);
        add_characters(span_of(text), out);
    }
    buffer_add_text(out, "   # ");
    add_grounds(suggestion, out);
    buffer_add_byte(out, '\n');
}

/* Against a reference, only its own letters are grounds enough, and the reference's side stays as
   it is so that its hash does. A file on its own has only what Unicode hints. */
static bool is_trusted(const Suggestion *suggestion, bool alone) {
    return alone || suggestion->count * 2 > suggestion->of;
}

static void add_finding(const Finding *finding, bool alone, Buffer *out) {
    buffer_format(out, "\n# %s, %s time%s, as in ", character_name(finding->codepoint).text,
                  as_count(finding->entry.count).text, plural(finding->entry.count));
    add_displayed(out, finding->entry.example);
    buffer_add_byte(out, '\n');
    for (size_t i = 0; i < finding->suggestions.count; i++) {
        const Suggestion *suggestion = &finding->suggestions.items[i];
        add_rule(finding, suggestion, i == 0 && is_trusted(suggestion, alone), out);
    }
    if (!finding->suggestions.count) {
        buffer_format(out, "# %s ->    # no suggestion\n",
                      codepoint_label(finding->codepoint).text);
    }
}

static bool any_has(const Audit *audits, size_t count, uint32_t codepoint) {
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < audits[i].findings.count; at++) {
            if (audits[i].findings.items[at].codepoint == codepoint) {
                return true;
            }
        }
    }
    return false;
}

size_t add_suggested_rules(const Audits *audits, bool for_reference, Buffer *out) {
    bool alone = !audits->reference.profile || !audits->systems.count;
    const Audit *side = for_reference ? &audits->reference : audits->systems.items;
    size_t named = 0;
    for (size_t i = 0; i < (for_reference ? 1 : audits->systems.count); i++) {
        for (size_t at = 0; at < side[i].findings.count; at++) {
            if (!any_has(side, i, side[i].findings.items[at].codepoint)) {
                add_finding(&side[i].findings.items[at], alone, out);
                named++;
            }
        }
    }
    return named;
}
