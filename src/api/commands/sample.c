/* The command `sample`. */
#include "api/input.h"
#include "base/file.h"
#include "read/clips.h"
#include "report/csv/csv.h"
#include "score/sampling.h"
#include "text/utf8.h"
#include "text/words.h"

typedef struct {
    Call *call;
    const Scoring *scoring;
    Csv csv;
    cJSON *row;
    Buffer untagged, words;
    ClipFinder finder; /* under --audio */
} SheetWriter;

static void add_text(SheetWriter *writer, const char *column, Span text) {
    csv_text(&writer->csv, text);
    json_put_span(&writer->call->json, writer->row, column, text);
}

/* On one line. */
static void add_words(SheetWriter *writer, const char *column, Span text) {
    buffer_clear(&writer->words);
    join_words(text, &writer->words);
    add_text(writer, column, buffer_span(&writer->words));
}

static void add_time(SheetWriter *writer, const char *column, double seconds) {
    csv_number(&writer->csv, seconds);
    json_put_number(&writer->call->json, writer->row, column, seconds);
}

/* The sheet has no column for it, but a program that plays the segment needs it. */
static bool put_clip(SheetWriter *writer, size_t row) {
    JsonBuilder *json = &writer->call->json;
    Clip clip = {0};
    bool ok = !writer->finder.folder || clip_find(&writer->finder, row, &clip);
    if (ok && clip.path) {
        cJSON *object = json_put_object(json, writer->row, "clip");
        utf8_put_json(json, object, "file", span_of(clip.path));
        json_put_number(json, object, "start", clip.start);
        json_put_number(json, object, "end", clip.end);
    }
    return ok;
}

/* What the control has for a segment. Its data is NULL if that is nothing. */
static Span typed_text(const Scoring *scoring, size_t segment) {
    return scoring->control ? system_text(scoring, scoring->control, segment) : (Span){0};
}

/* Puts first the segments that the control has and that were not drawn, so that none is lost. */
static bool add_typed(const Scoring *scoring, Drawn *drawn) {
    bool *is_drawn = array_new(scoring->reference.count, sizeof *is_drawn);
    Drawn all = {0};
    bool ok = is_drawn != NULL;
    for (size_t i = 0; ok && i < drawn->count; i++) {
        is_drawn[drawn->items[i]] = true;
    }
    for (uint32_t segment = 0; ok && segment < scoring->reference.count; segment++) {
        ok = is_drawn[segment] || !typed_text(scoring, segment).data || ARRAY_PUSH(all, segment);
    }
    for (size_t i = 0; ok && i < drawn->count; i++) {
        ok = ARRAY_PUSH(all, drawn->items[i]);
    }
    free(is_drawn);
    free(drawn->items);
    *drawn = all;
    return ok;
}

static bool add_row(SheetWriter *writer, size_t segment) {
    const Scoring *scoring = writer->scoring;
    const Reference *reference = &scoring->reference;
    const Corpus *corpus = &reference->corpus;
    Error *error = writer->call->error;
    Span draft = scoring->systems.count ? system_text(scoring, scoring->systems.items, segment)
                                        : span_of("");
    if (draft.size &&
        !remove_markup(hypothesis_conventions(reference), &draft, &writer->untagged, NULL, error)) {
        return false;
    }
    add_text(writer, SHEET_ID, reference_id(reference, segment));
    if (corpus->starts) {
        const Column *recordings = corpus_column(corpus, span_of(COLUMN_RECORDING));
        add_text(writer, COLUMN_RECORDING, reference_value(reference, recordings, segment));
        add_time(writer, "start", corpus->starts[reference_row(reference, segment)]);
        add_time(writer, "end", corpus->ends[reference_row(reference, segment)]);
    }
    add_words(writer, SHEET_REFERENCE, reference_source(reference, segment));
    add_words(writer, SHEET_DRAFT, draft);
    add_words(writer, SHEET_TEXT, typed_text(scoring, segment));
    return put_clip(writer, reference_row(reference, segment)) &&
           buffer_check(&writer->words, error) && csv_end_row(&writer->csv, error);
}

