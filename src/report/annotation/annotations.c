/* Keeping each segment's transliteration, and putting its errors into words. */
#include "report/annotation/annotations.h"

typedef struct {
    _Alignas(CACHE_LINE) Buffer text;
    Arena arena;
} Annotator;

struct Annotations {
    const Scoring *scoring;
    SegmentNotes *items;   /* by system and segment */
    Annotator *annotators; /* for each thread */
};

Annotations *annotations_new(const Scoring *scoring) {
    Annotations *annotations = calloc(1, sizeof *annotations);
    if (!annotations) {
        return NULL;
    }
    *annotations = (Annotations){
        scoring, array_new(scoring->systems.count * scoring->reference.count, sizeof(SegmentNotes)),
        per_thread_new(scoring->settings.threads, sizeof(Annotator))};
    if (!annotations->items || !annotations->annotators) {
        annotations_free(annotations);
        return NULL;
    }
    return annotations;
}

void annotations_free(Annotations *annotations) {
    if (!annotations) {
        return;
    }
    for (size_t i = 0; annotations->annotators && i < annotations->scoring->settings.threads; i++) {
        buffer_free(&annotations->annotators[i].text);
        arena_free(&annotations->annotators[i].arena);
    }
    free(annotations->annotators);
    free(annotations->items);
    free(annotations);
}

/* Right-to-left words are isolated, so that the arrow points the same way in every script. */
static void add_side(Span words, Buffer *out) {
    add_displayed(out, words.size ? words : span_of("∅"));
}

static void add_errors(const SegmentResult *result, Buffer *out) {
    if (!result->pair.hypothesis.data) {
        buffer_add_text(out, "(no hypothesis)");
        return;
    }
    for (size_t i = 0; i < result->explanation.count; i++) {
        const ExplainedPair *error = &result->explanation.items[i];
        if (error->pair.edit != EDIT_HIT) {
            buffer_add_text(out, out->size ? "; " : "");
            add_side(error->pair.reference, out);
            buffer_add_text(out, " → ");
            add_side(error->pair.hypothesis, out);
            buffer_format(out, " (%s)",
                          error->cause == CAUSE_NONE ? EDIT_NAMES[error->pair.edit]
                                                     : CAUSE_NAMES[error->cause]);
        }
    }
}

bool annotations_add(Annotations *annotations, size_t worker, size_t system, size_t segment,
                     const SegmentResult *result) {
    Annotator *annotator = &annotations->annotators[worker];
    SegmentNotes *item =
        &annotations->items[system * annotations->scoring->reference.count + segment];
    size_t last = scoring_headline(annotations->scoring);
    buffer_clear(&annotator->text);
    add_errors(result, &annotator->text);
    /* With two stages the first is the text as it was given, which has a tier already. */
    *item = (SegmentNotes){result->converted.stages[last > 1 ? last - 1 : last],
                           buffer_span(&annotator->text)};
    return !annotator->text.failed && arena_keep(&annotator->arena, &item->transliteration) &&
           arena_keep(&annotator->arena, &item->errors);
}

SegmentNotes annotation_of(const Annotations *annotations, size_t system, size_t segment) {
    return annotations->items[system * annotations->scoring->reference.count + segment];
}
