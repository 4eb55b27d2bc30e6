/* The names and texts of our tiers, whatever the format. */
#include "report/annotation/tiers.h"

enum { SHARED_TIERS = TIER_HYPOTHESIS, SYSTEM_TIERS = TIER_KINDS - SHARED_TIERS };
static const char *const TIER_STEMS[TIER_KINDS] = {"ref", "id", "hyp", "translit", "errors"};

typedef struct {
    Span transliteration; /* the hypothesis before the last stage folds it */
    Span errors;          /* such as "le ser → leser (spacing); mal → ∅ (recognition)" */
} SegmentNotes;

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

size_t tier_count(const Scoring *scoring) {
    return SHARED_TIERS + SYSTEM_TIERS * scoring->systems.count;
}

uint64_t number_in_name(Span name, const char *stem) {
    if (!span_starts_with(name, stem)) {
        return 0;
    }
    Span digits = span_slice(name, strlen(stem), name.size);
    uint64_t number = 1;
    return !digits.size || (span_to_unsigned(digits, &number) && number < LARGEST_IN_NAME) ? number
                                                                                           : 0;
}

void add_next_name(const char *stem, uint64_t last, Buffer *out) {
    buffer_add_text(out, stem);
    if (last) {
        buffer_add_unsigned(out, last + 1);
    }
}

/* Another speaker's or system's tier takes a name too, so that "hyp2@*" means only ours. */
void note_tier_name(TierNumbers *numbers, Span name) {
    Span before_speaker = {0};
    Span stem = {0};
    if (span_next(&name, '@', &before_speaker) && name.data &&
        span_next(&before_speaker, '-', &stem)) {
        for (size_t kind = 0; kind < TIER_KINDS; kind++) {
            uint64_t number = number_in_name(stem, TIER_STEMS[kind]);
            numbers->last[kind] = number > numbers->last[kind] ? number : numbers->last[kind];
        }
    }
}

static size_t kind_of(size_t tier) {
    return tier < SHARED_TIERS ? tier : SHARED_TIERS + (tier - SHARED_TIERS) % SYSTEM_TIERS;
}

void add_tier_name(const ExportedRecording *exported, size_t tier, const TimedSegment *in_lane,
                   Buffer *out) {
    const Scoring *scoring = exported->scoring;
    add_next_name(TIER_STEMS[kind_of(tier)], exported->numbers.last[kind_of(tier)], out);
    if (tier >= SHARED_TIERS && scoring->systems.count > 1) {
        buffer_format(out, "-%s",
                      scoring->systems.items[(tier - SHARED_TIERS) / SYSTEM_TIERS].name);
    }
    buffer_add_byte(out, '@');
    buffer_add(out, in_lane->speaker.size ? in_lane->speaker : span_of("(none)"));
    if (in_lane->lane) {
        buffer_format(out, " (overlap %u)", in_lane->lane);
    }
}

Span tier_text(const ExportedRecording *exported, size_t tier, size_t segment) {
    const Scoring *scoring = exported->scoring;
    if (tier < SHARED_TIERS) {
        Span text =
            (tier == TIER_ID ? reference_id : reference_written)(&scoring->reference, segment);
        return text.size ? text : span_of("");
    }
    size_t system = (tier - SHARED_TIERS) / SYSTEM_TIERS;
    size_t kind = kind_of(tier);
    if (kind == TIER_HYPOTHESIS) {
        return system_text(scoring, &scoring->systems.items[system], segment);
    }
    SegmentNotes annotation =
        exported->annotations->items[system * scoring->reference.count + segment];
    Span made = kind == TIER_ERRORS ? annotation.errors : annotation.transliteration;
    return made.size ? made : (Span){NULL, 0};
}
