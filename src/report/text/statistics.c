/* The tables that compare systems, and that show rates by group, length and duration. */
#include "report/text/describe.h"

#include <stdio.h>

#define DIFFERENCE_COLUMNS ">WER A-B|>95% interval|>p|>p (Holm)"

/* The most rows on one screen: of speakers, and of groups that were asked for. */
enum { BRIEF_SPEAKERS = 6, BRIEF_GROUPS = 50, SYSTEMS_ACROSS = 8 };

/* These two are empty for NaN, so that a column of them is not shown. */
static Figure as_p(double p) {
    Figure figure = {""};
    if (p < 1e-300) {
        figure = (Figure){"<1e-300"};
    } else if (!isnan(p)) {
        snprintf(figure.text, sizeof figure.text, p < 0.0005 ? "%.0e" : "%.3f", p);
    }
    return figure;
}

static Figure as_signed(double value, int decimals) {
    Figure figure = {""};
    if (!isnan(value)) {
        snprintf(figure.text, sizeof figure.text, "%+.*f", decimals, value);
    }
    return figure;
}

static void describe_ranking(const Summary *summary, Document *document) {
    for (size_t i = 0; i < summary->ranked_count; i++) {
        const SystemSummary *system = summary->ranking[i];
        buffer_format(&document->text, "%s%s. %s (%s%%)%s",
                      i ? ", " : "By WER: ", as_count(system->rank).text, system->name,
                      as_percent(score_rate(&headline_of(system)->score, RATE_WORDS)).text,
                      i + 1 == summary->ranked_count ? "." : "");
    }
    document_end(document, PASSAGE_PARAGRAPH);
}

static void add_difference_cells(Document *document, const Summary *summary,
                                 const PairedTest *test) {
    document_cells(document, as_points(test->difference.rates[RATE_WORDS]).text,
                   as_interval(test->difference.intervals[RATE_WORDS], as_points).text,
                   as_p(test->p).text,
                   summary->comparison_count > 1 ? as_p(test->p_holm).text : "");
}

static void note_comparisons(const Summary *summary, Buffer *out) {
    const IntervalMethod *method = &summary->intervals;
    bool all_resampled = true;
    double least = 1;
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const PairedTest *test = &summary->comparisons[i].all;
        all_resampled &= !isnan(test->p) && !test->exact;
        least = fmin(least, test->least_p);
    }
    buffer_add_text(out, "Differences are in points, and favour A when negative.");
    if (!method->resamples) {
        return;
    }
    buffer_format(out, " p is from a paired permutation test by %s", unit_name(method->unit));
    if (method->units >= 1 && method->units <= 5 && least >= 2.0 / (1U << method->units)) {
        buffer_format(out, "; with %u unit%s it cannot go below %g", (unsigned)method->units,
                      plural(method->units), 2.0 / (1U << method->units));
    } else if (all_resampled) {
        buffer_format(out, "; %s resamples cannot take it below %.1g",
                      as_count(method->resamples).text, 1 / ((double)method->resamples + 1));
    }
    buffer_add_byte(out, '.');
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

/* A wide table has the wins by every column. */
static void describe_pairs(const Summary *summary, Document *document) {
    size_t first = document->wide ? 0 : main_column(summary);
    size_t end =
        document->wide ? summary->column_count : size_min(first + 1, summary->column_count);
    document_table(document, "A|B|" DIFFERENCE_COLUMNS "|>MAPSSWE Z|>p of Z");
    for (size_t column = first; column < end; column++) {
        buffer_format(&document->text, end - first > 1 ? "Wins by %s" : "Wins",
                      summary->columns[column].name);
        document_end(document, PASSAGE_NUMBER_COLUMN);
    }
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        document_cells(document, pair->a, pair->b);
        add_difference_cells(document, summary, &pair->all);
        document_cells(document, as_signed(pair->mapsswe_z, 2).text, as_p(pair->mapsswe_p).text);
        for (size_t column = first; column < end; column++) {
            const Wins *wins = &pair->wins[column];
            document_cell(document, "%llu:%llu:%llu", (unsigned long long)wins->a,
                          (unsigned long long)wins->ties, (unsigned long long)wins->b);
        }
    }
    note_comparisons(summary, &document->text);
    if (first < end) {
        buffer_format(&document->text, " Wins are by %s, as A:tied:B.",
                      end - first > 1 ? "group" : summary->columns[first].name);
    }
    document_paragraph(
        document, "%s",
        document->wide && summary->intervals.resamples
            ? " MAPSSWE is NIST's matched-pairs test, which takes runs of words to be independent."
            : "");
}

