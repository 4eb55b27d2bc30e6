/* The statistics of a summary as tables and notes. */
#include "report/text/statistics.h"

#include "stats/interval.h"

#include <stdio.h>

static Figure interval_in(const cJSON *interval, Figure (*as_end)(double)) {
    Figure figure = {""};
    if (cJSON_GetArraySize(interval) == 2) {
        snprintf(figure.text, sizeof figure.text, "%.28s to %.28s",
                 as_end(cJSON_GetNumberValue(json_first(interval))).text,
                 as_end(cJSON_GetNumberValue(json_last(interval))).text);
    }
    return figure;
}

Figure as_interval(const cJSON *interval) {
    return interval_in(interval, as_percent);
}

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

static void add_percent_cell(Document *document, const cJSON *object, const char *key) {
    document_text_cell(document, as_percent(json_number(object, key)).text);
}

/* Ends a paragraph that was gathered in `text`, and frees that. */
static void add_gathered(Document *document, Buffer *text) {
    document_paragraph(document, "%s", buffer_text(text));
    document->scratch.failed |= text->failed;
    buffer_free(text);
}

/* Says how the groups' intervals are made, where that may differ from the overall ones. */
static void explain_group_intervals(const cJSON *summary, const cJSON *about, Buffer *note) {
    const char *unit = json_text(about, "unit");
    const cJSON *groups = json_get(json_first(json_get(summary, "systems")), "groups");
    bool some_small = false;
    JSON_EACH(column, json_get(about, "group_units")) {
        if (strcmp(column->valuestring, unit) != 0) {
            buffer_format(note, " Each %s's own interval is by segment.", column->string);
        }
        JSON_EACH(group, json_get(groups, column->string)) {
            some_small |= strcmp(column->valuestring, "segment") != 0 ||
                          json_count(group, "segments") < FEWEST_BOOTSTRAP_UNITS;
        }
    }
    if (some_small && json_count(about, "clusters") >= FEWEST_BOOTSTRAP_UNITS) {
        buffer_format(note, " A group with under %d units has a cluster-robust t interval.",
                      FEWEST_BOOTSTRAP_UNITS);
    }
}

void describe_intervals(const cJSON *summary, Document *document) {
    const cJSON *about = json_get(summary, "intervals");
    if (!cJSON_IsObject(about)) {
        return;
    }
    const char *unit = json_text(about, "unit");
    uint64_t units = json_count(about, "clusters");
    Buffer note = {0};
    if (units < 2) {
        buffer_format(&note, "There are no overall intervals: they need more than one %s.", unit);
    } else if (units < FEWEST_BOOTSTRAP_UNITS) {
        buffer_format(
            &note, "Intervals: 95%%, cluster-robust t by %s (%s units, too few for a bootstrap).",
            unit, as_count(units).text);
    } else {
        buffer_format(&note,
                      "Intervals: 95%%, percentile bootstrap by %s (%s units, %s resamples, "
                      "seed %.0f).",
                      unit, as_count(units).text, as_count(json_count(about, "resamples")).text,
                      json_number(about, "seed"));
    }
    if (units >= 2 && strcmp(unit, "segment") == 0) {
        buffer_add_text(&note, " They speak only for these speakers; --unit speaker allows for "
                               "differences between speakers.");
    }
    explain_group_intervals(summary, about, &note);
    add_gathered(document, &note);
}

static void describe_ranking(const cJSON *summary, Document *document) {
    Buffer list = {0};
    JSON_EACH(place, json_get(summary, "ranking")) {
        buffer_format(&list, "%s%s. %s (%s%%)", list.size ? ", " : "",
                      as_count(json_count(place, "rank")).text, json_text(place, "name"),
                      as_percent(json_number(place, "wer")).text);
    }
    if (list.size) {
        document_paragraph(document, "By WER: %s.", buffer_text(&list));
    }
    document->scratch.failed |= list.failed;
    buffer_free(&list);
}

