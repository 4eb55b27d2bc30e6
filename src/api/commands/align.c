/* The command `align`: segments chosen by id or by their errors, each with its alignment. */
#include "api/load.h"
#include "report/text/alignment.h"
#include "report/viewing.h"
#include "score/summary.h"
#include "text/unicode.h"

enum { DEFAULT_WORST = 5, DEFAULT_WIDTH = 100 };

typedef struct {
    uint64_t errors;
    uint32_t words, segment;
} Choice;

typedef ARRAY(Choice) Choices;

/* The most errors first; then the shortest, which has the higher rate; then the earliest. */
static int compare_choices(const void *first, const void *second) {
    const Choice *a = first;
    const Choice *b = second;
    if (a->errors != b->errors) {
        return a->errors > b->errors ? -1 : 1;
    }
    if (a->words != b->words) {
        return a->words < b->words ? -1 : 1;
    }
    return (a->segment > b->segment) - (a->segment < b->segment);
}

static void keep_worst(Choices *choices, uint64_t wanted) {
    array_sort(choices->items, choices->count, sizeof *choices->items, compare_choices);
    choices->count = choices->count < wanted ? choices->count : (size_t)wanted;
}

static bool choose_worst(Call *call, const Scoring *scoring, Choices *choices) {
    uint64_t wanted = option_count(call->options, "worst", DEFAULT_WORST);
    const SegmentCounts *counts = scoring->systems.items[0].counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Choice choice = {segment_word_errors(scoring, segment),
                         edits_reference_size(counts[segment].words), (uint32_t)segment};
        if (choice.errors && !ARRAY_PUSH(*choices, choice)) {
            return fail_memory(call->error);
        }
        if (choices->count / 2 > wanted) {
            keep_worst(choices, wanted);
        }
    }
    keep_worst(choices, wanted);
    return true;
}

static bool refuse_id(Call *call, const Reference *reference, const char *id) {
    const Corpus *corpus = &reference->corpus;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (span_is(segment_id(&corpus->segments.items[row]), id)) {
            return fail_input(call->error, corpus->name, 0,
                              "the segment '%s' was left out of the scoring; widen the selection "
                              "to see it",
                              id);
        }
    }
    return fail_input(call->error, corpus->name, 0,
                      "no segment has the id '%s'; give --id one such as '%.*s'", id,
                      SPAN_ARGS(reference_id(reference, 0)));
}

static bool choose_by_id(Call *call, const Reference *reference, Choices *choices) {
    const Strings *ids = option_list(call->options, "id");
    for (size_t i = 0; i < ids->count; i++) {
        Span id = span_of(ids->items[i]);
        uint32_t segment = 0;
        while (segment < reference->count && !span_equal(reference_id(reference, segment), id)) {
            segment++;
        }
        if (segment == reference->count) {
            return refuse_id(call, reference, ids->items[i]);
        }
        if (!ARRAY_PUSH(*choices, (Choice){.segment = segment})) {
            return fail_memory(call->error);
        }
    }
    return true;
}

static void put_edits(JsonBuilder *json, cJSON *parent, const char *key, Edits edits) {
    Totals totals = {0};
    totals_add(&totals, edits);
    put_totals(json, parent, key, totals);
}

static void put_alignment(JsonBuilder *json, cJSON *parent, const SegmentView *view) {
    cJSON *columns = json_put_array(json, parent, "alignment");
    for (size_t i = 0; i < view->words.count; i++) {
        const AlignedPair *pair = &view->words.items[i];
        cJSON *column = json_put_object(json, columns, NULL);
        json_put_text(json, column, "edit", EDIT_NAMES[pair->edit]);
        json_put_span(json, column, "ref", pair->reference);
        json_put_span(json, column, "hyp", pair->hypothesis);
        json_put_text(json, column, "cause",
                      view->causes[i] == CAUSE_NONE ? NULL : CAUSE_NAMES[view->causes[i]]);
    }
}

