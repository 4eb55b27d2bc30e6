/* The command `align`: segments chosen by id or by their errors, each with its alignment. */
#include "api/input.h"
#include "corpus/select.h"
#include "report/json/put.h"
#include "report/text/describe.h"

enum { DEFAULT_WORST = 5 };

typedef struct {
    uint64_t errors;
    uint32_t words, segment;
} ShownSegment;

typedef ARRAY(ShownSegment) ShownSegments;

/* The most errors first; then the shortest, which has the higher rate; then the earliest. */
static int compare_choices(const void *first, const void *second) {
    const ShownSegment *a = first;
    const ShownSegment *b = second;
    if (a->errors != b->errors) {
        return a->errors > b->errors ? -1 : 1;
    }
    if (a->words != b->words) {
        return a->words < b->words ? -1 : 1;
    }
    return (a->segment > b->segment) - (a->segment < b->segment);
}

static void keep_worst(ShownSegments *choices, uint64_t wanted) {
    array_sort(choices->items, choices->count, sizeof *choices->items, compare_choices);
    choices->count = choices->count < wanted ? choices->count : (size_t)wanted;
}

static bool choose_worst(Call *call, const Scoring *scoring, ShownSegments *choices) {
    uint64_t wanted = call->settings.worst == NO_COUNT ? DEFAULT_WORST : call->settings.worst;
    const SegmentCounts *counts = scoring->systems.items[0].counts[scoring_headline(scoring)];
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        ShownSegment choice = {segment_word_errors(scoring, segment),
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

static bool choose_by_id(Call *call, const Reference *reference, ShownSegments *choices) {
    const Strings *ids = &call->settings.shown_ids;
    for (size_t i = 0; i < ids->count; i++) {
        Span id = span_of(ids->items[i]);
        size_t before = choices->count;
        for (uint32_t segment = 0; segment < reference->count; segment++) {
            bool repeats =
                choices->count > before &&
                span_equal(repeated_id(&reference->corpus, reference_row(reference, segment)), id);
            if ((repeats || span_equal(reference_id(reference, segment), id)) &&
                !ARRAY_PUSH(*choices, (ShownSegment){.segment = segment})) {
                return fail_memory(call->error);
            }
        }
        if (choices->count == before) {
            return refuse_id(call, reference, ids->items[i]);
        }
    }
    return true;
}

static bool show_choices(Call *call, const Scoring *scoring, const ShownSegments *choices) {
    AlignmentStyle style = {(size_t)call->settings.width, call->settings.colour == COLOUR_ALWAYS};
    Buffer *out = &call->output.buffer;
    put_profile(&call->json, call->result, scoring_profile(scoring));
    bool shown = true;
    cJSON *list = json_put_array(&call->json, call->result, "segments");
    if (!choices->count && call->text_wanted) {
        buffer_add_text(out, "No segment has a word error.\n");
    }
    for (size_t i = 0; shown && i < choices->count * scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i % scoring->systems.count];
        size_t segment = choices->items[i / scoring->systems.count].segment;
        const SegmentResult *result = scoring_result(scoring, 0, system, segment,
                                                     WITH_CAUSES | WITH_EXPLANATION, call->error);
        if (result && call->result_wanted) {
            put_segment(&call->json, list, scoring, system, segment, result);
        }
        if (result && call->text_wanted) {
            buffer_add_text(out, i ? "\n\n" : "");
            describe_alignment(scoring, system, segment, result, style, out);
        }
        shown = result && stream_step(&call->output, call->error);
    }
    return shown;
}

static bool align(Call *call) {
    bool by_id = call->settings.shown_ids.count > 0;
    if (by_id && call->settings.worst != NO_COUNT) {
        return fail_usage(call->error, "--id and --worst both choose segments; give only one");
    }
    if (call->settings.worst == 0) {
        return fail_usage(call->error, "--worst 0 would show nothing; give 1 or more");
    }
    Scoring scoring = {0};
    ShownSegments choices = {0};
    bool done = call_expect_arguments(call, 2, SIZE_MAX, "align REF HYP...") &&
                load_and_score(call, false, &scoring) &&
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
