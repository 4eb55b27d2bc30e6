/* Putting the sentences together. */
#include "report/text/notes.h"

void document_note(Document *document, SummaryNote *note, const Summary *summary) {
    Buffer text = {0};
    note(summary, &text);
    document_take_paragraph(document, &text);
}

/* Says how the groups' intervals are made, where that may differ from the overall ones. */
static void explain_group_intervals(const Summary *summary, Buffer *out) {
    bool some_small = false;
    for (size_t i = 0; i < summary->column_count; i++) {
        const GroupColumn *column = &summary->columns[i];
        if (summary->intervals.unit && !column->unit) {
            buffer_format(out, " Each %s's own interval is by segment.", column->name);
        }
        for (size_t group = 0; group < column->group_count; group++) {
            some_small |= column->unit || summary->systems[0].groups[i][group].tally.segments <
                                              FEWEST_BOOTSTRAP_UNITS;
        }
    }
    if (some_small && summary->intervals.units >= FEWEST_BOOTSTRAP_UNITS) {
        buffer_format(out, " A group with under %d units has a cluster-robust t interval.",
                      FEWEST_BOOTSTRAP_UNITS);
    }
}

void note_intervals(const Summary *summary, Buffer *out) {
    const IntervalMethod *method = &summary->intervals;
    const char *unit = unit_name(method->unit);
    if (!method->resamples) {
        return;
    }
    if (method->units < 2) {
        buffer_format(out, "There are no overall intervals: they need more than one %s.", unit);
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
    if (method->units >= 2 && !method->unit) {
        buffer_add_text(out, " They speak only for these speakers; --unit speaker allows for "
                             "differences between speakers.");
    }
    explain_group_intervals(summary, out);
}

void note_attribution(const SystemSummary *system, Buffer *out) {
    const Score *score = &headline_of(system)->score;
    uint64_t size = totals_reference_size(score->tally.words);
    uint64_t remain = score->tally.causes[CAUSE_RECOGNITION];
    if (system->unattributed) {
        buffer_format(out, "No attribution, because %s.", system->unattributed);
        return;
    }
    buffer_format(out,
                  "WER %s%s: %s points go if unmapped characters, readings and word spacing "
                  "are forgiven; %s remain",
                  as_percent(score_rate(score, RATE_WORDS)).text, size ? "%" : "",
                  as_percent(ratio(totals_errors(score->tally.words) - remain, size)).text,
                  as_percent(ratio(remain, size)).text);
    if (system->missing_errors) {
        buffer_format(out, ", of which %s are missing segments",
                      as_percent(ratio(system->missing_errors, size)).text);
    }
    if (system->cut_segments) {
        buffer_format(out,
                      ". %s segment%s over %s words had to be cut into pieces, so more might go",
                      as_count(system->cut_segments).text, plural(system->cut_segments),
                      as_count(EXACT_WORDS).text);
    }
    buffer_add_byte(out, '.');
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

void note_control(const Summary *summary, Buffer *out) {
    if (summary->has_control) {
        buffer_add_text(
            out, "The control is a correct transcript, so all its errors are the pipeline's.");
    }
}

void note_merges(const Summary *summary, Buffer *out) {
    const MergeList *merges = &summary->reference.merges;
    if (!merges->groups) {
        buffer_add_text(out, summary->reference.has_merges
                                 ? "The fold merges no two words of the reference."
                                 : "");
        return;
    }
    buffer_format(
        out,
        "The fold merges %s distinct reference words into %s. Hits that rest on such a merge: ",
        as_count(merges->words).text, as_count(merges->groups).text);
    size_t listed = 0;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (system->counted_merges) {
            buffer_format(out, "%s%s %s", listed++ ? ", " : "", system->name,
                          as_count(system->merged_hits).text);
        }
    }
    buffer_add_text(out, listed ? "." : "not counted.");
}

void note_comparisons(const Summary *summary, Buffer *out) {
    const IntervalMethod *method = &summary->intervals;
    bool all_resampled = true;
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const PairedTest *test = &summary->comparisons[i].all;
        all_resampled &= !isnan(test->p) && !test->exact;
    }
    buffer_add_text(out, "Differences are in points, and favour A when negative.");
    if (!method->resamples) {
        return;
    }
    buffer_format(out, " p is from a paired permutation test by %s", unit_name(method->unit));
    if (method->units >= 1 && method->units <= 5) {
        buffer_format(out, "; with %u unit%s it cannot go below %g", (unsigned)method->units,
                      plural(method->units), 2.0 / (1U << method->units));
    } else if (all_resampled) {
        buffer_format(out, "; %s resamples cannot take it below %.1g",
                      as_count(method->resamples).text, 1 / ((double)method->resamples + 1));
    }
    buffer_add_byte(out, '.');
}

void note_common(const Summary *summary, Buffer *out) {
    bool any = false;
    for (size_t i = 0; i < summary->comparison_count; i++) {
        any |= summary->comparisons[i].has_common;
    }
    if (any) {
        buffer_add_text(out, "Missing segments count as deletions above. On only the segments that "
                             "both systems have:");
    }
}

void note_spread(const Summary *summary, Buffer *out) {
    bool correlated = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            correlated |= !isnan(summary->systems[i].axes[axis].correlations[RATE_WORDS].rho);
        }
    }
    buffer_add_text(out, "Every segment weighs the same here, whatever its length.");
    if (correlated) {
        buffer_add_text(out, " rho is Spearman's. Short segments can have only a few rates, which "
                             "makes rho non-zero by construction.");
    }
}
