/* The sentences that the printed summary and report.html share. */
#include "report/text/describe.h"

const char *const CAUSE_MEANINGS[] = {
    "The word holds a character that the profile's tables lack, and is otherwise right.",
    "The word can be read as the reference has it, but the profile chose another reading.",
    "The letters are right, but the two sides put their spaces in different places.",
    "None of the other causes explains the error, so it is charged to the recogniser."};

/* Says how the groups' intervals are made, where that may differ from the overall ones. */
static void explain_group_intervals(const Summary *summary, Buffer *out) {
    bool some_small = false;
    bool some_without = false;
    for (size_t i = 0; i < summary->column_count; i++) {
        const GroupColumn *column = &summary->columns[i];
        if (summary->intervals.unit && !column->unit) {
            buffer_format(out, " Each %s's own interval is by segment.", column->name);
        }
        for (size_t group = 0; group < column->group_count; group++) {
            const Score *score = &summary->systems[0].groups[i][group];
            some_small |= column->unit || score->tally.segments < FEWEST_BOOTSTRAP_UNITS;
            some_without |= isnan(score->intervals[RATE_WORDS].low);
        }
    }
    if (some_small && summary->intervals.units >= FEWEST_BOOTSTRAP_UNITS) {
        buffer_format(out, " A group with under %d units has a cluster-robust t interval.",
                      FEWEST_BOOTSTRAP_UNITS);
    }
    if (some_without) {
        buffer_format(out, " A group with under %d units that have words has no interval.",
                      FEWEST_INTERVAL_UNITS);
    }
}

void note_intervals(const Summary *summary, Buffer *out) {
    const IntervalMethod *method = &summary->intervals;
    const char *unit = unit_name(method->unit);
    if (!method->resamples) {
        return;
    }
    if (method->units < FEWEST_INTERVAL_UNITS) {
        buffer_format(out,
                      "There are no overall intervals: they need %d %ss with reference words, and "
                      "there %s %s.",
                      FEWEST_INTERVAL_UNITS, unit, method->units == 1 ? "is" : "are",
                      as_count(method->units).text);
    } else if (method->units < FEWEST_BOOTSTRAP_UNITS) {
        buffer_format(
            out, "Intervals: 95%%, cluster-robust t by %s (%s units, too few for a bootstrap).",
            unit, as_count(method->units).text);
    } else {
        buffer_format(out,
                      "Intervals: 95%%, percentile bootstrap by %s (%s units, %s resamples, "
                      "seed %llu).",
                      unit, as_count(method->units).text, as_count(method->resamples).text,
                      (unsigned long long)method->seed);
    }
    if (method->units >= FEWEST_INTERVAL_UNITS && !method->unit) {
        buffer_add_text(out, " They hold for these speakers only.");
    }
    explain_group_intervals(summary, out);
}

static void add_share(Buffer *out, uint64_t errors, uint64_t size) {
    if (size) {
        buffer_format(out, " (%s points of the WER)", as_percent(ratio(errors, size)).text);
    }
}

static void add_pipeline_causes(const Tally *tally, Buffer *out) {
    static const char *const ORIGINS[] = {[CAUSE_UNMAPPED] = "characters that the tables lack",
                                          [CAUSE_READING] = "writing that can be read in two ways",
                                          [CAUSE_SPACING] = "word spacing"};
    size_t listed = 0;
    for (size_t cause = 0; cause < COUNT_OF(ORIGINS); cause++) {
        if (tally->causes[cause]) {
            buffer_format(out, "%s%s from %s", listed++ ? ", " : ": ",
                          as_count(tally->causes[cause]).text, ORIGINS[cause]);
        }
    }
}

