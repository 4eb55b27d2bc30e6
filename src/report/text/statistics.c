/* The statistics of a summary as tables. */
#include "report/text/statistics.h"

#include "report/text/cells.h"
#include "report/text/notes.h"

#define DIFFERENCE_COLUMNS ">WER A-B|>95% interval|>p|>p (Holm)"

/* Empty for NaN, so that a column of them is not shown. */
static void add_p_cell(Document *document, double p) {
    if (isnan(p)) {
        document_text_cell(document, "");
    } else if (p < 1e-300) {
        document_text_cell(document, "<1e-300");
    } else {
        document_cell(document, p < 0.0005 ? "%.0e" : "%.3f", p);
    }
}

static void add_signed_cell(Document *document, double value, int decimals) {
    if (isnan(value)) {
        document_text_cell(document, "");
    } else {
        document_cell(document, "%+.*f", decimals, value);
    }
}

static void describe_ranking(const Summary *summary, Document *document) {
    Buffer list = {0};
    for (size_t i = 0; i < summary->ranked_count; i++) {
        const SystemSummary *system = summary->ranking[i];
        buffer_format(&list, "%s%s. %s (%s%%)%s",
                      i ? ", " : "By WER: ", as_count(system->rank).text, system->name,
                      as_percent(score_rate(&headline_of(system)->score, RATE_WORDS)).text,
                      i + 1 == summary->ranked_count ? "." : "");
    }
    document_take_paragraph(document, &list);
}

static void add_difference_cells(Document *document, const Summary *summary,
                                 const PairedTest *test) {
    document_text_cell(document, as_points(test->difference.rates[RATE_WORDS]).text);
    document_text_cell(document,
                       as_interval(test->difference.intervals[RATE_WORDS], as_points).text);
    add_p_cell(document, test->p);
    add_p_cell(document, summary->comparison_count > 1 ? test->p_holm : (double)NAN);
}

/* The column whose wins are shown: the speaker's, or else the first. */
static size_t main_column(const Summary *summary) {
    for (size_t i = 0; i < summary->column_count; i++) {
        if (strcmp(summary->columns[i].name, COLUMN_SPEAKER) == 0) {
            return i;
        }
    }
    return 0;
}

static void describe_pairs(const Summary *summary, Document *document) {
    size_t column = main_column(summary);
    document_table(document, "A|B|" DIFFERENCE_COLUMNS "|>MAPSSWE Z|>p of Z|>Wins");
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        document_text_cell(document, pair->a);
        document_text_cell(document, pair->b);
        add_difference_cells(document, summary, &pair->all);
        add_signed_cell(document, pair->mapsswe_z, 2);
        add_p_cell(document, pair->mapsswe_p);
        if (summary->column_count) {
            const Wins *wins = &pair->wins[column];
            document_cell(document, "%llu:%llu:%llu", (unsigned long long)wins->a,
                          (unsigned long long)wins->ties, (unsigned long long)wins->b);
        } else {
            document_text_cell(document, "");
        }
    }
    Buffer note = {0};
    note_comparisons(summary, &note);
    if (summary->column_count) {
        buffer_format(&note, " Wins are by %s, as A:tied:B.", summary->columns[column].name);
    }
    document_take_paragraph(document, &note);
}

static void describe_common(const Summary *summary, Document *document) {
    document_note(document, note_common, summary);
    document_table(document, "A|B|>Segments|>WER A %|>WER B %|" DIFFERENCE_COLUMNS);
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        if (pair->has_common) {
            document_text_cell(document, pair->a);
            document_text_cell(document, pair->b);
            document_count_cell(document, pair->common.segments);
            add_percent_cell(document, pair->common.wer_a);
            add_percent_cell(document, pair->common.wer_b);
            add_difference_cells(document, summary, &pair->common);
        }
    }
}

static void add_spread_row(Document *document, const SystemSummary *system, size_t rate) {
    const Spread *spread = &system->spreads[rate];
    document_text_cell(document, rate == RATE_WORDS ? system->name : "");
    document_text_cell(document, rate == RATE_WORDS ? "WER %" : "CER %");
    add_percent_cell(document, spread->mean);
    add_percent_cell(document, spread->deviation);
    for (size_t quartile = 1; quartile <= 3; quartile++) {
        add_percent_cell(document, spread->quartiles[quartile]);
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        add_signed_cell(document, system->axes[axis].correlations[rate].rho, 3);
        add_p_cell(document, system->axes[axis].correlations[rate].p);
    }
}

static void describe_rates(const Summary *summary, Document *document) {
    document_heading(document, "Per-segment rates (not pooled)");
    document_table(document,
                   "System|Rate|>Mean|>SD|>Q1|>Median|>Q3|>rho length|>p|>rho duration|>p");
    for (size_t i = 0; i < summary->system_count; i++) {
        add_spread_row(document, &summary->systems[i], RATE_WORDS);
        add_spread_row(document, &summary->systems[i], RATE_CHARS);
    }
    document_note(document, note_spread, summary);
}

static void add_range_cell(Document *document, const Bin *bin, bool whole_numbers) {
    if (isinf(bin->up_to)) {
        document_cell(document, "over %.0f", bin->above);
    } else if (isnan(bin->above) || (whole_numbers && bin->above + 1 == bin->up_to)) {
        document_cell(document, "%.0f", bin->up_to);
    } else {
        document_cell(document, "%.0f to %.0f", bin->above + whole_numbers, bin->up_to);
    }
}

static void describe_bins(const Summary *summary, AxisKind kind, Document *document) {
    bool by_length = kind == AXIS_LENGTH;
    if (!summary->systems[0].axes[kind].bin_count) {
        return;
    }
    document_heading(document, by_length ? "By reference length" : "By duration");
    document_table(
        document, by_length ? "System|>Length|>Segments|>Words|>WER %|>CER %|>Mean segment WER %"
                            : "System|>Seconds|>Segments|>Words|>WER %|>CER %|>Mean segment WER %");
    for (size_t i = 0; i < summary->system_count; i++) {
        const Axis *axis = &summary->systems[i].axes[kind];
        for (size_t at = 0; at < axis->bin_count; at++) {
            const Bin *bin = &axis->bins[at];
            document_text_cell(document, at ? "" : summary->systems[i].name);
            add_range_cell(document, bin, by_length);
            document_count_cell(document, bin->segments);
            document_count_cell(document, bin->tally.wholes[RATE_WORDS]);
            add_percent_cell(document, tally_rate(bin->tally, RATE_WORDS));
            add_percent_cell(document, tally_rate(bin->tally, RATE_CHARS));
            add_percent_cell(document, bin->mean_wer);
        }
    }
}

void describe_comparisons(const Summary *summary, bool full, Document *document) {
    if (!summary->comparison_count) {
        return;
    }
    document_heading(document, "Comparison");
    if (full || summary->system_count > 2) {
        describe_ranking(summary, document);
    }
    describe_pairs(summary, document);
    describe_common(summary, document);
}

void describe_spread(const Summary *summary, Document *document) {
    if (summary->systems[0].axes[AXIS_LENGTH].segments >= 2) {
        describe_rates(summary, document);
        describe_bins(summary, AXIS_LENGTH, document);
        describe_bins(summary, AXIS_DURATION, document);
    }
}
