/* A whole summary, with the answer first and the signature last; and a results folder's README. */
#include "report/text/describe.h"

#include "base/embedded.h"

#include <unicode/uvernum.h>

enum { SHORT_CHARACTERS = 3 };

/* Each follows "excluded". */
static const char *const LEFT_OUT_REASONS[LEFT_OUT_COUNT] = {
    [LEFT_OUT_WHERE] = "by --where",
    [LEFT_OUT_IDS] = "by --ids",
    [LEFT_OUT_DURATION] = "as too short",
    [LEFT_OUT_IGNORED] = "as marked to be ignored",
    [LEFT_OUT_UNINTELLIGIBLE] = "as unintelligible",
    [LEFT_OUT_TIER] = "on a tier that was not chosen",
    [LEFT_OUT_LEARNED] = "as text that the profile learned from"};

static void add_unmapped_rows(const UnmappedLog *log, const char *name, bool full,
                              Document *document) {
    size_t shown = full ? log->entries.count : size_min(log->entries.count, SHORT_CHARACTERS);
    for (size_t i = 0; i < shown; i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        document_cells(document, i ? "" : name, codepoint_label(entry->codepoint).text,
                       character_name(entry->codepoint).text, as_count(entry->count).text);
        document_cell(document, "%.*s", SPAN_ARGS(entry->example));
    }
    if (shown < log->entries.count) {
        document_cells(document, "", "");
        document_cell(document, "and %zu more; `orthofold audit` lists them",
                      log->entries.count - shown);
        document_cells(document, "", "");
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

static void add_if_any(Buffer *line, uint64_t count, const char *what) {
    if (count) {
        buffer_format(line, "; %s %s", as_count(count).text, what);
    }
}

static void end_file_line(const TranscriptSummary *transcript, Document *document) {
    Buffer *line = &document->text;
    uint64_t identical = 0;
    for (size_t i = 0; i < transcript->duplicate_count; i++) {
        identical += transcript->duplicates[i].identical;
    }
    add_if_any(line, identical, "repeated and identical, dropped");
    add_if_any(line, transcript->duplicate_count - identical, "repeated and conflicting, dropped");
    add_if_any(line, transcript->dropped_rows - transcript->duplicate_count,
               "repeated, dropped before freezing");
    add_if_any(line, transcript->tags, transcript->tags == 1 ? "tag dropped" : "tags dropped");
    if (transcript->reading) {
        buffer_format(line, "; read as %s", transcript->reading);
    }
    document_verbatim(document, ".");
}

/* A line on how the reference and each system were read and joined. */
static void describe_coverage(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    Buffer *line = &document->text;
    document_heading(document, "Coverage");
    buffer_format(line, "reference: %s segment%s", as_count(reference->segments).text,
                  plural(reference->segments));
    for (size_t reason = KEPT + 1; reason < COUNT_OF(LEFT_OUT_REASONS); reason++) {
        if (reference->excluded_by[reason]) {
            buffer_format(line, "; %s excluded %s", as_count(reference->excluded_by[reason]).text,
                          LEFT_OUT_REASONS[reason]);
        }
    }
    end_file_line(&reference->transcript, document);
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        buffer_format(line, "%s: %s joined by %s", system->name,
                      as_count(reference->segments - system->missing.count).text,
                      system->joined_by);
        add_if_any(line, system->missing.count, "missing");
        add_if_any(line, system->extra.count, "extra");
        add_if_any(line, system->excluded, "excluded");
        if (system->gaps.words) {
            buffer_format(line, "; %s word%s in %.1f s of gaps, %s",
                          as_count(system->gaps.words).text, plural(system->gaps.words),
                          system->gaps.seconds, system->gaps.ignored ? "left out" : "counted");
        }
        end_file_line(&system->transcript, document);
    }
}

static void describe_answer(const Summary *summary, const SystemSummary *system,
                            Document *document) {
    const Score *score = &headline_of(system)->score;
    size_t lead = summary->reference.words_are_phrases ? RATE_CHARS : RATE_WORDS;
    Buffer *out = &document->text;
    buffer_format(out, "%s: %s %s", system->name, lead == RATE_WORDS ? "WER" : "CER",
                  as_percent_with_sign(score_rate(score, lead)).text);
    if (!isnan(score->intervals[lead].low)) {
        buffer_format(out, " (95%% interval %s)",
                      as_interval(score->intervals[lead], as_percent).text);
    } else if (summary->intervals.resamples && !isnan(score_rate(score, lead))) {
        buffer_format(out, " (too few %ss for an interval)", unit_name(summary->intervals.unit));
    }
    if (lead == RATE_WORDS) {
        buffer_format(out, ", CER %s. ", as_percent_with_sign(score_rate(score, RATE_CHARS)).text);
        note_attribution(system, out);
    } else {
        buffer_add_byte(out, '.');
    }
    document_end(document, PASSAGE_PARAGRAPH);
}

static void describe_reference(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    buffer_add_text(&document->text, "Reference: ");
    add_reference_size(reference, &document->text);
    add_reference_duration(reference, &document->text);
    document_paragraph(document, "; %s unmapped. Profile: %s.",
                       as_count(reference->transcript.unmapped.total).text, summary->profile.label);
}

static void note_interval_advice(const Summary *summary, Buffer *out) {
    note_intervals(summary, out);
    if (summary->intervals.units >= FEWEST_INTERVAL_UNITS && !summary->intervals.unit) {
        buffer_add_text(out, " --unit speaker allows for differences between speakers.");
    }
}

static void note_merged_hits(const Summary *summary, Buffer *out) {
    uint64_t hits = 0;
    for (size_t i = 0; i < summary->system_count; i++) {
        hits += summary->systems[i].counted_merges ? summary->systems[i].merged_hits : 0;
    }
    if (hits) {
        note_merges(summary, out);
    }
}

/* The warnings went to another stream, which a saved summary lacks. */
static void describe_warnings(const Summary *summary, bool full, Document *document) {
    if (summary->warning_count) {
        document_heading(document, "Warnings");
    }
    for (size_t i = 0; i < summary->warning_count; i++) {
        Span rest = span_of(summary->warnings[i]);
        for (Span line; span_next(&rest, '\n', &line); rest = full ? rest : (Span){NULL, 0}) {
            document_verbatim(document, "%.*s",
                              (int)line.size - (!full && span_ends_with(line, ":")), line.data);
        }
    }
}

/* What only some runs have, and a reader must see in any case. */
static void describe_findings(const Summary *summary, Document *document) {
    document_note(document, note_held_out, summary);
    for (size_t i = 0; i < summary->system_count; i++) {
        note_system_flags(&summary->systems[i], &document->text);
    }
    document_end(document, PASSAGE_PARAGRAPH);
    describe_control(summary, document);
    describe_denominator(summary, document);
    describe_references(summary, document);
}

static void describe_briefly(const Summary *summary, Document *document) {
    describe_findings(summary, document);
    describe_comparisons(summary, false, document);
    describe_measured_differences(summary, document);
    describe_groups(summary, false, document);
    describe_unmapped(summary, false, document);
    document_note(document, note_merged_hits, summary);
}

static void describe_fully(const Summary *summary, Document *document) {
    describe_edit_shares(summary, document);
    describe_word_causes(summary, document);
    describe_char_causes(summary, document);
    describe_findings(summary, document);
    describe_merges(summary, document);
    describe_comparisons(summary, true, document);
    if (summary->systems[0].axes[AXIS_LENGTH].segments >= 2) {
        describe_segment_rates(summary, document);
        describe_bins(summary, AXIS_LENGTH, document);
        describe_bins(summary, AXIS_DURATION, document);
    }
    describe_groups(summary, true, document);
    describe_unmapped(summary, true, document);
}

void describe_summary(const Summary *summary, SummaryKind kind, Document *document) {
    if (kind == SUMMARY_PAPER) {
        describe_methods(summary, document);
        document_heading(document, "Results");
    }
    for (size_t i = 0; i < summary->system_count; i++) {
        describe_answer(summary, &summary->systems[i], document);
    }
    document_note(document, note_why_cer, summary);
    document_note(document, note_own_script, summary);
    if (kind != SUMMARY_PAPER) {
        describe_reference(summary, document);
    }
    if (kind != SUMMARY_BRIEF) {
        describe_own_script(summary, document);
    }
    if (summary->reference.size_varies) {
        document_paragraph(document,
                           "Choices or optional words make the denominator vary: it is the length "
                           "of the path that each system takes, here the first system's.");
    }
    describe_stages(summary, document);
    if (kind == SUMMARY_FULL) {
        document_note(document, note_interval_advice, summary);
    }
    (kind == SUMMARY_BRIEF ? describe_briefly : describe_fully)(summary, document);
    if (kind != SUMMARY_PAPER) {
        describe_coverage(summary, document);
    }
    describe_warnings(summary, kind == SUMMARY_FULL, document);
    document_heading(document,
                     kind == SUMMARY_BRIEF ? "Signature (--full shows more)" : "Signature");
    document_verbatim(document, "%s", summary->signature);
}

static void add_readme_exclusions(const Summary *summary, Buffer *out) {
    const ReferenceSummary *reference = &summary->reference;
    buffer_format(out, "EXCLUSIONS\n\nReference segments left out: %llu\n",
                  (unsigned long long)reference->excluded);
    for (size_t reason = KEPT + 1; reason < COUNT_OF(LEFT_OUT_REASONS); reason++) {
        if (reference->excluded_by[reason]) {
            buffer_format(out, "  %llu %s\n", (unsigned long long)reference->excluded_by[reason],
                          LEFT_OUT_REASONS[reason]);
        }
    }
    if (reference->transcript.dropped_rows) {
        buffer_format(out, "Reference rows dropped for a repeated id: %s\n",
                      as_count(reference->transcript.dropped_rows).text);
    }
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        buffer_format(out, "%s: %zu missing and scored as empty, %zu extra and %llu excluded\n",
                      system->name, system->missing.count, system->extra.count,
                      (unsigned long long)system->excluded);
    }
    buffer_add_byte(out, '\n');
}

