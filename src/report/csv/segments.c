/* segments.csv, streamed: a row for each system, stage and segment. */
#include "report/result_tables.h"
#include "report/viewing.h"

#include <math.h>

#define SEGMENT_COLUMNS                                                                            \
    "system,stage,id,status,speaker,duration," COUNT_COLUMNS ",unmapped_chars," CAUSE_COLUMNS

/* viewing_step cuts a batch into at most BATCH_PIECES. */
enum { BATCH_ROWS = 16384, BATCH_PIECES = 64, KNOWN_NUMBERS = 2048 };

/* Finding a number's shortest digits is slow, and the same few rates recur. */
typedef struct {
    double number;
    char text[24]; /* empty until it is used */
} KnownNumber;

typedef struct {
    KnownNumber items[KNOWN_NUMBERS];
} KnownNumbers;

typedef struct {
    const Scoring *scoring;
    const Column *speaker;
    Viewer *viewer;
    Csv *csv;
    bool with_text;
    KnownNumber *known;
} Writer;

static void add_number(Writer *writer, double number) {
    KnownNumber *known =
        &writer->known[hash_bytes((Span){(char *)&number, sizeof number}) % KNOWN_NUMBERS];
    Buffer *out = csv_cell(writer->csv);
    size_t start = out->size;
    if (known->text[0] && known->number == number) {
        buffer_add_text(out, known->text);
        return;
    }
    buffer_add_double(out, number);
    if (!out->failed && out->size - start < sizeof known->text) {
        *known = (KnownNumber){.number = number};
        memcpy(known->text, buffer_span(out).data + start, out->size - start);
    }
}

static void add_edits(Writer *writer, Edits edits) {
    Csv *csv = writer->csv;
    csv_count(csv, edits_reference_size(edits));
    csv_count(csv, edits.hits);
    csv_count(csv, edits.substitutions);
    csv_count(csv, edits.deletions);
    csv_count(csv, edits.insertions);
    add_number(writer, ratio(edits_errors(edits), edits_reference_size(edits)));
}

static bool write_row(Writer *writer, const System *system, size_t stage, size_t segment,
                      Error *error) {
    const Scoring *scoring = writer->scoring;
    const Reference *reference = &scoring->reference;
    Csv *csv = writer->csv;
    csv_text(csv, span_of(system->name));
    csv_text(csv, span_of(profile_info(scoring->profile)->stage_names[stage]));
    csv_text(csv, reference_id(reference, segment));
    csv_text(csv, span_of(system_text(scoring, system, segment).data ? "scored" : "missing"));
    csv_text(csv, reference_value(reference, writer->speaker, segment));
    add_number(writer, round(reference_duration(reference, segment) * 1e6) / 1e6);
    add_edits(writer, system->counts[stage][segment].words);
    add_edits(writer, system->counts[stage][segment].chars);
    size_t lost = 0;
    const SegmentView *view = NULL;
    if (writer->with_text || (system->unmapped_counts && system->unmapped_counts[segment])) {
        if (!(view = view_segment(writer->viewer, system, segment, 0, error))) {
            return false;
        }
        for (size_t i = 0; i < view->hypothesis.lost.count; i++) {
            lost += view->hypothesis.lost.items[i].stage <= stage;
        }
    }
    csv_count(csv, lost);
    bool attributed = system->shares && stage == scoring_headline(scoring);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        csv_number(csv, attributed ? (double)system->shares[segment].errors[cause] : (double)NAN);
    }
    if (view && writer->with_text) {
        csv_text(csv, view->reference);
        csv_text(csv, view->hypothesis.stages[stage]);
    }
    return csv_end_row(csv, error);
}

/* Rows are made a batch at a time on all threads, and handed on in order. */
typedef struct {
    const Scoring *scoring;
    bool with_text, exact;
    size_t first, count; /* the batch's rows */
    KnownNumbers *known; /* for each thread */
    Stream pieces[BATCH_PIECES];
} Batch;

static bool write_piece(void *context, Viewer *viewer, size_t worker, size_t from, size_t to,
                        Error *error) {
    Batch *batch = context;
    const Scoring *scoring = batch->scoring;
    size_t segments = scoring->reference.count;
    size_t stages = scoring_headline(scoring) + 1;
    Stream *piece = &batch->pieces[from / viewing_step(batch->count)];
    /* A copy, because neighbouring pieces share a cache line. */
    Stream stream = *piece;
    Writer writer = {
        scoring,          corpus_column(&scoring->reference.corpus, span_of(COLUMN_SPEAKER)),
        viewer,           &(Csv){&stream, batch->exact, false},
        batch->with_text, batch->known[worker].items};
    bool ok = true;
    for (size_t row = batch->first + from; ok && row < batch->first + to; row++) {
        ok = write_row(&writer, &scoring->systems.items[row / segments / stages],
                       row / segments % stages, row % segments, error);
    }
    *piece = stream;
    return ok;
}

bool write_segments_table(const Scoring *scoring, bool with_text, Csv *csv, Error *error) {
    size_t rows =
        scoring->systems.count * (scoring_headline(scoring) + 1) * scoring->reference.count;
    Batch batch = {.scoring = scoring,
                   .with_text = with_text,
                   .exact = csv->exact,
                   .known = array_new(scoring->settings.threads, sizeof(KnownNumbers))};
    csv_start(csv, with_text ? SEGMENT_COLUMNS ",ref,hyp" : SEGMENT_COLUMNS);
    bool ok = batch.known || fail_memory(error);
    for (; ok && batch.first < rows; batch.first += batch.count) {
        report_progress(scoring->listener, "Writing segments", batch.first, rows);
        batch.count = size_min(rows - batch.first, BATCH_ROWS);
        ok = view_in_parallel(scoring, batch.count, NULL, write_piece, &batch, error);
        for (size_t i = 0; ok && i < BATCH_PIECES; i++) {
            buffer_add(&csv->stream->buffer, buffer_span(&batch.pieces[i].buffer));
            buffer_clear(&batch.pieces[i].buffer);
            ok = stream_step(csv->stream, error);
        }
    }
    report_progress(scoring->listener, "Writing segments", rows, rows);
    for (size_t i = 0; i < BATCH_PIECES; i++) {
        buffer_free(&batch.pieces[i].buffer);
    }
    free(batch.known);
    return ok;
}
