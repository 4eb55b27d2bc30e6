/* The tables and sentences of a summary. */
#include "report/text/summary.h"

#include "report/text/attribution.h"
#include "report/text/cells.h"
#include "report/text/notes.h"
#include "report/text/statistics.h"

/* What a terminal shows of long lists. */
enum { SHORT_GROUPS = 50, SHORT_CHARACTERS = 5 };

const char *const LEFT_OUT_REASONS[] = {[LEFT_OUT_WHERE] = "by --where",
                                        [LEFT_OUT_IDS] = "by --ids",
                                        [LEFT_OUT_DURATION] = "as too short",
                                        [LEFT_OUT_IGNORED] = "as marked to be ignored"};

void add_reference_size(const ReferenceSummary *reference, Buffer *out) {
    buffer_format(out, "%s segment%s, %s word%s and %s character%s",
                  as_count(reference->segments).text, plural(reference->segments),
                  as_count(reference->words).text, plural(reference->words),
                  as_count(reference->chars).text, plural(reference->chars));
}

static void describe_reference(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    Buffer line = {0};
    add_reference_size(reference, &line);
    if (isfinite(reference->duration)) {
        uint64_t tenths = (uint64_t)llround(fmin(fabs(reference->duration), 1e15) * 10);
        buffer_format(&line, ", %s.%u s", as_count(tenths / 10).text, (unsigned)(tenths % 10));
        if (reference->timed < reference->segments) {
            buffer_format(&line, " in the %s with a known duration",
                          as_count(reference->timed).text);
        }
    }
    document_paragraph(document, "Reference: %s; %s unmapped. Profile: %s.%s", buffer_text(&line),
                       as_count(reference->transcript.unmapped.total).text, summary->profile.id,
                       reference->size_varies
                           ? " Choices or optional words make the denominator vary: it is the "
                             "length of the path that each system takes, here the first system's."
                           : "");
    document_take_scratch(document, &line);
}

/* Empty for the first stage. */
static void add_change_cell(Document *document, const SystemSummary *system,
                            const StageSummary *stage, double change) {
    document_text_cell(document, stage == system->stages ? "" : as_points(change).text);
}

static void add_stage_row(const SystemSummary *system, const StageSummary *stage,
                          Document *document) {
    const Score *score = &stage->score;
    document_text_cell(document, stage == system->stages ? system->name : "");
    document_text_cell(document, score->name);
    add_percent_cell(document, score_rate(score, RATE_WORDS));
    document_text_cell(document, as_interval(score->intervals[RATE_WORDS], as_percent).text);
    add_change_cell(document, system, stage, stage->change.rates[RATE_WORDS]);
    add_percent_cell(document, score_rate(score, RATE_CHARS));
    add_change_cell(document, system, stage, stage->change.rates[RATE_CHARS]);
    add_edit_cells(document, score->tally.words);
    document_text_cell(document, stage == headline_of(system)
                                     ? as_count(system->transcript.unmapped.total).text
                                     : "");
}

static void describe_scores(const Summary *summary, Document *document) {
    document_table(
        document, "System|Stage|>WER %|>95% interval|>Change|>CER %|>Change|>S|>D|>I|>H|>Unmapped");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t stage = 0; stage < system->stage_count; stage++) {
            add_stage_row(system, &system->stages[stage], document);
        }
    }
    document_note(document, note_intervals, summary);
}

static void describe_shape(const Summary *summary, Document *document) {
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
        add_change_cell(document, system, stage, stage->total_change.rates[RATE_WORDS]);
        add_change_cell(document, system, stage, stage->total_change.rates[RATE_CHARS]);
    }
}

static void describe_column(const Summary *summary, size_t column, bool full, Document *document) {
    size_t count = summary->columns[column].group_count;
    size_t shown = full ? count : size_min(count, SHORT_GROUPS);
    document_heading(document, "By %s", summary->columns[column].name);
    document_table(document,
                   "System|Group|>Segments|>Words|>WER %|>95% interval|>CER %|>Recognition %");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t at = 0; at < shown; at++) {
            const Score *group = &system->groups[column][at];
            document_text_cell(document, at == 0 && summary->system_count > 1 ? system->name : "");
            document_text_cell(document, group->name[0] ? group->name : "(none)");
            document_count_cell(document, group->tally.segments);
            document_count_cell(document, totals_reference_size(group->tally.words));
            add_percent_cell(document, score_rate(group, RATE_WORDS));
            document_text_cell(document,
                               as_interval(group->intervals[RATE_WORDS], as_percent).text);
            add_percent_cell(document, score_rate(group, RATE_CHARS));
            add_recognition_cell(document, group);
        }
    }
    if (shown < count) {
        document_paragraph(document,
                           "These are the first %zu of %s groups; --out and --json give them all.",
                           shown, as_count(count).text);
    }
}

