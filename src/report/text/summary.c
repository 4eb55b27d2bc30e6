/* The order of a summary: the answer first, and the signature last. */
#include "report/text/summary.h"

#include "report/text/attribution.h"
#include "report/text/char_causes.h"
#include "report/text/coverage.h"
#include "report/text/flags.h"
#include "report/text/groups.h"
#include "report/text/held_out.h"
#include "report/text/methods.h"
#include "report/text/own_script.h"
#include "report/text/scores.h"
#include "report/text/statistics.h"

static void add_rate(const Score *score, size_t rate, Buffer *out) {
    double value = score_rate(score, rate);
    buffer_format(out, "%s %s%s", rate == RATE_WORDS ? "WER" : "CER", as_percent(value).text,
                  isnan(value) ? "" : "%");
}

static void describe_answer(const Summary *summary, const SystemSummary *system,
                            Document *document) {
    const Score *score = &headline_of(system)->score;
    size_t lead = summary->reference.words_are_phrases ? RATE_CHARS : RATE_WORDS;
    Buffer text = {0};
    buffer_format(&text, "%s: ", system->name);
    add_rate(score, lead, &text);
    if (!isnan(score->intervals[lead].low)) {
        buffer_format(&text, " (95%% interval %s)",
                      as_interval(score->intervals[lead], as_percent).text);
    } else if (summary->intervals.resamples && !isnan(score_rate(score, lead))) {
        buffer_format(&text, " (too few %ss for an interval)", unit_name(summary->intervals.unit));
    }
    if (lead == RATE_WORDS) {
        buffer_add_text(&text, ", ");
        add_rate(score, RATE_CHARS, &text);
        buffer_add_text(&text, ". ");
        note_attribution(system, &text);
    } else {
        buffer_add_byte(&text, '.');
    }
    document_take_paragraph(document, &text);
}

static void describe_reference(const Summary *summary, Document *document) {
    const ReferenceSummary *reference = &summary->reference;
    Buffer line = {0};
    buffer_add_text(&line, "Reference: ");
    add_reference_size(reference, &line);
    add_reference_duration(reference, &line);
    buffer_format(&line, "; %s unmapped. Profile: %s.",
                  as_count(reference->transcript.unmapped.total).text, summary->profile.label);
    document_take_paragraph(document, &line);
}

static void note_varying_size(const Summary *summary, Buffer *out) {
    if (summary->reference.size_varies) {
        buffer_add_text(out, "Choices or optional words make the denominator vary: it is the "
                             "length of the path that "
                             "each system takes, here the first system's.");
    }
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
    document_note(document, note_flags, summary);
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
    describe_shape(summary, document);
    describe_attribution(summary, document);
    describe_char_causes(summary, document);
    describe_findings(summary, document);
    describe_merges(summary, document);
    describe_comparisons(summary, true, document);
    describe_spread(summary, document);
    describe_groups(summary, true, document);
    describe_unmapped(summary, true, document);
}

void describe_summary(const Summary *summary, SummaryKind kind, Document *document) {
    if (kind == SUMMARY_PAPER) {
        document_heading(document, "Methods");
        document_note(document, note_methods, summary);
        describe_fold(&summary->profile, document);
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
    document_note(document, note_varying_size, summary);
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
