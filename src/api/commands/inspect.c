/* The inspect command: how a file is understood. */
#include "api/input.h"
#include "reference/frozen.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

enum { SAMPLES = 5, SAMPLE_CHARACTERS = 60 };

typedef struct {
    size_t segments, empty, words; /* `segments` counts those with a word */
    size_t timed;                  /* segments whose duration is known */
    double duration;
    size_t samples[SAMPLES], sample_count;
} CorpusTotals;

static CorpusTotals add_up(const Corpus *corpus) {
    CorpusTotals totals = {0};
    for (size_t row = 0; row < corpus->segments.count; row++) {
        size_t words = count_words(segment_text(&corpus->segments.items[row]));
        totals.words += words;
        totals.segments += words > 0;
        totals.empty += words == 0;
        if (words && totals.sample_count < SAMPLES) {
            totals.samples[totals.sample_count++] = row;
        }
        if (corpus->durations && !isnan(corpus->durations[row])) {
            totals.duration += corpus->durations[row];
            totals.timed++;
        }
    }
    totals.duration = totals.timed ? round(totals.duration * 1e6) / 1e6 : NAN;
    return totals;
}

static double seconds_at(const double *seconds, size_t row) {
    return seconds ? seconds[row] : NAN;
}

static void put_sample(JsonBuilder *json, cJSON *samples, const Corpus *corpus, size_t row) {
    const Segment *segment = &corpus->segments.items[row];
    cJSON *sample = json_put_object(json, samples, NULL);
    json_put_span(json, sample, "id", segment_id(segment));
    json_put_span(json, sample, "text", segment_text(segment));
    json_put_count(json, sample, "line", segment->line);
    json_put_number(json, sample, "start", seconds_at(corpus->starts, row));
    json_put_number(json, sample, "end", seconds_at(corpus->ends, row));
    json_put_number(json, sample, "duration", seconds_at(corpus->durations, row));
    cJSON *values = json_put_object(json, sample, "columns");
    for (size_t i = 0; i < corpus->columns.count; i++) {
        const Column *column = &corpus->columns.items[i];
        json_put_span(json, values, column->name, column->values[row]);
    }
}

static void put_result(Call *call, const Corpus *corpus, const CorpusTotals *totals) {
    JsonBuilder *json = &call->json;
    json_put_text(json, call->result, "file_format", corpus->format);
    json_put_text(json, call->result, "reading", corpus->reading);
    json_put_text(json, call->result, "ids", ID_KIND_NAMES[corpus->ids]);
    json_put_count(json, call->result, "segments", totals->segments);
    json_put_count(json, call->result, "empty_segments", totals->empty);
    json_put_count(json, call->result, "words", totals->words);
    json_put_number(json, call->result, "duration", totals->duration);
    json_put_count(json, call->result, "segments_with_duration", totals->timed);
    json_put_count(json, call->result, "short_rows", corpus->short_rows);
    json_put_count(json, call->result, "error_cells", corpus->error_cells);
    json_put_count(json, call->result, "duplicates", corpus->duplicates.count);
    cJSON *columns = json_put_array(json, call->result, "columns");
    for (size_t i = 0; i < corpus->columns.count; i++) {
        json_put_text(json, columns, NULL, corpus->columns.items[i].name);
    }
    cJSON *samples = json_put_array(json, call->result, "samples");
    for (size_t i = 0; i < totals->sample_count; i++) {
        put_sample(json, samples, corpus, totals->samples[i]);
    }
}

static void show_count(Document *document, const char *title, size_t count) {
    if (count) {
        document_verbatim(document, "%s: %s", title, as_count(count).text);
    }
}

static void show_seconds(Document *document, const double *seconds, size_t row) {
    if (isnan(seconds_at(seconds, row))) {
        document_text_cell(document, "");
    } else {
        document_cell(document, "%.3f", seconds[row]);
    }
}

static void show_samples(Document *document, const Corpus *corpus, const CorpusTotals *totals) {
    const Column *speakers = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    document_table(document, "Id|Speaker|>Start|>End|Text");
    for (size_t i = 0; i < totals->sample_count; i++) {
        size_t row = totals->samples[i];
        const Segment *segment = &corpus->segments.items[row];
        document_cell(document, "%.*s", SPAN_ARGS(segment_id(segment)));
        document_cell(document, "%.*s", SPAN_ARGS(utf8_head(column_value(speakers, row), 20)));
        show_seconds(document, corpus->starts, row);
        show_seconds(document, corpus->ends, row);
        join_words(segment_text(segment), &document->text);
        size_t whole = document->text.size;
        document->text.size = utf8_head(buffer_span(&document->text), SAMPLE_CHARACTERS).size;
        document_text_cell(document, document->text.size < whole ? "..." : "");
    }
}

static void show(Call *call, const Corpus *corpus, const CorpusTotals *totals) {
    Document document = {0};
    document_verbatim(&document, "Format: %s", corpus->format);
    document_verbatim(&document, "Read as: %s", corpus->reading);
    document_verbatim(&document, "Segments: %s", as_count(totals->segments).text);
    show_count(&document, "Empty segments", totals->empty);
    document_verbatim(&document, "Words: %s", as_count(totals->words).text);
    if (totals->timed) {
        document_verbatim(&document, "Duration: %.3f s, of %s segment%s", totals->duration,
                          as_count(totals->timed).text, plural(totals->timed));
    }
    show_count(&document, "Short rows", corpus->short_rows);
    show_count(&document, "Error cells", corpus->error_cells);
    show_count(&document, "Duplicates dropped", corpus->duplicates.count);
    for (size_t i = 0; i < corpus->columns.count; i++) {
        buffer_format(&document.text, "%s%s",
                      i ? ", " : "Columns: ", corpus->columns.items[i].name);
    }
    if (corpus->columns.count) {
        document_end(&document, PASSAGE_VERBATIM);
    }
    if (totals->sample_count) {
        show_samples(&document, corpus, totals);
    }
    call_show(call, &document);
}

static bool inspect(Call *call) {
    if (!call_expect_arguments(call, 1, 1, "inspect FILE")) {
        return false;
    }
    const Settings *settings = &call->settings;
    bool is_hypothesis =
        settings->side ? settings->side == SIDE_CHOSEN_HYPOTHESIS : settings->reads_as_hypothesis;
    ReadOptions options = settings->reading[is_hypothesis ? SIDE_HYPOTHESIS : SIDE_REFERENCE];
    /* With --side, the file is read just as `score` would read it there. */
    options.inspecting = !settings->side;
    call->scores = settings->side;
    Corpus corpus = {0};
    bool ok = call_read_corpus(call, &call->arguments[0], &options, &corpus) &&
              read_durations(&corpus, &options, false, &call->listener, call->error);
    if (ok) {
        CorpusTotals totals = add_up(&corpus);
        put_result(call, &corpus, &totals);
        show(call, &corpus, &totals);
    }
    corpus_free(&corpus);
    return ok;
}

of_status of_inspect(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_INSPECT, inspect, options, json, error);
}