/* The result gets the same rows. */
static bool write_rows(Call *call, const Scoring *scoring, const Drawn *drawn, Stream *stream) {
    SheetWriter writer = {.call = call, .scoring = scoring, .csv.stream = stream};
    cJSON *rows = json_put_array(&call->json, call->result, "rows");
    csv_start(&writer.csv, scoring->reference.corpus.starts
                               ? SHEET_ID "," COLUMN_RECORDING ",start,end," SHEET_REFERENCE
                                          "," SHEET_DRAFT "," SHEET_TEXT
                               : SHEET_ID "," SHEET_REFERENCE "," SHEET_DRAFT "," SHEET_TEXT);
    const char *audio = call->settings.reading[SIDE_REFERENCE].audio_folder;
    bool ok =
        !audio || clip_finder_start(&writer.finder, &scoring->reference.corpus, audio, call->error);
    writer.finder.suits = suits_browsers;
    for (size_t i = 0; ok && i < drawn->count; i++) {
        writer.row = json_put_object(&call->json, rows, NULL);
        ok = add_row(&writer, drawn->items[i]);
    }
    clip_finder_free(&writer.finder);
    buffer_free(&writer.untagged);
    buffer_free(&writer.words);
    return ok && json_check(&call->json, call->error);
}

/* Without --out, the sheet is what the command prints. */
static bool write_sheet(Call *call, const Scoring *scoring, const Drawn *drawn) {
    if (!call->settings.out) {
        Stream unseen = {0};
        bool ok = write_rows(call, scoring, drawn, call->text_wanted ? &call->output : &unseen);
        buffer_free(&unseen.buffer);
        call->text_wanted = false;
        return ok;
    }
    Outputs outputs = {.inputs = &call->inputs};
    Stream *stream = outputs_begin(&outputs, NULL, call->settings.out, call->error);
    bool ok = stream && write_rows(call, scoring, drawn, stream) &&
              outputs_end(&outputs, call->error) &&
              call_commit_editable(call, &outputs,
                                   "someone may have typed into it, so choose another name");
    outputs_free(&outputs);
    return ok;
}

static void describe(Call *call, const Reference *reference, const Drawn *drawn) {
    uint64_t words = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        words += count_words(reference->folded[drawn->items[i]]);
    }
    json_put_count(&call->json, call->result, "segments", drawn->count);
    json_put_count(&call->json, call->result, "words", words);
    json_put_count(&call->json, call->result, "seed", call->settings.seed);
    Document document = {0};
    document_paragraph(&document, "Drew %s of %s segment%s, with %s word%s, into %s.",
                       as_count(drawn->count).text, as_count(reference->count).text,
                       plural(reference->count), as_count(words).text, plural(words),
                       call->settings.out ? call->settings.out : "");
    document_paragraph(
        &document,
        "In the column '" SHEET_TEXT "', write each row's reference in the recogniser's script%s. "
        "Work from the top and skip no row: any first part is a fair sample. Save it as CSV UTF-8 "
        "or as a workbook, and give it to `score` as --control, or to `learn` as --pairs.",
        call->argument_count > 1 ? ": copy the draft, and correct it" : "");
    if (drawn->count < FEWEST_INTERVAL_UNITS && drawn->count < reference->count) {
        document_paragraph(&document, "An interval needs %d segments, so ask for more --words.",
                           FEWEST_INTERVAL_UNITS);
    }
    call_show(call, &document);
}

static bool check_options(Call *call) {
    const char *out = call->settings.out;
    if (span_ends_with(span_of(out), ".xlsx") || span_ends_with(span_of(out), ".xls")) {
        return fail_usage(call->error, "the sheet is CSV, which Excel opens only under a name that "
                                       "ends in .csv");
    }
    if (call->settings.control && call->argument_count < 2) {
        return fail_usage(call->error, "to go on with a sheet, --control needs the hypothesis too");
    }
    return (call->settings.words || fail_usage(call->error, "--words must be at least 1")) &&
           (!out || outputs_may_replace(out, SHEET_DRAFT, "a sheet of `sample`", call->error));
}

static bool sample(Call *call) {
    Scoring scoring = {0};
    Drawn drawn = {0};
    Settings *settings = &call->settings;
    const Reference *reference = &scoring.reference;
    settings->out = span_is(span_of(settings->out), "-") ? NULL : settings->out;
    settings->any_scripts = settings->no_attribution = true;
    bool ok = call_expect_arguments(call, 1, 2, "sample REF [HYP] --out FILE") &&
              check_options(call) &&
              (call->argument_count > 1 ? load_and_score(call, false, &scoring)
                                        : reference_read(call, true, &scoring.reference)) &&
              ((sample_draw(reference, settings->words, settings->seed, &drawn) &&
                add_typed(&scoring, &drawn)) ||
               fail_memory(call->error)) &&
              (drawn.count || fail_input(call->error, reference->corpus.name, 0,
                                         "the reference has no words to draw")) &&
              write_sheet(call, &scoring, &drawn);
    if (ok) {
        describe(call, reference, &drawn);
    }
    free(drawn.items);
    scoring_free(&scoring);
    return ok;
}

of_status of_sample(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_SAMPLE, sample, options, json, error);
}
