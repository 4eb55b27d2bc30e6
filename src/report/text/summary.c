/* The tables and sentences of a summary. */
#include "report/text/summary.h"

#include "report/text/statistics.h"
#include "score/scoring.h"

#include <math.h>

/* What a terminal shows of long lists. */
enum { SHORT_GROUPS = 50, SHORT_CHARACTERS = 5 };

void add_reference_size(const cJSON *reference, Buffer *out) {
    static const char *const PARTS[][3] = {
        {"segments", "", "segment"}, {"words", ", ", "word"}, {"chars", " and ", "character"}};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        uint64_t count = json_count(reference, PARTS[i][0]);
        buffer_format(out, "%s%s %s%s", PARTS[i][1], as_count(count).text, PARTS[i][2],
                      plural(count));
    }
}

void add_edit_cells(const cJSON *counts, Document *document) {
    document_count_cell(document, json_count(counts, "sub"));
    document_count_cell(document, json_count(counts, "del"));
    document_count_cell(document, json_count(counts, "ins"));
    document_count_cell(document, json_count(counts, "hits"));
}

static void describe_reference(const cJSON *summary, Document *document) {
    const cJSON *reference = json_get(summary, "reference");
    Buffer line = {0};
    add_reference_size(reference, &line);
    double seconds = json_number(reference, "duration");
    uint64_t timed = json_count(reference, "segments_with_duration");
    if (!isnan(seconds)) {
        uint64_t tenths = (uint64_t)llround(fmin(fabs(seconds), 1e15) * 10);
        buffer_format(&line, ", %s.%u s", as_count(tenths / 10).text, (unsigned)(tenths % 10));
        if (timed < json_count(reference, "segments")) {
            buffer_format(&line, " in the %s with a known duration", as_count(timed).text);
        }
    }
    uint64_t lost = json_count(json_get(reference, "unmapped"), "total");
    document_paragraph(document, "Reference: %s; %s unmapped. Profile: %s.%s", buffer_text(&line),
                       as_count(lost).text, json_text(json_get(summary, "profile"), "id"),
                       cJSON_IsTrue(json_get(reference, "size_varies"))
                           ? " Choices or optional words make the denominator vary: it is the "
                             "length of the path that each system takes, here the first system's."
                           : "");
    document_take_scratch(document, &line);
}

static void describe_scores(const cJSON *summary, Document *document) {
    document_table(
        document, "System|Stage|>WER %|>95% interval|>Change|>CER %|>Change|>S|>D|>I|>H|>Unmapped");
    JSON_EACH(system, json_get(summary, "systems")) {
        const cJSON *stages = json_get(system, "stages");
        JSON_EACH(stage, stages) {
            const cJSON *change = json_get(stage, "change");
            bool changed = cJSON_IsObject(change);
            document_text_cell(document,
                               stage == json_first(stages) ? json_text(system, "name") : "");
            document_text_cell(document, json_text(stage, "name"));
            document_text_cell(document, as_percent(rate_of(stage, "words")).text);
            document_text_cell(document,
                               as_interval(json_get(json_get(stage, "words"), "ci95")).text);
            document_text_cell(document, changed ? as_points(json_number(change, "wer")).text : "");
            document_text_cell(document, as_percent(rate_of(stage, "chars")).text);
            document_text_cell(document, changed ? as_points(json_number(change, "cer")).text : "");
            add_edit_cells(json_get(stage, "words"), document);
            document_text_cell(
                document, stage->next
                              ? ""
                              : as_count(json_count(json_get(system, "unmapped"), "total")).text);
        }
    }
    describe_intervals(summary, document);
}

static void describe_shape(const cJSON *summary, Document *document) {
    document_table(document, "System|>Exact words %|>S share %|>D share %|>I share %|>Length "
                             "%|>Net WER change|>Net CER change");
    JSON_EACH(system, json_get(summary, "systems")) {
        const cJSON *stage = headline_of(system);
        const cJSON *change = json_get(stage, "total_change");
        document_text_cell(document, json_text(system, "name"));
        document_text_cell(document, as_percent(json_number(stage, "exact_match_rate")).text);
        JSON_EACH(share, json_get(stage, "edit_shares")) {
            document_text_cell(document, as_percent(cJSON_GetNumberValue(share)).text);
        }
        document_text_cell(document, as_percent(json_number(stage, "length_ratio")).text);
        document_text_cell(
            document, cJSON_IsObject(change) ? as_points(json_number(change, "wer")).text : "");
        document_text_cell(
            document, cJSON_IsObject(change) ? as_points(json_number(change, "cer")).text : "");
    }
}

