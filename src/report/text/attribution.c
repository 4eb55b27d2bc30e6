/* Causes, the control, merges and the moving denominator. */
#include "report/text/attribution.h"

#include "report/text/cells.h"
#include "report/text/notes.h"

enum { SHOWN_MERGES = 30, SHOWN_SPELLINGS = 8 };

static void add_share_cell(uint64_t errors, const Score *score, Document *document) {
    document_cell(document, "%s (%s)",
                  as_percent(ratio(errors, totals_reference_size(score->tally.words))).text,
                  as_count(errors).text);
}

static void add_cause_row(const SystemSummary *system, Document *document) {
    const Score *score = &headline_of(system)->score;
    document_text_cell(document, system->name);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        add_share_cell(score->tally.causes[cause], score, document);
    }
    if (system->missing_errors) {
        add_share_cell(system->missing_errors, score, document);
    } else {
        document_text_cell(document, "");
    }
}

void describe_attribution(const Summary *summary, Document *document) {
    bool any = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        any |= !summary->systems[i].unattributed;
    }
    if (!any) {
        return;
    }
    document_heading(document, "Word errors by cause, in points of WER (and errors)");
    document_table(document, "System|>Unmapped|>Reading|>Spacing|>Recognition|>Of which missing");
    for (size_t i = 0; i < summary->system_count; i++) {
        if (!summary->systems[i].unattributed) {
            add_cause_row(&summary->systems[i], document);
        }
    }
    Buffer meanings = {0};
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        buffer_format(&meanings, "%s%c%s: ", cause ? " " : "", CAUSE_NAMES[cause][0] - 'a' + 'A',
                      CAUSE_NAMES[cause] + 1);
        note_cause_meaning(cause, &meanings);
    }
    document_take_paragraph(document, &meanings);
    document_note(document, note_causes, summary);
}

static void add_control_row(const Score *score, const char *suffix, Document *document) {
    document_cell(document, "%s%s", score->name, suffix);
    add_percent_cell(document, score_rate(score, RATE_WORDS));
    add_percent_cell(document, score_rate(score, RATE_CHARS));
    add_edit_cells(document, score->tally.words);
    add_recognition_cell(document, score);
}

void describe_control(const Summary *summary, Document *document) {
    if (!summary->has_control) {
        return;
    }
    uint64_t segments = summary->control.tally.segments;
    document_heading(document, "The pipeline's floor, on the control's %s segment%s",
                     as_count(segments).text, plural(segments));
    document_table(document, "Transcript|>WER %|>CER %|>S|>D|>I|>H|>Recognition %");
    add_control_row(&summary->control, " (control)", document);
    for (size_t i = 0; i < summary->system_count; i++) {
        add_control_row(&summary->systems[i].on_control, "", document);
    }
    document_note(document, note_control, summary);
}

/* Returns where the next group starts. */
static size_t add_merge_row(const MergeList *merges, size_t first, Document *document) {
    Buffer words = {0};
    size_t at = first;
    do {
        const MergedSpelling *word = &merges->items[at];
        if (at - first < SHOWN_SPELLINGS) {
            buffer_format(&words, "%s%.*s (%s)", at > first ? ", " : "", SPAN_ARGS(word->spelling),
                          as_count(word->count).text);
        }
        buffer_add_text(&words, at - first == SHOWN_SPELLINGS ? ", ..." : "");
    } while (++at < merges->words && !merge_starts_group(merges, at));
    document_cell(document, "%.*s", SPAN_ARGS(merges->items[first].folded));
    document_text_cell(document, buffer_text(&words));
    document_take_scratch(document, &words);
    return at;
}

void describe_merges(const Summary *summary, Document *document) {
    const MergeList *merges = &summary->reference.merges;
    if (!summary->reference.has_merges) {
        return;
    }
    document_heading(document, "What the fold hides");
    document_note(document, note_merges, summary);
    document_table(document, "Folded|Commonest merges (and counts)");
    size_t rows = merges->items ? size_min(merges->groups, SHOWN_MERGES) : 0;
    for (size_t row = 0, at = 0; row < rows; row++) {
        at = add_merge_row(merges, at, document);
    }
}

void describe_denominator(const Summary *summary, Document *document) {
    if (!summary->systems[0].denominator_count) {
        return;
    }
    document_heading(document, "If both sides were folded at each stage");
    document_table(document,
                   "System|Stage|>Words|>Errors|>WER %|>Change|>From agreement|>From size");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t at = 0; at < system->denominator_count; at++) {
            const DenominatorRow *row = &system->denominator[at];
            document_text_cell(document, at ? "" : system->name);
            document_text_cell(document, row->score.name);
            add_word_cells(document, &row->score);
            document_text_cell(document, at ? as_points(row->change).text : "");
            document_text_cell(document, at ? as_points(row->from_agreement).text : "");
            document_text_cell(document, at ? as_points(row->from_size).text : "");
        }
    }
    document_paragraph(
        document, "Here the reference moves with the stages, so part of each change against the "
                  "first row is only a change in its size. These are not the scores to report.");
}