#define DIFFERENCE_COLUMNS ">WER A-B|>95% interval|>p|>p (Holm)"

static void add_difference_cells(Document *document, const cJSON *test, bool corrected) {
    document_text_cell(document, as_points(json_number(test, "delta")).text);
    document_text_cell(document, interval_in(json_get(test, "ci95"), as_points).text);
    add_p_cell(document, json_number(test, "p"));
    add_p_cell(document, corrected ? json_number(test, "p_holm") : (double)NAN);
}

static void add_names(Document *document, const cJSON *pair) {
    document_text_cell(document, json_text(pair, "a"));
    document_text_cell(document, json_text(pair, "b"));
}

/* The wins by speaker, or else by the first column that there are groups of. */
static const cJSON *main_wins(const cJSON *pair) {
    const cJSON *speakers = json_get(json_get(pair, "wins"), "speaker");
    return speakers ? speakers : json_first(json_get(pair, "wins"));
}

static void describe_pairs(const cJSON *pairs, Document *document) {
    document_table(document, "A|B|" DIFFERENCE_COLUMNS "|>MAPSSWE Z|>p of Z|>Wins");
    JSON_EACH(pair, pairs) {
        const cJSON *wins = main_wins(pair);
        add_names(document, pair);
        add_difference_cells(document, pair, cJSON_GetArraySize(pairs) > 1);
        add_signed_cell(document, json_number(json_get(pair, "mapsswe"), "z"), 2);
        add_p_cell(document, json_number(json_get(pair, "mapsswe"), "p"));
        if (wins) {
            document_cell(document, "%.0f:%.0f:%.0f", json_number(wins, "a"),
                          json_number(wins, "ties"), json_number(wins, "b"));
        } else {
            document_text_cell(document, "");
        }
    }
}

static bool is_all_resampled(const cJSON *pairs) {
    JSON_EACH(pair, pairs) {
        if (strcmp(json_text(pair, "test"), "resampled") != 0) {
            return false;
        }
    }
    return true;
}

static void explain_pairs(const cJSON *summary, const cJSON *pairs, Document *document) {
    const cJSON *about = json_get(summary, "intervals");
    const cJSON *wins = main_wins(json_first(pairs));
    uint64_t units = json_count(about, "clusters");
    Buffer note = {0};
    buffer_add_text(&note, "Differences are in points, and favour A when negative.");
    if (cJSON_IsObject(about)) {
        buffer_format(&note, " p is from a paired permutation test by %s",
                      json_text(about, "unit"));
        if (units >= 1 && units <= 5) {
            buffer_format(&note, "; with %u unit%s it cannot go below %g", (unsigned)units,
                          plural(units), 2.0 / (1U << units));
        } else if (is_all_resampled(pairs)) {
            buffer_format(&note, "; %s resamples cannot take it below %.1g",
                          as_count(json_count(about, "resamples")).text,
                          1 / (json_number(about, "resamples") + 1));
        }
        buffer_add_byte(&note, '.');
    }
    if (wins) {
        buffer_format(&note, " Wins are by %s, as A:tied:B.", wins->string);
    }
    add_gathered(document, &note);
}

static void describe_common(const cJSON *pairs, Document *document) {
    bool started = false;
    JSON_EACH(pair, pairs) {
        const cJSON *common = json_get(pair, "common");
        if (!cJSON_IsObject(common)) {
            continue;
        }
        if (!started) {
            document_paragraph(document, "Missing segments count as deletions above. On only the "
                                         "segments that both systems have:");
            document_table(document, "A|B|>Segments|>WER A %|>WER B %|" DIFFERENCE_COLUMNS);
            started = true;
        }
        add_names(document, pair);
        document_count_cell(document, json_count(common, "segments"));
        add_percent_cell(document, common, "wer_a");
        add_percent_cell(document, common, "wer_b");
        add_difference_cells(document, common, cJSON_GetArraySize(pairs) > 1);
    }
}

