/* Segments are taken a batch at a time on all threads. The rows of a system's first stage are
   handed on after each batch; those of its later stages, which follow them in the file, wait in
   memory. */
#include "results/segment_pass.h"

#include "report/csv/segments.h"

enum { BATCH_SEGMENTS = 8192, BATCH_PIECES = 32 };

/* The rows of the segments that one task was given, for each stage. */
typedef struct {
    _Alignas(CACHE_LINE) Stream stages[MAX_STAGES];
} RowPiece;

typedef struct {
    const Scoring *scoring;
    SegmentOutputs outputs;
    size_t system;
    size_t first, step; /* the batch's first segment, and the size of its pieces */
    /* While the other threads fill one batch, the caller's hands on the one before. */
    RowPiece batches[2][BATCH_PIECES];
    RowPiece *filling, *filled; /* `filled` is NULL once it has been handed on */
    Buffer waiting[MAX_STAGES];
} SegmentPass;

static bool add_rows(const SegmentPass *pass, RowPlace place, const SegmentResult *result,
                     RowPiece *piece, Error *error) {
    bool ok = true;
    size_t first = pass->scoring->settings.last_stage ? place.stage : 0;
    for (place.stage = first; ok && place.stage <= scoring_headline(pass->scoring); place.stage++) {
        SegmentRow row;
        fill_segment_row(place, result, &row);
        ok = write_segment_row(
            &(Csv){&piece->stages[place.stage - first], pass->outputs.rows->exact, false}, place,
            &row, error);
    }
    return ok;
}

static bool take_segment(const SegmentPass *pass, size_t worker, RowPlace place, RowPiece *piece,
                         Error *error) {
    const SegmentOutputs *outputs = &pass->outputs;
    SegmentCounts counts = place.system->counts[scoring_headline(pass->scoring)][place.segment];
    bool confused =
        outputs->confusions && (edits_errors(counts.words) || edits_errors(counts.chars));
    bool shown = outputs->page && page_shows(outputs->page, place.segment);
    unsigned parts = (confused ? WITH_WORDS | WITH_CHARS : 0U) |
                     (shown ? page_parts(outputs->page, counts.words) : 0U) |
                     (outputs->annotations ? WITH_EXPLANATION : 0U);
    const SegmentResult *result =
        scoring_result(pass->scoring, worker, place.system, place.segment, parts, error);
    if (!result || (outputs->rows && !add_rows(pass, place, result, piece, error))) {
        return false;
    }
    return (((!confused ||
              confusions_add(outputs->confusions, worker, pass->system, place.segment, result)) &&
             (!outputs->annotations || annotations_add(outputs->annotations, worker, pass->system,
                                                       place.segment, result))) ||
            fail_memory(error)) &&
           (!shown ||
            page_segments_add(outputs->page, worker, pass->system, place.segment, result, error));
}

static bool hand_on_batch(SegmentPass *pass, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && pass->filled && i < BATCH_PIECES; i++) {
        for (size_t stage = 0; ok && stage < MAX_STAGES; stage++) {
            Buffer *rows = &pass->filled[i].stages[stage].buffer;
            Buffer *out = stage ? &pass->waiting[stage] : &pass->outputs.rows->stream->buffer;
            buffer_add(out, buffer_span(rows));
            buffer_clear(rows);
            ok = buffer_check(out, error);
        }
        ok = ok && stream_step(pass->outputs.rows->stream, error);
    }
    pass->filled = NULL;
    return ok;
}

static bool take_piece(void *context, size_t worker, size_t from, size_t to, Error *error) {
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
        pass->step = (count + BATCH_PIECES - 1) / BATCH_PIECES;
        report_progress(scoring->listener, "Writing segments",
                        pass->system * segments + pass->first, scoring->systems.count * segments);
        ParallelPlan plan = {scoring->settings.threads, count, pass->step, NULL, NULL};
        pass->filling = pass->batches[pass->first / BATCH_SEGMENTS % 2];
        ok = parallel_run(plan, take_piece, pass, error) && hand_on_batch(pass, error);
        pass->filled = pass->outputs.rows ? pass->filling : NULL;
    }
    ok = ok && hand_on_batch(pass, error);
    for (size_t stage = 1; ok && pass->outputs.rows && stage < MAX_STAGES; stage++) {
        ok = stream_write(pass->outputs.rows->stream, buffer_span(&pass->waiting[stage]), error);
        buffer_clear(&pass->waiting[stage]);
    }
    return ok;
}

bool pass_over_segments(const Scoring *scoring, SegmentOutputs outputs, Error *error) {
    SegmentPass pass = {.scoring = scoring, .outputs = outputs};
    size_t total = scoring->systems.count * scoring->reference.count;
    bool ok = !outputs.rows || write_segments_header(outputs.rows, scoring, error);
    for (; ok && pass.system < scoring->systems.count; pass.system++) {
        ok = take_system(&pass, error);
    }
    report_progress(scoring->listener, "Writing segments", total, total);
    for (size_t stage = 0; stage < MAX_STAGES; stage++) {
        for (size_t i = 0; i < BATCH_PIECES; i++) {
            buffer_free(&pass.batches[0][i].stages[stage].buffer);
            buffer_free(&pass.batches[1][i].stages[stage].buffer);
        }
        buffer_free(&pass.waiting[stage]);
    }
    return ok &&
           (!outputs.confusions || confusions_finish(outputs.confusions) || fail_memory(error));
}