void note_attribution(const SystemSummary *system, Buffer *out) {
    const Tally *tally = &headline_of(system)->score.tally;
    size_t start = out->size;
    add_own_script(&system->own_script, out);
    /* Beside a range or a measurement, a second figure in points would only mislead. */
    uint64_t size = out->size > start ? 0 : totals_reference_size(tally->words);
    uint64_t errors = totals_errors(tally->words);
    uint64_t own = tally->causes[CAUSE_RECOGNITION];
    if (system->unattributed || !errors) {
        buffer_format(out, errors ? "The errors are not split by cause, because %s." : "%s",
                      errors ? system->unattributed : "There are no word errors.");
        return;
    }
    if (own == errors) {
        buffer_format(out, "%s %s word error%s charged to the recogniser",
                      errors == 1 ? "The" : "All", as_count(errors).text,
                      errors == 1 ? " is" : "s are");
    } else {
        buffer_format(out, "%s %s word error%s, an estimated %s %s the recogniser's",
                      system->own_script.segments ? "By the profile alone, of" : "Of",
                      as_count(errors).text, plural(errors), as_count(own).text,
                      own == 1 ? "is" : "are");
        add_share(out, own, size);
    }
    if (system->missing_errors) {
        buffer_format(out, ", %s of them in segments that it has no text for%s",
                      as_count(system->missing_errors).text, own < errors ? "," : "");
    }
    if (own < errors) {
        buffer_format(out, " and %s %s the scoring pipeline's", as_count(errors - own).text,
                      errors - own == 1 ? "is" : "are");
        add_share(out, errors - own, size);
        add_pipeline_causes(tally, out);
    }
    buffer_add_byte(out, '.');
    uint64_t own_chars = tally->char_causes[CAUSE_RECOGNITION];
    uint64_t chars = totals_reference_size(tally->chars);
    if (tally->has_char_causes && own_chars < totals_errors(tally->chars) && chars) {
        buffer_format(out, " Of the CER, %s points are the recogniser's.",
                      as_percent(ratio(own_chars, chars)).text);
    }
    if (system->cut_segments) {
        buffer_format(out,
                      " %s segment%s over %s words had to be cut into pieces, so the pipeline's "
                      "part may be larger.",
                      as_count(system->cut_segments).text, plural(system->cut_segments),
                      as_count(EXACT_WORDS).text);
    }
}

void note_causes(const Summary *summary, Buffer *out) {
    bool any = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        any |= !summary->systems[i].unattributed;
    }
    if (any) {
        buffer_add_text(
            out, "The split by cause is an estimate, not a bound, and does not replace the WER. "
                 "Spacing may be the writer's habit or the recogniser's fault.");
    }
}

void note_why_cer(const Summary *summary, Buffer *out) {
    if (summary->reference.words_are_phrases) {
        buffer_add_text(out, "The reference's script has no spaces between words, so its words are "
                             "whole phrases and WER says little; CER is the figure to compare.");
        buffer_add_text(out, summary->profile.characters_are_words
                                 ? ""
                                 : " Under --profile basic each Han or kana character is a word.");
    }
}

void note_merges(const Summary *summary, Buffer *out) {
    const MergeList *merges = &summary->reference.merges;
    if (!merges->groups) {
        buffer_add_text(out, summary->reference.has_merges
                                 ? "The fold makes no two different words of the reference alike."
                                 : "");
        return;
    }
    buffer_format(
        out,
        "The fold turns %s different words of the reference into %s, so a system can write one for "
        "another and be counted right.",
        as_count(merges->words).text, as_count(merges->groups).text);
    size_t listed = 0;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (system->counted_merges) {
            buffer_format(out, "%s%s %s",
                          listed++ ? ", " : " Words that may be right only for that reason: ",
                          system->name, as_count(system->merged_hits).text);
        }
    }
    buffer_add_text(out, listed ? "." : "");
}

void note_system_flags(const SystemSummary *system, Buffer *out) {
    uint64_t looping = system->by_flag[FLAG_LOOP].segments;
    uint64_t foreign = system->by_flag[FLAG_SCRIPT].segments;
    double without = totals_rate(system->by_flag[FLAG_NONE].words);
    if (!looping && !foreign) {
        return;
    }
    buffer_format(out, "%sIn %s, ", out->size ? " " : "", system->name);
    if (looping) {
        buffer_format(out, "%s %s", as_count(looping).text,
                      looping == 1 ? "segment loops" : "segments loop");
    }
    if (foreign) {
        buffer_format(out, "%s%s %s in another script", looping ? " and " : "",
                      as_count(foreign).text, foreign == 1 ? "segment is" : "segments are");
    }
    if (!isnan(without)) {
        buffer_format(out, "; without %s, WER is %s%%", looping + foreign == 1 ? "it" : "them",
                      as_percent(without).text);
    }
    buffer_add_byte(out, '.');
}

void add_held_out(const HeldOut *figures, Buffer *out) {
    if (figures->words) {
        buffer_format(out,
                      "On %s held-out words, a correct transcript scored %s%% WER, of which %s "
                      "points were called recognition; %s%% of planted one-letter errors were "
                      "forgiven.",
                      as_count(figures->words).text, as_percent(figures->wer).text,
                      as_percent(figures->recognition).text, as_percent(figures->forgiven).text);
    }
}

void note_held_out(const Summary *summary, Buffer *out) {
    buffer_add_text(out, summary->profile.held_out.words ? "This profile was learned. " : "");
    add_held_out(&summary->profile.held_out, out);
}

void document_note(Document *document, SummaryNote *note, const Summary *summary) {
    note(summary, &document->text);
    document_end(document, PASSAGE_PARAGRAPH);
}
