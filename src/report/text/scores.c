/* A row for each system and stage, or transcriber. */
#include "report/text/scores.h"

#include "report/text/cells.h"
#include "report/text/notes.h"

/* `change` is NULL for an empty cell. */
static void add_change_cell(Document *document, const RateChange *change, size_t rate) {
    document_text_cell(document, change ? as_points(change->rates[rate]).text : "");
}

static void add_stage_row(const SystemSummary *system, const Score *score, const RateChange *change,
                          Document *document) {
    bool first = score == (system->has_as_written ? &system->as_written : &system->stages[0].score);
    bool half_folded = system->has_as_written && score == &system->stages[0].score;
    document_text_cell(document, first ? system->name : "");
    document_cell(document, "%s%s", score->name, half_folded ? " (reference folded)" : "");
    add_percent_cell(document, score_rate(score, RATE_WORDS));
    document_text_cell(document, as_interval(score->intervals[RATE_WORDS], as_percent).text);
    add_change_cell(document, change, RATE_WORDS);
    add_percent_cell(document, score_rate(score, RATE_CHARS));
    add_change_cell(document, change, RATE_CHARS);
    add_edit_cells(document, score->tally.words);
    document_text_cell(document, score == &headline_of(system)->score
                                     ? as_count(system->transcript.unmapped.total).text
                                     : "");
}

void describe_stages(const Summary *summary, Document *document) {
    document_table(
        document, "System|Stage|>WER %|>95% interval|>Change|>CER %|>Change|>S|>D|>I|>H|>Unmapped");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (system->has_as_written) {
            add_stage_row(system, &system->as_written, NULL, document);
        }
        for (size_t at = 0; at < system->stage_count; at++) {
            const StageSummary *stage = &system->stages[at];
            add_stage_row(system, &stage->score, at ? &stage->change : NULL, document);
        }
    }
    document_note(document, note_as_written, summary);
}

void describe_shape(const Summary *summary, Document *document) {
    document_table(document, "System|>Exact words %|>S share %|>D share %|>I share %|>Length "
                             "%|>Net WER change|>Net CER change");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        const StageSummary *stage = headline_of(system);
        document_text_cell(document, system->name);
        add_percent_cell(document, stage->measures[MEASURE_EXACT_MATCH_RATE]);
        for (TotalFigure edit = TOTAL_SUBSTITUTIONS; edit <= TOTAL_INSERTIONS; edit++) {
            add_percent_cell(document, totals_share(stage->score.tally.words, edit));
        }
        add_percent_cell(document, stage->measures[MEASURE_LENGTH_RATIO]);
        add_change_cell(document, system->stage_count > 1 ? &stage->total_change : NULL,
                        RATE_WORDS);
        add_change_cell(document, system->stage_count > 1 ? &stage->total_change : NULL,
                        RATE_CHARS);
    }
}

static void add_score_row(const char *first, const Score *score, bool with_cer,
                          Document *document) {
    document_text_cell(document, first);
    document_text_cell(document, score->name);
    add_word_cells(document, score);
    document_text_cell(document, with_cer ? as_percent(score_rate(score, RATE_CHARS)).text : "");
}

void describe_references(const Summary *summary, Document *document) {
    if (!summary->transcriber_count) {
        return;
    }
    document_heading(document, "Several references");
    document_table(document, "System|Reference|>Words|>Errors|>WER %|>CER %");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t at = 0; at < summary->transcriber_count; at++) {
            add_score_row(at ? "" : system->name, &system->by_transcriber[at], true, document);
        }
        if (system->has_mr_wer) {
            add_score_row("", &system->mr_wer, false, document);
        }
    }
    document_paragraph(document,
                       "How far the transcribers disagree with one another is the human floor:");
    document_table(document, "Reference|Against|>Words|>Errors|>WER %|>CER %");
    for (size_t i = 0; i < summary->disagreement_count; i++) {
        const Disagreement *pair = &summary->disagreements[i];
        add_score_row(pair->reference, &pair->score, true, document);
    }
    for (size_t i = 0; i < summary->transcriber_count; i++) {
        uint64_t lost = summary->transcribers[i].unmapped.total;
        if (lost) {
            document_verbatim(document, "%s has %s unmapped character%s.",
                              summary->transcribers[i].name, as_count(lost).text, plural(lost));
        }
    }
}
