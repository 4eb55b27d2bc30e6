/* The reports of a results folder, and the one pass over the segments that serves all which show
   their text: each segment is converted and aligned once, for segments.csv, the confusions, the
   page and the exported annotations together.

   Segments are taken a batch at a time on all threads. The rows of a system's first stage are
   written after each batch; those of its later stages, which follow them in the file, wait in
   memory. */
#include "results/results.h"

#include "report/annotation/tiers.h"
#include "report/csv/csv.h"
#include "report/html/html.h"
#include "report/text/describe.h"

enum { BATCH_SEGMENTS = 8192, BATCH_TASKS = 32 };

/* The rows of the segments that one task was given, for each stage. */
typedef struct {
    _Alignas(CACHE_LINE) Stream stages[MAX_STAGES];
} TaskRows;

typedef struct {
    const Scoring *scoring;
    const Results *results;
    Csv csv;
    size_t system;
    size_t first, step; /* the batch's first segment, and how many one task takes */
    /* While the other threads fill one batch, the caller's hands on the one before. */
    TaskRows batches[2][BATCH_TASKS];
    TaskRows *filling, *filled; /* `filled` is NULL once it has been handed on */
    Stream waiting[MAX_STAGES];
} SegmentPass;

static bool add_rows(const SegmentPass *pass, RowPlace place, const SegmentResult *result,
                     TaskRows *rows, Error *error) {
    bool ok = true;
    size_t first = pass->scoring->settings.last_stage ? place.stage : 0;
    for (place.stage = first; ok && place.stage <= scoring_headline(pass->scoring); place.stage++) {
        SegmentRow row;
        fill_segment_row(place, result, &row);
        ok = write_segment_row(&(Csv){&rows->stages[place.stage - first], pass->csv.exact, false},
                               place, &row, error);
    }
    return ok;
}

static bool take_segment(const SegmentPass *pass, size_t worker, RowPlace place, TaskRows *rows,
                         Error *error) {
    const Results *results = pass->results;
    size_t system = pass->system;
    size_t segment = place.segment;
    SegmentCounts counts = place.system->counts[scoring_headline(pass->scoring)][segment];
    bool confused =
        results->confusions && (edits_errors(counts.words) || edits_errors(counts.chars));
    bool shown = results->page && page_shows(results->page, segment);
    unsigned parts = (confused ? WITH_WORDS | WITH_CHARS : 0U) |
                     (shown ? page_parts(results->page, counts.words) : 0U) |
                     (results->annotations ? WITH_EXPLANATION : 0U);
    const SegmentResult *result =
        scoring_result(pass->scoring, worker, place.system, segment, parts, error);
    if (!result || !add_rows(pass, place, result, rows, error)) {
        return false;
    }
    if ((confused && !confusions_add(results->confusions, worker, system, segment, result)) ||
        (results->annotations &&
         !annotations_add(results->annotations, worker, system, segment, result))) {
        return fail_memory(error);
    }
    return !shown || page_segments_add(results->page, worker, system, segment, result, error);
}

static bool hand_on_batch(SegmentPass *pass, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && pass->filled && i < BATCH_TASKS; i++) {
        for (size_t stage = 0; ok && stage < MAX_STAGES; stage++) {
            Buffer *rows = &pass->filled[i].stages[stage].buffer;
            Stream *out = stage ? &pass->waiting[stage] : pass->csv.stream;
            ok = stream_write(out, buffer_span(rows), error);
            buffer_clear(rows);
        }
    }
    pass->filled = NULL;
    return ok;
}

static bool take_segments(void *context, size_t worker, size_t from, size_t to, Error *error) {
    SegmentPass *pass = context;
    const Scoring *scoring = pass->scoring;
    RowPlace place = row_place(scoring, &scoring->systems.items[pass->system], 0);
    bool ok = worker != 0 || hand_on_batch(pass, error);
    for (place.segment = pass->first + from; ok && place.segment < pass->first + to;
         place.segment++) {
        ok = take_segment(pass, worker, place, &pass->filling[from / pass->step], error);
    }
    return ok;
}