static void describe_column(const cJSON *summary, const char *column, bool full,
                            Document *document) {
    const cJSON *systems = json_get(summary, "systems");
    size_t count =
        (size_t)cJSON_GetArraySize(json_get(json_get(json_first(systems), "groups"), column));
    size_t shown = full ? count : size_min(count, SHORT_GROUPS);
    document_heading(document, "By %s", column);
    document_table(document,
                   "System|Group|>Segments|>Words|>WER %|>95% interval|>CER %|>Recognition %");
    JSON_EACH(system, systems) {
        const cJSON *group = json_first(json_get(json_get(system, "groups"), column));
        for (size_t i = 0; group && i < shown; i++, group = group->next) {
            const cJSON *words = json_get(group, "words");
            const cJSON *causes = json_get(group, "attribution");
            document_text_cell(document,
                               i == 0 && systems->child->next ? json_text(system, "name") : "");
            document_text_cell(document,
                               json_text(group, "name")[0] ? json_text(group, "name") : "(none)");
            document_count_cell(document, json_count(group, "segments"));
            document_count_cell(document, json_count(words, "n"));
            document_text_cell(document, as_percent(rate_of(group, "words")).text);
            document_text_cell(document, as_interval(json_get(words, "ci95")).text);
            document_text_cell(document, as_percent(rate_of(group, "chars")).text);
            document_text_cell(document, cJSON_IsObject(causes)
                                             ? as_percent(ratio(json_count(causes, "recognition"),
                                                                json_count(words, "n")))
                                                   .text
                                             : "");
        }
    }
    if (shown < count) {
        document_paragraph(document,
                           "These are the first %zu of %s groups; --out and --json give them all.",
                           shown, as_count(count).text);
    }
}

static void add_unmapped_rows(const cJSON *owner, const char *name, bool full, Document *document) {
    size_t row = 0;
    JSON_EACH(item, json_get(json_get(owner, "unmapped"), "chars")) {
        if (full || row < SHORT_CHARACTERS) {
            document_text_cell(document, row ? "" : name);
            document_text_cell(document, json_text(item, "codepoint"));
            document_text_cell(document, json_text(item, "name"));
            document_count_cell(document, json_count(item, "count"));
            document_text_cell(document, json_text(item, "example"));
        }
        row++;
    }
    if (!full && row > SHORT_CHARACTERS) {
        document_text_cell(document, "");
        document_text_cell(document, "");
        document_cell(document, "and %zu more; `orthofold audit` lists them",
                      row - SHORT_CHARACTERS);
        document_text_cell(document, "");
        document_text_cell(document, "");
    }
}

static void describe_unmapped(const cJSON *summary, bool full, Document *document) {
    uint64_t total = json_count(json_get(json_get(summary, "reference"), "unmapped"), "total");
    JSON_EACH(system, json_get(summary, "systems")) {
        total += json_count(json_get(system, "unmapped"), "total");
    }
    if (total) {
        document_heading(document, "Unmapped characters");
        document_table(document, "In|Code point|Name|>Count|Example");
        add_unmapped_rows(json_get(summary, "reference"), "reference", full, document);
        JSON_EACH(system, json_get(summary, "systems")) {
            add_unmapped_rows(system, json_text(system, "name"), full, document);
        }
    }
}

static void add_score_cells(const char *first, const char *second, const cJSON *words,
                            const cJSON *chars, Document *document) {
    document_text_cell(document, first);
    document_text_cell(document, second);
    document_count_cell(document, json_count(words, "n"));
    document_count_cell(document, json_count(words, "errors"));
    document_text_cell(document, as_percent(json_number(words, "rate")).text);
    document_text_cell(document, chars ? as_percent(json_number(chars, "rate")).text : "");
}

