/* The changes between two results folders, for people. */
#include "results/changes.h"
#include "text/utf8.h"

#include <math.h>
#include <stdio.h>

enum { SHOWN_MOVES = 10, SHOWN_CHARACTERS = 10, TEXT_LENGTH = 50 };

static const char FIGURE_COLUMNS[] = "|>Before|>After|>Change";

static void add_count_cell(const cJSON *figure, const char *key, Document *document) {
    double count = json_number(figure, key);
    const char *sign = strcmp(key, "change") != 0 || count == 0 ? "" : count < 0 ? "-" : "+";
    document_cell(document, "%s%s", isnan(count) ? "" : sign,
                  isnan(count) ? "n/a" : as_count((uint64_t)fabs(count)).text);
}

static void add_count_row(const char *label, const cJSON *figure, Document *document) {
    if (!isnan(json_number(figure, "before")) || !isnan(json_number(figure, "after"))) {
        document_text_cell(document, label);
        add_count_cell(figure, "before", document);
        add_count_cell(figure, "after", document);
        add_count_cell(figure, "change", document);
    }
}

static void add_rate_row(const char *label, const char *stage, const cJSON *counts,
                         Document *document) {
    const cJSON *rate = json_get(counts, "rate");
    document_cell(document, "%s%s", label, stage);
    document_text_cell(document, as_percent(json_number(rate, "before")).text);
    document_text_cell(document, as_percent(json_number(rate, "after")).text);
    document_text_cell(document, as_points(json_number(rate, "change")).text);
}

static void add_unmapped_rows(const cJSON *owner, Document *document) {
    const cJSON *log = json_get(owner, "unmapped");
    const cJSON *item = json_first(json_get(log, "chars"));
    add_count_row("Unmapped characters", json_get(log, "total"), document);
    for (size_t i = 0; item && i < SHOWN_CHARACTERS; i++, item = item->next) {
        char label[160];
        snprintf(label, sizeof label, "  %s %s", json_text(item, "codepoint"),
                 json_text(item, "name"));
        add_count_row(label, json_get(item, "count"), document);
    }
}

static bool differs(const cJSON *texts) {
    return strcmp(json_text(texts, "before"), json_text(texts, "after")) != 0;
}

static void describe_tables(const cJSON *result, Document *document) {
    const cJSON *id = json_get(json_get(result, "profile"), "id");
    const cJSON *tables = json_get(result, "tables");
    document_heading(document, "Tables");
    document_paragraph(document, "The profile is %s%s%s%s.", json_text(id, "before"),
                       differs(id) ? " before and " : " in both",
                       differs(id) ? json_text(id, "after") : "", differs(id) ? " after" : "");
    document_table(document, "File|Difference");
    JSON_EACH(table, tables) {
        document_text_cell(document, json_text(table, "name"));
        document_text_cell(document, json_text(table, "status"));
    }
    document_paragraph(document, "%s",
                       json_first(tables) ? "`orthofold tables diff` shows how, from the files "
                                            "under reference/profile in each folder."
                                          : "No table differs.");
}

static void describe_reference(const cJSON *reference, Document *document) {
    document_heading(document, "Reference");
    document_paragraph(document, "%s",
                       differs(json_get(reference, "sha256"))
                           ? "The reference changed, so the two sets of rates are not measured "
                             "against the same words."
                           : "The reference is the same.");
    document_table(document, FIGURE_COLUMNS);
    add_count_row("Segments", json_get(reference, "segments"), document);
    add_count_row("Words", json_get(reference, "words"), document);
    add_count_row("Characters", json_get(reference, "chars"), document);
    add_unmapped_rows(reference, document);
}

static void add_text_cell(const cJSON *texts, const char *side, Document *document) {
    Span text = span_of(json_text(texts, side));
    Span head = utf8_head(text, TEXT_LENGTH);
    document_cell(document, "%.*s%s", SPAN_ARGS(head), head.size < text.size ? "..." : "");
}

static void describe_moves(const cJSON *system, Document *document) {
    const cJSON *moved = json_get(system, "moved");
    uint64_t count = (uint64_t)cJSON_GetArraySize(moved);
    document_paragraph(
        document, "%s segment%s moved: %s with fewer word errors and %s with more.%s",
        as_count(count).text, plural(count), as_count(json_count(system, "better")).text,
        as_count(json_count(system, "worse")).text,
        count > SHOWN_MOVES ? " These moved furthest; --json lists them all." : "");
    document_table(document, "Segment||>Errors|>Words|Hypothesis");
    const cJSON *move = json_first(moved);
    for (size_t i = 0; move && i < SHOWN_MOVES; i++, move = move->next) {
        for (size_t after = 0; after < 2; after++) {
            const char *side = after ? "after" : "before";
            document_text_cell(document, after ? "" : json_text(move, "id"));
            document_text_cell(document, side);
            add_count_cell(json_get(move, "errors"), side, document);
            add_count_cell(json_get(move, "words"), side, document);
            add_text_cell(json_get(move, "hyp"), side, document);
        }
    }
}

static void describe_system(const cJSON *system, Document *document) {
    static const char *const EDITS[][2] = {
        {"sub", "Substitutions"}, {"del", "Deletions"}, {"ins", "Insertions"}, {"hits", "Hits"}};
    const cJSON *name = json_get(system, "name");
    const cJSON *stages = json_get(system, "stages");
    document_heading(document, "%s%s%s", json_text(name, "before"), differs(name) ? " and " : "",
                     differs(name) ? json_text(name, "after") : "");
    document_table(document, FIGURE_COLUMNS);
    add_rate_row("WER %", "", json_get(system, "words"), document);
    JSON_EACH(stage, cJSON_GetArraySize(stages) > 1 ? stages : NULL) {
        add_rate_row("  at stage ", json_text(stage, "name"), json_get(stage, "words"), document);
    }
    add_rate_row("CER %", "", json_get(system, "chars"), document);
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        add_count_row(EDITS[i][1], json_get(json_get(system, "words"), EDITS[i][0]), document);
    }
    JSON_EACH(cause, json_get(system, "attribution")) {
        char label[64];
        snprintf(label, sizeof label, "Errors: %s", cause->string);
        add_count_row(label, cause, document);
    }
    add_unmapped_rows(system, document);
    describe_moves(system, document);
}

void describe_changes(const cJSON *result, Document *document) {
    describe_tables(result, document);
    describe_reference(json_get(result, "reference"), document);
    JSON_EACH(system, json_get(result, "systems")) {
        describe_system(system, document);
    }
    JSON_EACH(system, json_get(result, "unpaired")) {
        document_paragraph(document, "The system %s was %s.", json_text(system, "name"),
                           json_text(system, "status"));
    }
    document_heading(document, "Signatures");
    document_verbatim(document, "%s", json_text(json_get(result, "signature"), "before"));
    document_verbatim(document, "%s", json_text(json_get(result, "signature"), "after"));
}
