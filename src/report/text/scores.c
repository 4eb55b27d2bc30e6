/* The tables of a summary's rates: by stage, cause and transcriber, on the control, and under a
   moving denominator. */
#include "report/text/describe.h"

enum { SHOWN_MERGES = 30, SHOWN_SPELLINGS = 8 };

static Figure as_rate(const Score *score, size_t rate) {
    return as_percent(score_rate(score, rate));
}

/* S, D, I and H. */
static void add_edit_cells(Document *document, Totals totals) {
    document_cells(document, as_count(totals.substitutions).text, as_count(totals.deletions).text,
                   as_count(totals.insertions).text, as_count(totals.hits).text);
}

/* Two names, and the words, errors and WER. */
static void add_word_cells(Document *document, const char *first, const Score *score) {
    document_cells(
        document, first, score->name, as_count(totals_reference_size(score->tally.words)).text,
        as_count(totals_errors(score->tally.words)).text, as_rate(score, RATE_WORDS).text);
}

/* `change` is NULL in a row that follows no stage. */
static void add_stage_row(const SystemSummary *system, const Score *score, const RateChange *change,
                          Document *document) {
    bool first = score == (system->has_as_written ? &system->as_written : &system->stages[0].score);
    bool half_folded = system->has_as_written && score == &system->stages[0].score;
    bool is_headline = score == &headline_of(system)->score;
    document_text_cell(document, first ? system->name : "");
    document_cell(document, "%s%s", score->name, half_folded ? " (reference folded)" : "");
    document_cells(
        document, as_rate(score, RATE_WORDS).text,
        as_interval(score->intervals[RATE_WORDS], as_percent).text,
        change ? as_points(change->rates[RATE_WORDS]).text : "",
        change && document->wide ? as_interval(change->intervals[RATE_WORDS], as_points).text : "",
        as_rate(score, RATE_CHARS).text,
        document->wide ? as_interval(score->intervals[RATE_CHARS], as_percent).text : "",
        change ? as_points(change->rates[RATE_CHARS]).text : "");
    add_edit_cells(document, score->tally.words);
    document_text_cell(document,
                       is_headline ? as_count(system->transcript.unmapped.total).text : "");
}

void describe_stages(const Summary *summary, Document *document) {
    bool any_as_written = false;
    document_table(document, "System|Stage|>WER %|>95% interval|>Change|>95% interval|>CER %|>95% "
                             "interval|>Change|>S|>D|>I|>H|>Unmapped");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (system->has_as_written) {
            add_stage_row(system, &system->as_written, NULL, document);
            any_as_written = true;
        }
        for (size_t at = 0; at < system->stage_count; at++) {
            const StageSummary *stage = &system->stages[at];
            add_stage_row(system, &stage->score, at ? &stage->change : NULL, document);
        }
    }
    if (any_as_written) {
        document_paragraph(
            document,
            "The row \"as written\" is the score before any normalisation. The stage %s "
            "is not: it sets the hypothesis against a reference that is folded already.",
            summary->profile.stage_names[0]);
    }
}

void describe_edit_shares(const Summary *summary, Document *document) {
    document_table(document, "System|>Exact words %|>S share %|>D share %|>I share %|>Length "
                             "%|>Net WER change|>Net CER change");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        const StageSummary *stage = headline_of(system);
        Totals words = stage->score.tally.words;
        const double *change = stage->total_change.rates;
        document_cells(document, system->name,
                       as_percent(stage->measures[MEASURE_EXACT_MATCH_RATE]).text,
                       as_percent(totals_share(words, TOTAL_SUBSTITUTIONS)).text,
                       as_percent(totals_share(words, TOTAL_DELETIONS)).text,
                       as_percent(totals_share(words, TOTAL_INSERTIONS)).text,
                       as_percent(stage->measures[MEASURE_LENGTH_RATIO]).text,
                       system->stage_count > 1 ? as_points(change[RATE_WORDS]).text : "",
                       system->stage_count > 1 ? as_points(change[RATE_CHARS]).text : "");
    }
}

static void add_errors_cell(uint64_t errors, Totals totals, Document *document) {
    document_cell(document, "%s (%s)",
                  as_percent(ratio(errors, totals_reference_size(totals))).text,
                  as_count(errors).text);
}