static void describe_common(const Summary *summary, Document *document) {
    for (size_t i = 0, rows = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        if (!pair->has_common) {
            continue;
        }
        if (!rows++) {
            document_paragraph(document, "Missing segments count as deletions above. On only the "
                                         "segments that both systems have:");
            document_table(document, "A|B|>Segments|>WER A %|>WER B %|" DIFFERENCE_COLUMNS);
        }
        document_cells(document, pair->a, pair->b, as_count(pair->common.segments).text,
                       as_percent(pair->common.wer_a).text, as_percent(pair->common.wer_b).text);
        add_difference_cells(document, summary, &pair->common);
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

static void add_spread_row(Document *document, const SystemSummary *system, size_t rate) {
    const Spread *spread = &system->spreads[rate];
    document_cells(document, rate == RATE_WORDS ? system->name : "",
                   rate == RATE_WORDS ? "WER %" : "CER %", as_percent(spread->mean).text,
                   as_percent(spread->deviation).text, as_percent(spread->quartiles[1]).text,
                   as_percent(spread->quartiles[2]).text, as_percent(spread->quartiles[3]).text);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Correlation correlation = system->axes[axis].correlations[rate];
        document_cells(document, as_signed(correlation.rho, 3).text, as_p(correlation.p).text);
    }
}

void describe_segment_rates(const Summary *summary, Document *document) {
    bool correlated = false;
    document_heading(document, "Per-segment rates (not pooled)");
    document_table(document,
                   "System|Rate|>Mean|>SD|>Q1|>Median|>Q3|>rho length|>p|>rho duration|>p");
    for (size_t i = 0; i < summary->system_count; i++) {
        add_spread_row(document, &summary->systems[i], RATE_WORDS);
        add_spread_row(document, &summary->systems[i], RATE_CHARS);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            correlated |= !isnan(summary->systems[i].axes[axis].correlations[RATE_WORDS].rho);
        }
    }
    document_paragraph(document, "Every segment weighs the same here, whatever its length.%s",
                       correlated ? " rho is Spearman's. Short segments can have only a few rates, "
                                    "which makes rho non-zero by construction."
                                  : "");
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

void describe_bins(const Summary *summary, AxisKind kind, Document *document) {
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
            document_cells(document, as_count(bin->segments).text,
                           as_count(bin->tally.wholes[RATE_WORDS]).text,
                           as_percent(tally_rate(bin->tally, RATE_WORDS)).text,
                           as_percent(tally_rate(bin->tally, RATE_CHARS)).text,
                           as_percent(bin->mean_wer).text);
        }
    }
}

typedef struct {
    double wer;
    size_t group;
} RankedGroup;

/* The groups of one column that are shown, in their order. */
typedef struct {
    const Summary *summary;
    size_t column;
    RankedGroup *rows;
    size_t count;
} ShownGroups;

static int highest_first(const void *first, const void *second) {
    const RankedGroup *a = first;
    const RankedGroup *b = second;
    if (a->wer != b->wer) {
        return a->wer > b->wer ? -1 : 1;
    }
    return a->group < b->group ? -1 : 1;
}

static const char *group_name(const Score *group) {
    return group->name[0] ? group->name : "(none)";
}

static Figure as_macro_average(const ShownGroups *shown, const SystemSummary *system, size_t rate) {
    return as_percent(macro_average(shown->summary, system, shown->column, rate));
}

