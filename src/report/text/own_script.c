/* What the systems would score in their own script. A range is given in whole points, since it is
   no more exact than that. */
#include "report/text/describe.h"

#include <stdio.h>

enum { LISTED_PAIRS = 6 };

static Figure as_whole_points(double fraction) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%.0f", fraction * 100);
    return figure;
}

static bool has_range(const OwnScript *own) {
    return own->applies && !isnan(own->low);
}

static bool has_figure(const OwnScript *own) {
    return own->applies && !isnan(own->measured.rate);
}

static bool is_wide(const OwnScript *own) {
    return strcmp(as_whole_points(own->low).text, as_whole_points(own->high).text) != 0;
}

static void add_range(const OwnScript *own, Buffer *out) {
    buffer_add_text(out, "Allowing for the two scripts, ");
    buffer_format(out, "%s %s", is_wide(own) ? "between" : "about", as_whole_points(own->low).text);
    if (is_wide(own)) {
        buffer_format(out, " and %s", as_whole_points(own->high).text);
    }
    buffer_add_text(out, " points are the recogniser's. ");
}

static void add_figure(const OwnScript *own, Buffer *out) {
    Interval interval = own->measured.interval;
    bool exact = interval.low == interval.high;
    buffer_format(out, "Measured on %s%s checked segment%s, %s points are the recogniser's",
                  exact && own->segments > 1 ? "all " : "", as_count(own->segments).text,
                  plural(own->segments), as_percent(own->measured.rate).text);
    if (!exact && !isnan(interval.low)) {
        buffer_format(out, " (95%% interval %s)", as_interval(interval, as_percent).text);
    }
    buffer_format(out, "%s%s. ", own->caveat ? "; but " : "", own->caveat ? own->caveat : "");
}

void add_own_script(const OwnScript *own, Buffer *out) {
    if (has_range(own) && (!has_figure(own) || own->caveat)) {
        add_range(own, out);
    }
    if (has_figure(own)) {
        add_figure(own, out);
    } else if (own->applies && own->caveat) {
        buffer_format(out, "Nothing was measured, because %s. ", own->caveat);
    }
}

static const OwnScript *own_script_named(const Summary *summary, const char *name) {
    const SystemSummary *system = summary->systems;
    while (system->name != name) {
        system++;
    }
    return &system->own_script;
}

static bool has_interval(const Comparison *pair) {
    return !isnan(pair->own_script.interval.low);
}

/* A measured difference overrules the ranges. */
static bool is_open(const Summary *summary, const Comparison *pair) {
    const OwnScript *a = own_script_named(summary, pair->a);
    const OwnScript *b = own_script_named(summary, pair->b);
    Interval gap = has_interval(pair) ? pair->own_script.interval
                                      : (Interval){a->low - b->high, a->high - b->low};
    return gap.low <= 0 && gap.high >= 0 && gap.low < gap.high;
}

static void add_open_pairs(const Summary *summary, Buffer *out) {
    size_t listed = 0;
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        if (is_open(summary, pair) && listed++ < LISTED_PAIRS) {
            buffer_format(out, "%s%s and %s",
                          listed > 1 ? "; "
                          : has_interval(pair)
                              ? "The check leaves the order open between "
                              : "The ranges overlap, and leave the order open between ",
                          pair->a, pair->b);
        }
    }
    if (listed > LISTED_PAIRS) {
        buffer_format(out, "; and %zu more", listed - LISTED_PAIRS);
    }
    buffer_add_text(out, listed ? "." : "");
}

void note_own_script(const Summary *summary, Buffer *out) {
    size_t start = out->size;
    bool narrows = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        const OwnScript *own = &summary->systems[i].own_script;
        narrows |= has_range(own) && is_wide(own) && isnan(own->measured.interval.low);
    }
    add_open_pairs(summary, out);
    if (narrows) {
        buffer_format(out,
                      "%sTo narrow the range, have `orthofold sample` draw some 600 words, write "
                      "them in the recogniser's script, and give the sheet as --control.",
                      out->size > start ? " " : "");
    }
}

void add_own_script_method(const Summary *summary, Buffer *out) {
    const SystemSummary *measured = NULL;
    bool ranged = false;
    for (size_t i = 0; i < summary->system_count; i++) {
        ranged |= has_range(&summary->systems[i].own_script);
        measured = has_figure(&summary->systems[i].own_script) ? &summary->systems[i] : measured;
    }
    if (ranged) {
        buffer_add_text(out,
                        " The range of the recogniser's share runs from a lenient to a strict "
                        "match of its output with the reference; it is no confidence interval.");
    }
    if (!measured) {
        return;
    }
    const OwnScript *own = &measured->own_script;
    buffer_format(out,
                  " The recogniser's share was measured on a control, a correct transcript of %s "
                  "segment%s in its own script: word errors were counted against that, with case, "
                  "punctuation, optional marks and keyboard variants set aside by the profile %s, "
                  "and divided by the reference's words.",
                  as_count(own->segments).text, plural(own->segments), summary->control_fold);
    if (own->measured.interval.low == own->measured.interval.high) {
        buffer_add_text(out, " The control covers the whole reference, so nothing was estimated.");
    } else {
        buffer_format(out,
                      " The rate for the whole reference is that of the difference estimator: the "
                      "%s, plus the sample's mean difference per word between the counted errors "
                      "and those. Its 95%% t interval has the finite-population correction, and "
                      "takes the segments for a random sample.",
                      measured->unattributed ? "word errors" : "errors attributed to recognition");
    }
    if (own->caveat) {
        buffer_format(out, " However, %s.", own->caveat);
    }
}

void describe_measured_differences(const Summary *summary, Document *document) {
    document_table(document, "A|B|>Measured in own script, A-B|>95% interval");
    for (size_t i = 0; i < summary->comparison_count; i++) {
        const Comparison *pair = &summary->comparisons[i];
        if (!isnan(pair->own_script.rate)) {
            document_cells(document, pair->a, pair->b, as_points(pair->own_script.rate).text,
                           as_interval(pair->own_script.interval, as_points).text);
        }
    }
}

void describe_own_script(const Summary *summary, Document *document) {
    for (size_t i = 0, rows = 0; i < summary->system_count; i++) {
        const OwnScript *own = &summary->systems[i].own_script;
        if (!has_range(own) && !has_figure(own)) {
            continue;
        }
        if (!rows++) {
            document_heading(document, "The recogniser's share: WER in its own script");
            document_table(document, "System|>Range %|>Measured %|>95% interval|>Checked segments");
        }
        document_cells(document, summary->systems[i].name,
                       as_interval((Interval){own->low, own->high}, as_whole_points).text,
                       has_figure(own) ? as_percent(own->measured.rate).text : "",
                       as_interval(own->measured.interval, as_percent).text,
                       has_figure(own) ? as_count(own->segments).text : "");
    }
    describe_measured_differences(summary, document);
}
