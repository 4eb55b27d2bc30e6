/* Tables of before, after and change. */
#include "report/text/changes.h"

#include "text/utf8.h"

#include <stdio.h>

enum { SHOWN_MOVES = 10, SHOWN_CHARACTERS = 10, TEXT_LENGTH = 50 };

static const char SHIFT_COLUMNS[] = "|>Before|>After|>Change";

static void add_count_cell(double count, bool with_sign, Document *document) {
    const char *sign = !with_sign || count == 0 ? "" : count < 0 ? "-" : "+";
    document_cell(document, "%s%s", isnan(count) ? "" : sign,
                  isnan(count) ? "n/a" : as_count((uint64_t)fmin(fabs(count), 0x1p63)).text);
}

static void add_count_row(const char *label, Shift shift, Document *document) {
    if (!isnan(shift.before) || !isnan(shift.after)) {
        document_text_cell(document, label);
        add_count_cell(shift.before, false, document);
        add_count_cell(shift.after, false, document);
        add_count_cell(shift.after - shift.before, true, document);
    }
}

static void add_rate_row(const char *label, const char *name, Shift shift, Document *document) {
    document_cell(document, "%s%s", label, name);
    document_text_cell(document, as_percent(shift.before).text);
    document_text_cell(document, as_percent(shift.after).text);
    document_text_cell(document, as_points(shift.after - shift.before).text);
}

static void add_unmapped_rows(const UnmappedChange *change, Document *document) {
    add_count_row("Unmapped characters", change->total, document);
    for (size_t i = 0; i < size_min(change->characters.count, SHOWN_CHARACTERS); i++) {
        uint32_t codepoint = change->characters.items[i].codepoint;
        char label[3 * sizeof(Label)];
        snprintf(label, sizeof label, "  %s %s", codepoint_label(codepoint).text,
                 character_name(codepoint).text);
        add_count_row(label, change->characters.items[i].count, document);
    }
}

static void describe_tables(const Changes *changes, Document *document) {
    const char *before = changes->sides[0]->profile.id;
    const char *after = changes->sides[1]->profile.id;
    document_heading(document, "Tables");
    const char *hashes[] = {changes->sides[0]->profile.hash.hex,
                            changes->sides[1]->profile.hash.hex};
    if (strcmp(before, after) == 0 && strcmp(hashes[0], hashes[1]) != 0) {
        document_paragraph(document, "The profile is %s (%.8s) before and %s (%.8s) after.", before,
                           hashes[0], after, hashes[1]);
    } else if (strcmp(before, after) == 0) {
        document_paragraph(document, "The profile is %s in both.", before);
    } else {
        document_paragraph(document, "The profile is %s before and %s after.", before, after);
    }
    document_table(document, "File|Difference");
    for (size_t i = 0; i < changes->files.count; i++) {
        document_text_cell(document, changes->files.items[i].name);
        document_text_cell(document, file_change_status(&changes->files.items[i]));
    }
    document_paragraph(document, "%s",
                       changes->files.count ? "`orthofold tables diff` shows how, from the files "
                                              "under reference/profile in each folder."
                                            : "No table differs.");
}

static void describe_reference(const Changes *changes, Document *document) {
    bool same =
        strcmp(changes->sides[0]->reference.hash.hex, changes->sides[1]->reference.hash.hex) == 0;
    document_heading(document, "Reference");
    document_paragraph(document, "%s",
                       same ? "The reference is the same."
                            : "The reference changed, so the two sets of rates are not measured "
                              "against the same words.");
    document_table(document, SHIFT_COLUMNS);
    add_count_row("Segments", changes->segments, document);
    add_count_row("Words", changes->words, document);
    add_count_row("Characters", changes->chars, document);
    add_unmapped_rows(&changes->unmapped, document);
}

static void add_move_row(const MovedSegment *move, bool after, Document *document) {
    Span text = move->hyp[after];
    Span head = utf8_head(text, TEXT_LENGTH);
    document_cell(document, "%.*s", SPAN_ARGS(after ? span_of("") : move->id));
    document_text_cell(document, after ? "after" : "before");
    add_count_cell(after ? move->errors.after : move->errors.before, false, document);
    add_count_cell(after ? move->words.after : move->words.before, false, document);
    document_cell(document, "%.*s%s", SPAN_ARGS(head), head.size < text.size ? "..." : "");
}

static void describe_moves(const SystemChange *system, Document *document) {
    size_t count = system->moved.count;
    document_paragraph(document,
                       "%s segment%s moved: %s with fewer word errors and %s with more.%s",
                       as_count(count).text, plural(count), as_count(system->better).text,
                       as_count(system->worse).text,
                       count > SHOWN_MOVES ? " These moved furthest; --json lists them all." : "");
    document_table(document, "Segment||>Errors|>Words|Hypothesis");
    for (size_t i = 0; i < size_min(count, SHOWN_MOVES); i++) {
        add_move_row(&system->moved.items[i], false, document);
        add_move_row(&system->moved.items[i], true, document);
    }
}

static void describe_system(const SystemChange *system, Document *document) {
    const StageChange *headline = &system->headline;
    bool renamed = strcmp(system->sides[0]->name, system->sides[1]->name) != 0;
    document_heading(document, "%s%s%s", system->sides[0]->name, renamed ? " and " : "",
                     renamed ? system->sides[1]->name : "");
    document_table(document, SHIFT_COLUMNS);
    add_rate_row("WER %", "", shift_of_totals(headline, RATE_WORDS, TOTAL_RATE), document);
    for (size_t i = 0; system->stages.count > 1 && i < system->stages.count; i++) {
        const StageChange *stage = &system->stages.items[i];
        add_rate_row("  at stage ", stage->name, shift_of_totals(stage, RATE_WORDS, TOTAL_RATE),
                     document);
    }
    add_rate_row("CER %", "", shift_of_totals(headline, RATE_CHARS, TOTAL_RATE), document);
    for (size_t figure = 0; figure < OWN_SCRIPT_FIGURES; figure++) {
        Shift shift = shift_of_own_script(system, figure);
        if (!isnan(shift.before) || !isnan(shift.after)) {
            add_rate_row("Own script %: ", OWN_SCRIPT_NAMES[figure], shift, document);
        }
    }
    add_count_row("Substitutions", shift_of_totals(headline, RATE_WORDS, TOTAL_SUBSTITUTIONS),
                  document);
    add_count_row("Deletions", shift_of_totals(headline, RATE_WORDS, TOTAL_DELETIONS), document);
    add_count_row("Insertions", shift_of_totals(headline, RATE_WORDS, TOTAL_INSERTIONS), document);
    add_count_row("Hits", shift_of_totals(headline, RATE_WORDS, TOTAL_HITS), document);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        char label[64];
        snprintf(label, sizeof label, "Errors: %s", CAUSE_NAMES[cause]);
        add_count_row(label, shift_of_cause(headline, cause), document);
    }
    add_unmapped_rows(&system->unmapped, document);
    describe_moves(system, document);
}

void describe_changes(const Changes *changes, Document *document) {
    describe_tables(changes, document);
    describe_reference(changes, document);
    for (size_t i = 0; i < changes->systems.count; i++) {
        describe_system(&changes->systems.items[i], document);
    }
    for (size_t i = 0; i < changes->unpaired.count; i++) {
        document_paragraph(document, "The system %s was %s.", changes->unpaired.items[i].name,
                           changes->unpaired.items[i].added ? "added" : "removed");
    }
    document_heading(document, "Signatures");
    document_verbatim(document, "%s", changes->sides[0]->signature);
    document_verbatim(document, "%s", changes->sides[1]->signature);
}