static void put_texts(JsonBuilder *json, cJSON *parent, const Scoring *scoring,
                      const SegmentView *view) {
    const ProfileInfo *profile = profile_info(scoring->profile);
    json_put_span(json, parent, "ref", view->reference);
    cJSON *stages = json_put_array(json, parent, "stages");
    for (size_t i = 0; i < profile->stage_count; i++) {
        cJSON *stage = json_put_object(json, stages, NULL);
        json_put_text(json, stage, "name", profile->stage_names[i]);
        json_put_span(json, stage, "text", view->hypothesis.stages[i]);
    }
    cJSON *unmapped = json_put_array(json, parent, "unmapped");
    for (size_t i = 0; i < view->hypothesis.lost.count; i++) {
        json_put_text(json, unmapped, NULL,
                      codepoint_label(view->hypothesis.lost.items[i].codepoint).text);
    }
}

static void put_segment(Call *call, const Scoring *scoring, const System *system, size_t segment,
                        const SegmentView *view) {
    JsonBuilder *json = &call->json;
    const Reference *reference = &scoring->reference;
    const Column *speakers = corpus_column(&reference->corpus, span_of(COLUMN_SPEAKER));
    SegmentCounts counts = system->counts[scoring_headline(scoring)][segment];
    cJSON *item = json_put_object(json, json_get(call->result, "segments"), NULL);
    json_put_span(json, item, "id", reference_id(reference, segment));
    json_put_text(json, item, "system", system->name);
    json_put_text(json, item, "status", view->missing ? "missing" : "scored");
    json_put_null(json, item, "speaker");
    if (speakers) {
        json_put_span(json, item, "speaker", reference_value(reference, speakers, segment));
    }
    json_put_number(json, item, "duration", reference_duration(reference, segment));
    json_put_span(json, item, "source", reference_source(reference, segment));
    put_texts(json, item, scoring, view);
    put_edits(json, item, "words", counts.words);
    put_edits(json, item, "chars", counts.chars);
    json_put_null(json, item, "attribution");
    cJSON *shares = system->shares ? json_put_object(json, item, "attribution") : NULL;
    for (size_t cause = 0; shares && cause < CAUSE_COUNT; cause++) {
        json_put_count(json, shares, CAUSE_NAMES[cause], system->shares[segment].errors[cause]);
    }
    put_alignment(json, item, view);
}

static bool show_choices(Call *call, const Scoring *scoring, const Choices *choices) {
    AlignmentStyle style = {(size_t)option_count(call->options, "width", DEFAULT_WIDTH),
                            option_is(call->options, "color", "always")};
    Buffer *out = &call->output.buffer;
    put_profile(&call->json, call->result, scoring->profile);
    json_put_array(&call->json, call->result, "segments");
    if (!choices->count && call->text_wanted) {
        buffer_add_text(out, "No segment has a word error.\n");
    }
    Viewer *viewer = viewer_new(scoring, call->error);
    bool shown = viewer != NULL;
    for (size_t i = 0; shown && i < choices->count * scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i % scoring->systems.count];
        size_t segment = choices->items[i / scoring->systems.count].segment;
        const SegmentView *view = view_segment(viewer, system, segment, VIEW_CAUSES, call->error);
        if (view && call->result_wanted) {
            put_segment(call, scoring, system, segment, view);
        }
        if (view && call->text_wanted) {
            buffer_add_text(out, i ? "\n\n" : "");
            describe_alignment(scoring, system, segment, view, style, out);
        }
        shown = view && stream_step(&call->output, call->error);
    }
    viewer_free(viewer);
    return shown;
}

static bool align(Call *call) {
    bool by_id = option_given(call->options, "id");
    if (by_id && option_given(call->options, "worst")) {
        return fail_usage(call->error, "--id and --worst both choose segments; give only one");
    }
    if (option_count(call->options, "worst", DEFAULT_WORST) == 0) {
        return fail_usage(call->error, "--worst 0 would show nothing; give 1 or more");
    }
    Scoring scoring = {0};
    Choices choices = {0};
    bool done = call_expect_arguments(call, 2, SIZE_MAX, "align REF HYP...") &&
                load_and_score(call, &scoring) &&
                (by_id ? choose_by_id(call, &scoring.reference, &choices)
                       : choose_worst(call, &scoring, &choices)) &&
                show_choices(call, &scoring, &choices);
    free(choices.items);
    scoring_free(&scoring);
    return done;
}

of_status of_align(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_ALIGN, align, options, json, error);
}
