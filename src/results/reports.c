/* The list of the reports in a results folder. */
#include "report/html/page.h"
#include "report/result_tables.h"
#include "results/write.h"
#include "report/text/summary.h"

#define CSV_OF(results, stream) (&(Csv){stream, (results)->exact_csv, false})

static bool summary_json(Results *results, Stream *stream, Error *error) {
    json_print(results->summary, &stream->buffer);
    return stream_step(stream, error);
}

static bool summary_in(Style style, const Results *results, Stream *stream, Error *error) {
    Document document = {0};
    describe_summary(results->summary, true, &document);
    document_render(&document, style, &stream->buffer);
    document_free(&document);
    return stream_step(stream, error);
}

static bool summary_markdown(Results *results, Stream *stream, Error *error) {
    return summary_in(STYLE_MARKDOWN, results, stream, error);
}

static bool summary_latex(Results *results, Stream *stream, Error *error) {
    return summary_in(STYLE_LATEX, results, stream, error);
}

static bool segments(Results *results, Stream *stream, Error *error) {
    return write_segments_table(results->scoring, results->with_text, CSV_OF(results, stream),
                                error);
}

static bool systems(Results *results, Stream *stream, Error *error) {
    return write_systems_table(results->summary, CSV_OF(results, stream), error);
}

static bool groups(Results *results, Stream *stream, Error *error) {
    return write_groups_table(results->summary, CSV_OF(results, stream), error);
}

static bool unmapped(Results *results, Stream *stream, Error *error) {
    return write_unmapped_table(results->summary, results->with_text, CSV_OF(results, stream),
                                error);
}

static bool merges(Results *results, Stream *stream, Error *error) {
    return write_merges_table(results->summary, CSV_OF(results, stream), error);
}

static bool count_confusions(Results *results, Error *error) {
    return results->confusions || (results->confusions = confusions_count(results->scoring, error));
}

static bool confusions(Results *results, Stream *stream, Error *error) {
    return count_confusions(results, error) &&
           confusions_write(results->scoring, results->confusions, CSV_OF(results, stream), error);
}

static bool page(Results *results, Stream *stream, Error *error) {
    return count_confusions(results, error) &&
           html_write(results->scoring, results->summary, results->confusions, stream, error);
}

const Report REPORTS[] = {{SUMMARY_FILE, summary_json, false},
                          {"summary.md", summary_markdown, false},
                          {"summary.tex", summary_latex, false},
                          {SEGMENTS_FILE, segments, false},
                          {"systems.csv", systems, false},
                          {"groups.csv", groups, false},
                          {"unmapped.csv", unmapped, false},
                          {"merges.csv", merges, true},
                          {"confusions.csv", confusions, true},
                          {"report.html", page, true},
                          {NULL, NULL, false}};

const Report *report_find(const char *name) {
    const Report *report = REPORTS;
    while (report->name && strcmp(report->name, name) != 0) {
        report++;
    }
    return report->name ? report : NULL;
}