static void describe_each(const ShownGroups *shown, Document *document) {
    const Summary *summary = shown->summary;
    document_table(document,
                   "System|Group|>Segments|>Words|>WER %|>95% interval|>CER %|>Recognition %");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t at = 0; at < shown->count; at++) {
            const Score *group = &system->groups[shown->column][shown->rows[at].group];
            document_cells(document, at == 0 && summary->system_count > 1 ? system->name : "",
                           group_name(group), as_count(group->tally.segments).text,
                           as_count(totals_reference_size(group->tally.words)).text,
                           as_percent(score_rate(group, RATE_WORDS)).text,
                           as_interval(group->intervals[RATE_WORDS], as_percent).text,
                           as_percent(score_rate(group, RATE_CHARS)).text,
                           group->attributed
                               ? as_percent(score_cause_rate(group, CAUSE_RECOGNITION)).text
                               : "");
        }
        if (summary->columns[shown->column].asked) {
            document_cells(document, "", "Macro average", "", "",
                           as_macro_average(shown, system, RATE_WORDS).text, "",
                           as_macro_average(shown, system, RATE_CHARS).text, "");
        }
    }
}

/* A column for each of `count` systems from `first`. */
static void describe_across(const ShownGroups *shown, const SystemSummary *first, size_t count,
                            Document *document) {
    document_table(document, "WER %");
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&document->text, first[i].name);
        document_end(document, PASSAGE_NUMBER_COLUMN);
    }
    for (size_t at = 0; at < shown->count; at++) {
        size_t group = shown->rows[at].group;
        document_text_cell(document, group_name(&first->groups[shown->column][group]));
        for (size_t i = 0; i < count; i++) {
            const Score *score = &first[i].groups[shown->column][group];
            document_text_cell(document, as_percent(score_rate(score, RATE_WORDS)).text);
        }
    }
    if (shown->summary->columns[shown->column].asked) {
        document_text_cell(document, "Macro average");
        for (size_t i = 0; i < count; i++) {
            document_text_cell(document, as_macro_average(shown, &first[i], RATE_WORDS).text);
        }
    }
}

static void describe_column(ShownGroups *shown, bool full, Document *document) {
    const Summary *summary = shown->summary;
    const GroupColumn *column = &summary->columns[shown->column];
    size_t systems = summary->system_count;
    for (size_t i = 0; i < column->group_count; i++) {
        double wer = score_rate(&summary->systems[0].groups[shown->column][i], RATE_WORDS);
        shown->rows[i] = (RankedGroup){isnan(wer) ? -1 : wer, i};
    }
    shown->count =
        full ? column->group_count
             : size_min(column->group_count, column->asked ? BRIEF_GROUPS : BRIEF_SPEAKERS);
    if (shown->count < column->group_count) {
        array_sort(shown->rows, column->group_count, sizeof *shown->rows, highest_first);
        document_heading(document, "By %s: of %s, the %zu with the highest WER%s%s", column->name,
                         as_count(column->group_count).text, shown->count,
                         systems > 1 ? " for " : "", systems > 1 ? summary->systems[0].name : "");
    } else {
        document_heading(document, "By %s", column->name);
    }
    if (full || systems == 1) {
        describe_each(shown, document);
    }
    for (size_t i = 0; systems > 1 && (column->asked || !full) && i < systems;
         i += SYSTEMS_ACROSS) {
        describe_across(shown, &summary->systems[i], size_min(systems - i, SYSTEMS_ACROSS),
                        document);
    }
    if (column->asked) {
        document_paragraph(
            document, "The macro average gives every group the same weight, whatever its size.");
    }
}

void describe_groups(const Summary *summary, bool full, Document *document) {
    for (size_t column = 0; column < summary->column_count; column++) {
        const GroupColumn *about = &summary->columns[column];
        ShownGroups shown = {summary, column, array_new(about->group_count, sizeof(RankedGroup)),
                             0};
        document->text.failed |= !shown.rows;
        if (shown.rows && (full || about->asked || about->group_count > 1)) {
            describe_column(&shown, full, document);
        }
        free(shown.rows);
    }
}