static void add_readme_warnings(const Summary *summary, Buffer *out) {
    buffer_add_text(out, summary->warning_count ? "WARNINGS\n\n" : "");
    for (size_t i = 0; i < summary->warning_count; i++) {
        buffer_format(out, "- %s\n%s", summary->warnings[i],
                      i + 1 == summary->warning_count ? "\n" : "");
    }
}

void add_readme(const Summary *summary, const char *command, Buffer *out) {
    buffer_format(out,
                  "Speech recognition scores by orthofold %s, built with ICU " U_ICU_VERSION
                  "\n\nCommand:    %s\nSignature:  %s\n",
                  summary->version, command, summary->signature);
    if (summary->intervals.resamples) {
        buffer_format(out, "Seed:       %llu\nResamples:  %llu\n\n",
                      (unsigned long long)summary->intervals.seed,
                      (unsigned long long)summary->intervals.resamples);
    } else {
        buffer_add_text(out, "Seed:       none, as nothing was resampled\n\n");
    }
    add_readme_warnings(summary, out);
    add_readme_exclusions(summary, out);
    buffer_add(out, embedded_find(summary->with_text ? "src/report/assets/readme-files.txt"
                                                     : "src/report/assets/readme-no-text.txt"));
    buffer_add_byte(out, '\n');
    buffer_add(out, embedded_find("src/report/assets/readme-columns.txt"));
}