static bool take_system(SegmentPass *pass, Error *error) {
    const Scoring *scoring = pass->scoring;
    size_t segments = scoring->reference.count;
    bool ok = true;
    for (pass->first = 0; ok && pass->first < segments; pass->first += BATCH_SEGMENTS) {
        size_t count = size_min(segments - pass->first, BATCH_SEGMENTS);
        pass->step = (count + BATCH_TASKS - 1) / BATCH_TASKS;
        report_progress(scoring->listener, "Writing segments",
                        pass->system * segments + pass->first, scoring->systems.count * segments);
        ParallelPlan plan = {scoring->settings.threads, count, pass->step, NULL, NULL};
        pass->filling = pass->batches[pass->first / BATCH_SEGMENTS % 2];
        ok = parallel_run(plan, take_segments, pass, error) && hand_on_batch(pass, error);
        pass->filled = pass->filling;
    }
    ok = ok && hand_on_batch(pass, error);
    for (size_t stage = 1; ok && stage < MAX_STAGES; stage++) {
        ok = stream_write(pass->csv.stream, buffer_span(&pass->waiting[stage].buffer), error);
        buffer_clear(&pass->waiting[stage].buffer);
    }
    return ok;
}

static bool pass_over_segments(const Results *results, Stream *stream, Error *error) {
    const Scoring *scoring = results->scoring;
    SegmentPass pass = {
        .scoring = scoring, .results = results, .csv = {stream, results->exact_csv, false}};
    size_t total = scoring->systems.count * scoring->reference.count;
    bool ok = write_segments_header(&pass.csv, scoring, error);
    for (; ok && pass.system < scoring->systems.count; pass.system++) {
        ok = take_system(&pass, error);
    }
    report_progress(scoring->listener, "Writing segments", total, total);
    for (size_t stage = 0; stage < MAX_STAGES; stage++) {
        for (size_t i = 0; i < BATCH_TASKS; i++) {
            buffer_free(&pass.batches[0][i].stages[stage].buffer);
            buffer_free(&pass.batches[1][i].stages[stage].buffer);
        }
        buffer_free(&pass.waiting[stage].buffer);
    }
    return ok &&
           (!results->confusions || confusions_finish(results->confusions) || fail_memory(error));
}

bool write_segments(Results *results, Stream *stream, Error *error) {
    const Scoring *scoring = results->scoring;
    if (results->rows.buffer.size) {
        return stream_write(stream, buffer_span(&results->rows.buffer), error);
    }
    bool exports = results->needs_page && scoring->settings.export != EXPORT_NONE;
    if ((results->needs_confusions && !(results->confusions = confusions_new(
                                            scoring->systems.count, scoring->settings.threads))) ||
        (results->needs_page && !(results->page = page_segments_new(scoring))) ||
        (exports && !(results->annotations = annotations_new(scoring)))) {
        return fail_memory(error);
    }
    return pass_over_segments(results, results->needs_rows ? &results->rows : stream, error) &&
           stream_write(stream, buffer_span(&results->rows.buffer), error);
}

void results_free(Results *results) {
    confusions_free(results->confusions);
    page_segments_free(results->page);
    annotations_free(results->annotations);
    buffer_free(&results->rows.buffer);
}

static bool summary_json(Results *results, Stream *stream, Error *error) {
    json_print(results->json, &stream->buffer);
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

const Report REPORTS[] = {{SUMMARY_FILE, summary_json, REPORT_SUMMARY, false},
                          {"summary.md", summary_markdown, REPORT_PAGE, false},
                          {"summary.tex", summary_latex, REPORT_PAGE, false},
                          {SEGMENTS_FILE, write_segments, REPORT_SEGMENTS, false},
                          {"systems.csv", write_systems_csv, REPORT_RESTATED, false},
                          {"groups.csv", write_groups_csv, REPORT_RESTATED, false},
                          {"unmapped.csv", write_unmapped_csv, REPORT_RESTATED, false},
                          {"merges.csv", write_merges_csv, REPORT_SEGMENTS, true},
                          {"confusions.csv", write_confusions_csv, REPORT_SEGMENTS, true},
                          {"report.html", write_page, REPORT_PAGE, true},
                          {NULL, NULL, REPORT_PAGE, false}};
