/* What `compare` found, as tables of before, after and change. */
#include "report/text/describe.h"

#include "text/utf8.h"

enum { SHOWN_MOVES = 10, SHOWN_CHARACTERS = 10, TEXT_LENGTH = 50 };

static const char CHANGE_COLUMNS[] = "|>Before|>After|>Change";

static void add_count_cell(double count, bool with_sign, Document *document) {
    const char *sign = !with_sign || count == 0 ? "" : count < 0 ? "-" : "+";
    document_cell(document, "%s%s", isnan(count) ? "" : sign,
                  isnan(count) ? "n/a" : as_count((uint64_t)fmin(fabs(count), 0x1p63)).text);
}

static bool is_known(const cJSON *figure) {
    return !isnan(json_number(figure, "before")) || !isnan(json_number(figure, "after"));
}

static bool is_same_text(const cJSON *text) {
    return strcmp(json_text(text, "before"), json_text(text, "after")) == 0;
}

/* A row's first cell is `label` and then `name`, here and below. */
static void add_count_row(const char *label, const char *name, const cJSON *figure,
                          Document *document) {
    if (is_known(figure)) {
        document_cell(document, "%s%s", label, name);
        add_count_cell(json_number(figure, "before"), false, document);
        add_count_cell(json_number(figure, "after"), false, document);
        add_count_cell(json_number(figure, "change"), true, document);
    }
}

static void add_rate_row(const char *label, const char *name, const cJSON *figure,
                         Document *document) {
    document_cell(document, "%s%s", label, name);
    document_cells(document, as_percent(json_number(figure, "before")).text,
                   as_percent(json_number(figure, "after")).text,
                   as_points(json_number(figure, "change")).text);
}

static void add_unmapped_rows(const cJSON *log, Document *document) {
    add_count_row("Unmapped characters", "", json_get(log, "total"), document);
    const cJSON *character = json_first(json_get(log, "chars"));
    for (size_t i = 0; character && i < SHOWN_CHARACTERS; i++, character = character->next) {
        buffer_format(&document->text, "  %s", json_text(character, "codepoint"));
        add_count_row(" ", json_text(character, "name"), json_get(character, "count"), document);
    }
}

static void describe_tables(const cJSON *changes, const char *const hashes[2], Document *document) {
    const cJSON *id = json_get(json_get(changes, "profile"), "id");
    const cJSON *files = json_get(changes, "tables");
    const char *before = json_text(id, "before");
    const char *after = json_text(id, "after");
    document_heading(document, "Tables");
    if (!is_same_text(id)) {
        document_paragraph(document, "The profile is %s before and %s after.", before, after);
    } else if (strcmp(hashes[0], hashes[1]) != 0) {
        document_paragraph(document, "The profile is %s (%.8s) before and %s (%.8s) after.", before,
                           hashes[0], after, hashes[1]);
    } else {
        document_paragraph(document, "The profile is %s in both.", before);
    }
    document_table(document, "File|Difference");
    JSON_EACH(file, files) {
        document_cells(document, json_text(file, "name"), json_text(file, "status"));
    }
    document_paragraph(document, "%s",
                       json_first(files) ? "`orthofold tables diff` shows how, from the files "
                                           "under reference/profile in each folder."
                                         : "No table differs.");
}

static void describe_reference(const cJSON *reference, Document *document) {
    document_heading(document, "Reference");
    document_paragraph(document, "%s",
                       is_same_text(json_get(reference, "sha256"))
                           ? "The reference is the same."
                           : "The reference changed, so the two sets of rates are not measured "
                             "against the same words.");
    document_table(document, CHANGE_COLUMNS);
    add_count_row("Segments", "", json_get(reference, "segments"), document);
    add_count_row("Words", "", json_get(reference, "words"), document);
    add_count_row("Characters", "", json_get(reference, "chars"), document);
    add_unmapped_rows(json_get(reference, "unmapped"), document);
}

static void add_move_row(const cJSON *move, const char *id, const char *side, Document *document) {
    Span text = span_of(json_text(json_get(move, "hyp"), side));
    Span head = utf8_head(text, TEXT_LENGTH);
    document_cells(document, id, side);
    add_count_cell(json_number(json_get(move, "errors"), side), false, document);
    add_count_cell(json_number(json_get(move, "words"), side), false, document);
    document_cell(document, "%.*s%s", SPAN_ARGS(head), head.size < text.size ? "..." : "");
}

static void describe_moves(const cJSON *system, Document *document) {
    size_t count = (size_t)cJSON_GetArraySize(json_get(system, "moved"));
    document_paragraph(
        document, "%s segment%s moved: %s with fewer word errors and %s with more.%s",
        as_count(count).text, plural(count), as_count(json_count(system, "better")).text,
        as_count(json_count(system, "worse")).text,
        count > SHOWN_MOVES ? " These moved furthest; --json lists them all." : "");
    document_table(document, "Segment||>Errors|>Words|Hypothesis");
    const cJSON *move = json_first(json_get(system, "moved"));
    for (size_t i = 0; move && i < SHOWN_MOVES; i++, move = move->next) {
        add_move_row(move, json_text(move, "id"), "before", document);
        add_move_row(move, "", "after", document);
    }
}

static void describe_system(const cJSON *system, Document *document) {
    const cJSON *name = json_get(system, "name");
    const cJSON *words = json_get(system, "words");
    const cJSON *stages = json_get(system, "stages");
    document_heading(document, is_same_text(name) ? "%s" : "%s and %s", json_text(name, "before"),
                     json_text(name, "after"));
    document_table(document, CHANGE_COLUMNS);
    add_rate_row("WER %", "", json_get(words, "rate"), document);
    JSON_EACH(stage, cJSON_GetArraySize(stages) > 1 ? stages : NULL) {
        add_rate_row("  at stage ", json_text(stage, "name"),
                     json_get(json_get(stage, "words"), "rate"), document);
    }
    add_rate_row("CER %", "", json_get(json_get(system, "chars"), "rate"), document);
    JSON_EACH(figure, json_get(system, "own_script")) {
        if (is_known(figure)) {
            add_rate_row("Own script %: ", figure->string, figure, document);
        }
    }
    add_count_row("Substitutions", "", json_get(words, "sub"), document);
    add_count_row("Deletions", "", json_get(words, "del"), document);
    add_count_row("Insertions", "", json_get(words, "ins"), document);
    add_count_row("Hits", "", json_get(words, "hits"), document);
    JSON_EACH(cause, json_get(system, "attribution")) {
        add_count_row("Errors: ", cause->string, cause, document);
    }
    JSON_EACH(cause, json_get(system, "attribution_chars")) {
        add_count_row("Character errors: ", cause->string, cause, document);
    }
    add_unmapped_rows(json_get(system, "unmapped"), document);
    describe_moves(system, document);
}

void describe_changes(const cJSON *changes, const char *const hashes[2], Document *document) {
    describe_tables(changes, hashes, document);
    describe_reference(json_get(changes, "reference"), document);
    JSON_EACH(system, json_get(changes, "systems")) {
        describe_system(system, document);
    }
    JSON_EACH(system, json_get(changes, "unpaired")) {
        document_paragraph(document, "The system %s was %s.", json_text(system, "name"),
                           json_text(system, "status"));
    }
    document_heading(document, "Signatures");
    document_verbatim(document, "%s", json_text(json_get(changes, "signature"), "before"));
    document_verbatim(document, "%s", json_text(json_get(changes, "signature"), "after"));
}