static void describe_references(const cJSON *summary, Document *document) {
    const cJSON *references = json_get(summary, "references");
    if (!cJSON_IsObject(references)) {
        return;
    }
    document_heading(document, "Several references");
    document_table(document, "System|Reference|>Words|>Errors|>WER %|>CER %");
    JSON_EACH(system, json_get(summary, "systems")) {
        const char *name = json_text(system, "name");
        JSON_EACH(score, json_get(system, "references")) {
            add_score_cells(name, json_text(score, "name"), json_get(score, "words"),
                            json_get(score, "chars"), document);
            name = "";
        }
        if (cJSON_IsObject(json_get(system, "mr_wer"))) {
            add_score_cells("", "any (MR-WER)", json_get(system, "mr_wer"), NULL, document);
        }
    }
    document_paragraph(document,
                       "How far the transcribers disagree with one another is the human floor:");
    document_table(document, "Reference|Against|>Words|>Errors|>WER %|>CER %");
    JSON_EACH(pair, json_get(references, "disagreements")) {
        add_score_cells(json_text(pair, "a"), json_text(pair, "b"), json_get(pair, "words"),
                        json_get(pair, "chars"), document);
    }
    JSON_EACH(transcriber, json_get(references, "transcribers")) {
        uint64_t lost = json_count(json_get(transcriber, "unmapped"), "total");
        if (lost) {
            document_verbatim(document, "%s has %s unmapped character%s.",
                              json_text(transcriber, "name"), as_count(lost).text, plural(lost));
        }
    }
}

static void add_if_any(Buffer *line, uint64_t count, const char *what) {
    if (count) {
        buffer_format(line, "; %s %s", as_count(count).text, what);
    }
}

static void describe_file(const cJSON *owner, Buffer *line, Document *document) {
    uint64_t conflicting = 0;
    uint64_t identical = 0;
    JSON_EACH(duplicate, json_get(owner, "duplicates")) {
        *(strcmp(json_text(duplicate, "kind"), "identical") == 0 ? &identical : &conflicting) += 1;
    }
    add_if_any(line, identical, "repeated and identical, dropped");
    add_if_any(line, conflicting, "repeated and conflicting, dropped");
    add_if_any(line, json_count(owner, "tags"),
               json_count(owner, "tags") == 1 ? "tag dropped" : "tags dropped");
    if (json_text(owner, "reading")[0]) {
        buffer_format(line, "; read as %s", json_text(owner, "reading"));
    }
    document_verbatim(document, "%s.", buffer_text(line));
    document_take_scratch(document, line);
}

static void describe_coverage(const cJSON *summary, Document *document) {
    const cJSON *reference = json_get(summary, "reference");
    const cJSON *reasons = json_get(reference, "excluded_by");
    uint64_t segments = json_count(reference, "segments");
    Buffer line = {0};
    document_heading(document, "Coverage");
    buffer_format(&line, "reference: %s segment%s", as_count(segments).text, plural(segments));
    add_if_any(&line, json_count(reasons, "where"), "excluded by --where");
    add_if_any(&line, json_count(reasons, "ids"), "excluded by --ids");
    add_if_any(&line, json_count(reasons, "duration"), "excluded as too short");
    add_if_any(&line, json_count(reasons, "ignored"), "excluded as marked to be ignored");
    describe_file(reference, &line, document);
    JSON_EACH(system, json_get(summary, "systems")) {
        uint64_t missing = json_count(system, "missing_segments");
        buffer_format(&line, "%s: %s joined by %s", json_text(system, "name"),
                      as_count(segments - missing).text, json_text(system, "joined_by"));
        add_if_any(&line, missing, "missing");
        add_if_any(&line, json_count(system, "extra_segments"), "extra");
        add_if_any(&line, json_count(system, "excluded"), "excluded");
        describe_file(system, &line, document);
    }
}

void describe_summary(const cJSON *summary, bool full, Document *document) {
    describe_reference(summary, document);
    describe_scores(summary, document);
    describe_shape(summary, document);
    describe_attribution(summary, document);
    describe_control(summary, document);
    describe_merges(summary, full, document);
    describe_denominator(summary, document);
    describe_references(summary, document);
    describe_statistics(summary, full, document);
    JSON_EACH(column, json_get(json_first(json_get(summary, "systems")), "groups")) {
        describe_column(summary, column->string, full, document);
    }
    describe_unmapped(summary, full, document);
    describe_coverage(summary, document);
    document_heading(document, "Signature");
    document_verbatim(document, "%s", json_text(summary, "signature"));
}