static void add_unmapped_rows(const UnmappedLog *log, const char *name, bool full,
                              Document *document) {
    size_t shown = full ? log->entries.count : size_min(log->entries.count, SHORT_CHARACTERS);
    for (size_t i = 0; i < shown; i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        document_text_cell(document, i ? "" : name);
        document_text_cell(document, codepoint_label(entry->codepoint).text);
        document_text_cell(document, character_name(entry->codepoint).text);
        document_count_cell(document, entry->count);
        document_cell(document, "%.*s", SPAN_ARGS(entry->example));
    }
    if (shown < log->entries.count) {
        document_text_cell(document, "");
        document_text_cell(document, "");
        document_cell(document, "and %zu more; `orthofold audit` lists them",
                      log->entries.count - shown);
        document_text_cell(document, "");
        document_text_cell(document, "");
    }
}

static void describe_unmapped(const Summary *summary, bool full, Document *document) {
    uint64_t total = summary->reference.transcript.unmapped.total;
    for (size_t i = 0; i < summary->system_count; i++) {
        total += summary->systems[i].transcript.unmapped.total;
    }
    if (!total) {
        return;
    }
    document_heading(document, "Unmapped characters");
    document_table(document, "In|Code point|Name|>Count|Example");
    add_unmapped_rows(&summary->reference.transcript.unmapped, "reference", full, document);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        add_unmapped_rows(&system->transcript.unmapped, system->name, full, document);
    }
}

static void add_score_row(const char *first, const Score *score, bool with_cer,
                          Document *document) {
    document_text_cell(document, first);
    document_text_cell(document, score->name);
    add_word_cells(document, score);
    document_text_cell(document, with_cer ? as_percent(score_rate(score, RATE_CHARS)).text : "");
}

static void describe_references(const Summary *summary, Document *document) {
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

static void add_if_any(Buffer *line, uint64_t count, const char *what) {
    if (count) {
        buffer_format(line, "; %s %s", as_count(count).text, what);
    }
}

static void describe_file(const TranscriptSummary *transcript, Buffer *line, Document *document) {
    uint64_t identical = 0;
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        identical += transcript->duplicates[i].identical;
    }
    add_if_any(line, identical, "repeated and identical, dropped");
    add_if_any(line, transcript->duplicate_count - identical, "repeated and conflicting, dropped");
    add_if_any(line, transcript->tags, transcript->tags == 1 ? "tag dropped" : "tags dropped");
    if (transcript->reading) {
        buffer_format(line, "; read as %s", transcript->reading);
    }
    document_verbatim(document, "%s.", buffer_text(line));
    document_take_scratch(document, line);
}

static void describe_coverage(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    Buffer line = {0};
    document_heading(document, "Coverage");
    buffer_format(&line, "reference: %s segment%s", as_count(reference->segments).text,
                  plural(reference->segments));
    for (size_t reason = KEPT + 1; reason < COUNT_OF(LEFT_OUT_REASONS); reason++) {
        if (reference->excluded_by[reason]) {
            buffer_format(&line, "; %s excluded %s", as_count(reference->excluded_by[reason]).text,
                          LEFT_OUT_REASONS[reason]);
        }
    }
    describe_file(&reference->transcript, &line, document);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        buffer_format(&line, "%s: %s joined by %s", system->name,
                      as_count(reference->segments - system->missing.count).text,
                      system->joined_by);
        add_if_any(&line, system->missing.count, "missing");
        add_if_any(&line, system->extra.count, "extra");
        add_if_any(&line, system->excluded, "excluded");
        describe_file(&system->transcript, &line, document);
    }
}

void describe_summary(const Summary *summary, bool full, Document *document) {
    describe_reference(summary, document);
    describe_scores(summary, document);
    describe_shape(summary, document);
    describe_attribution(summary, document);
    describe_control(summary, document);
    describe_merges(summary, full, document);
    describe_denominator(summary, document);
    describe_references(summary, document);
    describe_statistics(summary, full, document);
    for (size_t column = 0; column < summary->column_count; column++) {
        describe_column(summary, column, full, document);
    }
    describe_unmapped(summary, full, document);
    describe_coverage(summary, document);
    document_heading(document, "Signature");
    document_verbatim(document, "%s", summary->signature);
}
