/* An audit's suggestions as the lines of a table. */
#include "report/text/audit.h"
#include "text/unicode.h"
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
static void add_rule(const cJSON *item, const cJSON *suggestion, bool active, Buffer *out) {
    const char *text = json_text(suggestion, "text");
    const char *codepoint = json_text(item, "codepoint");
    buffer_add_text(out, active ? "" : "# ");
    if (!text[0] || strcmp(text, " ") == 0) {
        buffer_format(out, "%s %s", text[0] ? "separator" : "delete", codepoint);
    } else {
        buffer_format(out, "%s -> ", codepoint);
        add_characters(span_of(text), out);
    }
    buffer_add_text(out, "   # ");
    add_evidence(suggestion, out);
    buffer_add_byte(out, '\n');
}

/* Against a reference, only its own letters are grounds enough, and the reference's side stays as
   it is so that its hash does. A file on its own has only what Unicode hints. */
static bool is_trusted(const cJSON *suggestion, bool alone) {
    return alone || json_count(suggestion, "count") * 2 > json_count(suggestion, "of");
}

static bool is_listed_before(const cJSON *owners, const cJSON *owner, const char *codepoint) {
    for (const cJSON *earlier = json_first(owners); earlier && earlier != owner;
         earlier = earlier->next) {
        JSON_EACH(item, json_get(json_get(earlier, "unmapped"), "chars")) {
            if (strcmp(json_text(item, "codepoint"), codepoint) == 0) {
                return true;
            }
        }
    }
    return false;
}

static size_t add_owner(const cJSON *owners, const cJSON *owner, bool alone, Buffer *out) {
    size_t count = 0;
    JSON_EACH(item, json_get(json_get(owner, "unmapped"), "chars")) {
        const cJSON *suggestions = json_get(item, "suggestions");
        if (is_listed_before(owners, owner, json_text(item, "codepoint"))) {
            continue;
        }
        count++;
        buffer_format(out, "\n# %s, %s time%s, as in %s\n", json_text(item, "name"),
                      as_count(json_count(item, "count")).text, plural(json_count(item, "count")),
                      json_text(item, "example"));
        JSON_EACH(suggestion, suggestions) {
            add_rule(item, suggestion,
                     suggestion == json_first(suggestions) && is_trusted(suggestion, alone), out);
        }
        if (!json_first(suggestions)) {
            buffer_format(out, "# %s ->    # no suggestion\n", json_text(item, "codepoint"));
        }
    }
    return count;
}

size_t add_suggested_rules(const cJSON *result, bool for_reference, Buffer *out) {
    const cJSON *reference = json_get(result, "reference");
    const cJSON *systems = json_get(result, "systems");
    bool alone = !cJSON_IsObject(reference) || !json_first(systems);
    if (for_reference) {
        return add_owner(NULL, reference, alone, out);
    }
    size_t count = 0;
    JSON_EACH(system, systems) {
        count += add_owner(systems, system, alone, out);
    }
    return count;
}
