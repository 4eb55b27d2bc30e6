/* The list of the reports in a results folder. */
#include "results/reports.h"

#include "report/csv/confusions.h"
#include "report/csv/summary.h"
#include "report/html/page.h"
#include "report/json/summary.h"
#include "report/text/document_render.h"
#include "report/text/summary.h"
#include "results/segment_pass.h"

#define CSV_OF(results, stream) (&(Csv){stream, (results)->exact_csv, false})

void results_free(Results *results) {
    confusions_free(results->confusions);
    page_segments_free(results->page);
    buffer_free(&results->rows.buffer);
}

bool write_segments(Results *results, Stream *stream, Error *error) {
    const Scoring *scoring = results->scoring;
    if (results->rows.buffer.size) {
        return stream_write(stream, buffer_span(&results->rows.buffer), error);
    }
    if ((results->needs_confusions && !(results->confusions = confusions_new(
                                            scoring->systems.count, scoring->settings.threads))) ||
        (results->needs_page && !(results->page = page_segments_new(scoring)))) {
        return fail_memory(error);
    }
    SegmentOutputs outputs = {CSV_OF(results, results->needs_rows ? &results->rows : stream),
                              results->confusions, results->page, results->annotations};
    return pass_over_segments(scoring, outputs, error) &&
           stream_write(stream, buffer_span(&results->rows.buffer), error);
}

static bool summary_json(Results *results, Stream *stream, Error *error) {
    cJSON *object = summary_to_json(results->summary, error);
    if (!object) {
        return false;
    }
    json_print(object, &stream->buffer);
    cJSON_Delete(object);
    return stream_step(stream, error);
}

static bool summary_in(Style style, const Results *results, Stream *stream, Error *error) {
    Document document = {0};
    describe_summary(results->summary, SUMMARY_PAPER, &document);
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

static bool systems(Results *results, Stream *stream, Error *error) {
    return write_systems_csv(results->summary, CSV_OF(results, stream), error);
}

static bool groups(Results *results, Stream *stream, Error *error) {
    return write_groups_csv(results->summary, CSV_OF(results, stream), error);
}

static bool unmapped(Results *results, Stream *stream, Error *error) {
    return write_unmapped_csv(results->summary, CSV_OF(results, stream), error);
}

static bool merges(Results *results, Stream *stream, Error *error) {
    return write_merges_csv(results->summary, CSV_OF(results, stream), error);
}

static bool confusions(Results *results, Stream *stream, Error *error) {
    return write_confusions_csv(results->scoring, results->confusions, CSV_OF(results, stream),
                                error);
}

static bool page(Results *results, Stream *stream, Error *error) {
    return html_write(
        (PageContent){results->scoring, results->summary, results->confusions, results->page},
        stream, error);
}

const Report REPORTS[] = {{SUMMARY_FILE, summary_json, REPORT_SUMMARY, false},
                          {"summary.md", summary_markdown, REPORT_PAGE, false},
                          {"summary.tex", summary_latex, REPORT_PAGE, false},
                          {SEGMENTS_FILE, write_segments, REPORT_SEGMENTS, false},
                          {"systems.csv", systems, REPORT_RESTATED, false},
                          {"groups.csv", groups, REPORT_RESTATED, false},
                          {"unmapped.csv", unmapped, REPORT_RESTATED, false},
                          {"merges.csv", merges, REPORT_SEGMENTS, true},
                          {"confusions.csv", confusions, REPORT_SEGMENTS, true},
                          {"report.html", page, REPORT_PAGE, true},
                          {NULL, NULL, REPORT_PAGE, false}};
