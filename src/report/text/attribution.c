/* The sections of a summary on what the pipeline adds to the error, and what it hides. */
#include "report/text/summary.h"
#include "score/scoring.h"

enum { SHORT_MERGES = 5, FULL_MERGES = 30, SHOWN_SPELLINGS = 8 };

static void add_share_cell(uint64_t errors, uint64_t words, Document *document) {
    document_cell(document, "%s (%s)", as_percent(ratio(errors, words)).text,
                  as_count(errors).text);
}

static void explain(const cJSON *system, Document *document) {
    const cJSON *words = json_get(headline_of(system), "words");
    const cJSON *detail = json_get(system, "attribution_detail");
    uint64_t size = json_count(words, "n");
    uint64_t remain = json_count(json_get(system, "attribution"), "recognition");
    uint64_t cut = json_count(detail, "cut_segments");
    Buffer line = {0};
    if (json_text(detail, "reason")[0]) {
        buffer_format(&line, "no attribution, because %s", json_text(detail, "reason"));
    } else {
        buffer_format(&line,
                      "WER %s%s: %s points go if unmapped characters, readings and word spacing "
                      "are forgiven; %s remain",
                      as_percent(json_number(words, "rate")).text, size ? "%" : "",
                      as_percent(ratio(json_count(words, "errors") - remain, size)).text,
                      as_percent(ratio(remain, size)).text);
    }
    if (json_count(detail, "missing")) {
        buffer_format(&line, ", of which %s are missing segments",
                      as_percent(ratio(json_count(detail, "missing"), size)).text);
    }
    if (cut) {
        buffer_format(&line,
                      ". %s segment%s over %s words had to be cut into pieces, so more might go",
                      as_count(cut).text, plural(cut), as_count(EXACT_WORDS).text);
    }
    document_paragraph(document, "%s: %s.", json_text(system, "name"), buffer_text(&line));
    document_take_scratch(document, &line);
}

void describe_attribution(const cJSON *summary, Document *document) {
    const cJSON *systems = json_get(summary, "systems");
    bool any = false;
    document_heading(document, "Word errors by cause, in points of WER (and errors)");
    document_table(document, "System|>Unmapped|>Reading|>Spacing|>Recognition|>Of which missing");
    JSON_EACH(system, systems) {
        const cJSON *causes = json_get(system, "attribution");
        uint64_t words = json_count(json_get(headline_of(system), "words"), "n");
        uint64_t missing = json_count(json_get(system, "attribution_detail"), "missing");
        if (!cJSON_IsObject(causes)) {
            continue;
        }
        any = true;
        document_text_cell(document, json_text(system, "name"));
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            add_share_cell(json_count(causes, CAUSE_NAMES[cause]), words, document);
        }
        if (missing) {
            add_share_cell(missing, words, document);
        } else {
            document_text_cell(document, "");
        }
    }
    JSON_EACH(system, systems) {
        explain(system, document);
    }
    if (any) {
        document_paragraph(document,
                           "This is an estimate, not a bound, and does not replace the WER. "
                           "Spacing may be the writer's habit or the recogniser's fault.");
    }
}

static void add_control_row(const cJSON *item, const char *suffix, Document *document) {
    const cJSON *causes = json_get(item, "attribution");
    uint64_t words = json_count(json_get(item, "words"), "n");
    document_cell(document, "%s%s", json_text(item, "name"), suffix);
    document_text_cell(document, as_percent(rate_of(item, "words")).text);
    document_text_cell(document, as_percent(rate_of(item, "chars")).text);
    add_edit_cells(json_get(item, "words"), document);
    document_text_cell(document,
                       cJSON_IsObject(causes)
                           ? as_percent(ratio(json_count(causes, "recognition"), words)).text
                           : "");
}

void describe_control(const cJSON *summary, Document *document) {
    const cJSON *control = json_get(summary, "control");
    if (!cJSON_IsObject(control)) {
        return;
    }
    uint64_t segments = json_count(control, "segments");
    document_heading(document, "The pipeline's floor, on the control's %s segment%s",
                     as_count(segments).text, plural(segments));
    document_table(document, "Transcript|>WER %|>CER %|>S|>D|>I|>H|>Recognition %");
    add_control_row(control, " (control)", document);
    JSON_EACH(system, json_get(control, "systems")) {
        add_control_row(system, "", document);
    }
    document_paragraph(
        document, "The control is a correct transcript, so all its errors are the pipeline's.");
}

static void add_merge_row(const cJSON *group, Document *document) {
    Buffer words = {0};
    size_t shown = 0;
    JSON_EACH(word, json_get(group, "words")) {
        if (shown++ == SHOWN_SPELLINGS) {
            buffer_add_text(&words, ", ...");
            break;
        }
        buffer_format(&words, "%s%s (%s)", shown > 1 ? ", " : "", json_text(word, "text"),
                      as_count(json_count(word, "count")).text);
    }
    document_text_cell(document, json_text(group, "folded"));
    document_text_cell(document, buffer_text(&words));
    document_take_scratch(document, &words);
}

void describe_merges(const cJSON *summary, bool full, Document *document) {
    const cJSON *merges = json_get(json_get(summary, "reference"), "merges");
    if (!cJSON_IsObject(merges)) {
        return;
    }
    uint64_t groups = json_count(merges, "groups");
    document_heading(document, "What the fold hides");
    if (!groups) {
        document_paragraph(document, "The fold merges no two words of the reference.");
        return;
    }
    Buffer hits = {0};
    JSON_EACH(system, json_get(summary, "systems")) {
        if (cJSON_IsNumber(json_get(system, "merged_hits"))) {
            buffer_format(&hits, "%s%s %s", hits.size ? ", " : "", json_text(system, "name"),
                          as_count(json_count(system, "merged_hits")).text);
        }
    }
    document_paragraph(
        document,
        "The fold merges %s distinct reference words into %s. Hits that rest on such a merge: %s.",
        as_count(json_count(merges, "words")).text, as_count(groups).text,
        hits.size ? buffer_text(&hits) : "not counted");
    document_take_scratch(document, &hits);
    document_table(document, "Folded|Commonest merges (and counts)");
    const cJSON *group = json_first(json_get(merges, "list"));
    for (size_t i = 0; group && i < (full ? FULL_MERGES : SHORT_MERGES); i++, group = group->next) {
        add_merge_row(group, document);
    }
}

void describe_denominator(const cJSON *summary, Document *document) {
    const cJSON *systems = json_get(summary, "systems");
    if (!cJSON_IsArray(json_get(json_first(systems), "denominator"))) {
        return;
    }
    document_heading(document, "If both sides were folded at each stage");
    document_table(document,
                   "System|Stage|>Words|>Errors|>WER %|>Change|>From agreement|>From size");
    JSON_EACH(system, systems) {
        const char *name = json_text(system, "name");
        JSON_EACH(stage, json_get(system, "denominator")) {
            static const char *const PARTS[] = {"change", "agreement", "size"};
            const cJSON *words = json_get(stage, "words");
            document_text_cell(document, name);
            document_text_cell(document, json_text(stage, "name"));
            document_count_cell(document, json_count(words, "n"));
            document_count_cell(document, json_count(words, "errors"));
            document_text_cell(document, as_percent(json_number(words, "rate")).text);
            for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
                document_text_cell(document,
                                   name[0] ? "" : as_points(json_number(stage, PARTS[i])).text);
            }
            name = "";
        }
    }
    document_paragraph(
        document, "Here the reference moves with the stages, so part of each change against the "
                  "first row is only a change in its size. These are not the scores to report.");
}
