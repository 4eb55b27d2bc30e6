/* The lines of a table, with the less certain turned off. */
#include "report/text/suggested_table.h"

#include "report/text/audit.h"
#include "text/utf8.h"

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