/* A row for each system that has causes for that rate. Returns whether any has. */
static bool add_cause_table(const Summary *summary, size_t rate, Document *document) {
    bool of_words = rate == RATE_WORDS;
    size_t rows = 0;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        const Tally *tally = &headline_of(system)->score.tally;
        const uint64_t *causes = of_words ? tally->causes : tally->char_causes;
        uint64_t missing = of_words ? system->missing_errors : system->missing_char_errors;
        if (of_words ? system->unattributed != NULL : !tally->has_char_causes) {
            continue;
        }
        if (!rows++) {
            document_heading(document, "%s errors by cause, in points of %s (and errors)",
                             of_words ? "Word" : "Character", of_words ? "WER" : "CER");
            document_table(document,
                           "System|>Unmapped|>Reading|>Spacing|>Recognition|>Of which missing");
        }
        document_text_cell(document, system->name);
        for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
            add_errors_cell(causes[cause], tally_totals(tally, rate), document);
        }
        if (missing) {
            add_errors_cell(missing, tally_totals(tally, rate), document);
        } else {
            document_text_cell(document, "");
        }
    }
    return rows > 0;
}

void describe_word_causes(const Summary *summary, Document *document) {
    if (add_cause_table(summary, RATE_WORDS, document)) {
        document_paragraph(document, "Unmapped: %s Reading: %s Spacing: %s Recognition: %s",
                           CAUSE_MEANINGS[CAUSE_UNMAPPED], CAUSE_MEANINGS[CAUSE_READING],
                           CAUSE_MEANINGS[CAUSE_SPACING], CAUSE_MEANINGS[CAUSE_RECOGNITION]);
        document_note(document, note_causes, summary);
    }
}

void describe_char_causes(const Summary *summary, Document *document) {
    const char *reason = NULL;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (!headline_of(system)->score.tally.has_char_causes && !system->unattributed) {
            reason = system->chars_unattributed;
        }
    }
    add_cause_table(summary, RATE_CHARS, document);
    if (reason) {
        document_paragraph(document, "Character errors are not split by cause, because %s.",
                           reason);
    }
}

static void add_control_row(const Score *score, const char *suffix, Document *document) {
    document_cell(document, "%s%s", score->name, suffix);
    document_cells(document, as_rate(score, RATE_WORDS).text, as_rate(score, RATE_CHARS).text);
    add_edit_cells(document, score->tally.words);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        bool shown = score->attributed && (document->wide || cause == CAUSE_RECOGNITION);
        document_text_cell(document, shown ? as_percent(score_cause_rate(score, cause)).text : "");
    }
}

void describe_control(const Summary *summary, Document *document) {
    if (!summary->has_control) {
        return;
    }
    uint64_t segments = summary->control.tally.segments;
    document_heading(document, "The pipeline's floor, on the control's %s segment%s",
                     as_count(segments).text, plural(segments));
    document_table(
        document,
        "Transcript|>WER %|>CER %|>S|>D|>I|>H|>Unmapped %|>Reading %|>Spacing %|>Recognition %");
    add_control_row(&summary->control, " (control)", document);
    for (size_t i = 0; i < summary->system_count; i++) {
        add_control_row(&summary->systems[i].on_control, "", document);
    }
    document_paragraph(
        document, "The control is a correct transcript, so its WER is what the pipeline alone "
                  "costs. That floor is not the pipeline's part of a system's errors: it is "
                  "measured on the control's segments only, and a word that a system got wrong is "
                  "charged to the recogniser even if the pipeline would have spoiled it too.");
}

/* Returns where the next group starts. */
static size_t add_merge_row(const MergeList *merges, size_t first, Document *document) {
    document_cell(document, "%.*s", SPAN_ARGS(merges->items[first].folded));
    size_t at = first;
    do {
        const MergedSpelling *word = &merges->items[at];
        if (at - first < SHOWN_SPELLINGS) {
            buffer_format(&document->text, "%s%.*s (%s)", at > first ? ", " : "",
                          SPAN_ARGS(word->spelling), as_count(word->count).text);
        }
        buffer_add_text(&document->text, at - first == SHOWN_SPELLINGS ? ", ..." : "");
    } while (++at < merges->words && !merge_starts_group(merges, at));
    document_end(document, PASSAGE_CELL);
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
            add_word_cells(document, at ? "" : system->name, &row->score);
            document_text_cell(document, at ? as_points(row->change).text : "");
            document_text_cell(document, at ? as_points(row->from_agreement).text : "");
            document_text_cell(document, at ? as_points(row->from_size).text : "");
        }
    }
    document_paragraph(
        document, "Here the reference moves with the stages, so part of each change against the "
                  "first row is only a change in its size. These are not the scores to report.");
}

static void add_score_row(const char *first, const Score *score, bool with_cer,
                          Document *document) {
    add_word_cells(document, first, score);
    document_text_cell(document, with_cer ? as_rate(score, RATE_CHARS).text : "");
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