static void describe_comparisons(const cJSON *summary, Document *document) {
    const cJSON *pairs = json_get(summary, "comparisons");
    if (json_first(pairs)) {
        document_heading(document, "Comparison");
        describe_ranking(summary, document);
        describe_pairs(pairs, document);
        explain_pairs(summary, pairs, document);
        describe_common(pairs, document);
    }
}

static void add_spread_row(Document *document, const cJSON *system, bool of_words) {
    static const char *const SPREAD[] = {"mean", "sd", "q1", "median", "q3"};
    static const char *const AXES[] = {"length", "duration"};
    const cJSON *spread = json_get(json_get(system, "distribution"), of_words ? "wer" : "cer");
    document_text_cell(document, of_words ? json_text(system, "name") : "");
    document_text_cell(document, of_words ? "WER %" : "CER %");
    for (size_t i = 0; i < COUNT_OF(SPREAD); i++) {
        add_percent_cell(document, spread, SPREAD[i]);
    }
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        const cJSON *correlation = json_get(json_get(system, "correlation"), AXES[i]);
        correlation = of_words ? correlation : json_get(correlation, "cer");
        add_signed_cell(document, json_number(correlation, "rho"), 3);
        add_p_cell(document, json_number(correlation, "p"));
    }
}

static void describe_spread(const cJSON *systems, Document *document) {
    bool correlated = false;
    document_heading(document, "Per-segment rates (not pooled)");
    document_table(document,
                   "System|Rate|>Mean|>SD|>Q1|>Median|>Q3|>rho length|>p|>rho duration|>p");
    JSON_EACH(system, systems) {
        add_spread_row(document, system, true);
        add_spread_row(document, system, false);
        JSON_EACH(axis, json_get(system, "correlation")) {
            correlated |= !isnan(json_number(axis, "rho"));
        }
    }
    document_paragraph(document, "Every segment weighs the same here, whatever its length.%s",
                       correlated ? " rho is Spearman's. Short segments can have only a few rates, "
                                    "which makes rho non-zero by construction."
                                  : "");
}

static void add_range_cell(Document *document, const cJSON *bin, bool whole_numbers) {
    double above = json_number(bin, "above");
    double up_to = json_number(bin, "up_to");
    if (isnan(up_to)) {
        document_cell(document, "over %.0f", above);
    } else if (isnan(above) || (whole_numbers && above + 1 == up_to)) {
        document_cell(document, "%.0f", up_to);
    } else {
        document_cell(document, "%.0f to %.0f", above + whole_numbers, up_to);
    }
}

static void describe_bins(const cJSON *systems, bool by_length, Document *document) {
    const char *axis = by_length ? "length" : "duration";
    if (!json_first(json_get(json_get(json_first(systems), "bins"), axis))) {
        return;
    }
    document_heading(document, by_length ? "By reference length" : "By duration");
    document_table(
        document, by_length ? "System|>Length|>Segments|>Words|>WER %|>CER %|>Mean segment WER %"
                            : "System|>Seconds|>Segments|>Words|>WER %|>CER %|>Mean segment WER %");
    JSON_EACH(system, systems) {
        const cJSON *bins = json_get(json_get(system, "bins"), axis);
        JSON_EACH(bin, bins) {
            document_text_cell(document, bin == json_first(bins) ? json_text(system, "name") : "");
            add_range_cell(document, bin, by_length);
            document_count_cell(document, json_count(bin, "segments"));
            document_count_cell(document, json_count(bin, "words"));
            add_percent_cell(document, bin, "wer");
            add_percent_cell(document, bin, "cer");
            add_percent_cell(document, bin, "mean_wer");
        }
    }
}

void describe_statistics(const cJSON *summary, bool full, Document *document) {
    const cJSON *systems = json_get(summary, "systems");
    describe_comparisons(summary, document);
    if (json_count(json_get(json_first(systems), "distribution"), "segments") < 2) {
        return;
    }
    describe_spread(systems, document);
    if (full) {
        describe_bins(systems, true, document);
        describe_bins(systems, false, document);
    }
}
