/* Choosing the page's segments, and packing each with its alignments as a row of JSON. */
#include "report/html/html.h"

#include "text/words.h"

enum {
    /* What a browser loads in a few seconds. */
    MOST_BYTES = 40 << 20,
    MOST_SEGMENTS = 200000,
    /* Segments with more errors than this rank alike. */
    MOST_ERRORS = 4095
};

/* One thread's memory. */
typedef struct {
    _Alignas(CACHE_LINE) Buffer codes;
    Buffer reference, hypothesis; /* words of one alignment */
    Buffer head, result;          /* JSON */
    Arena arena;
} Packed;

struct PageSegments {
    const Scoring *scoring;
    uint32_t *places; /* for each segment, its row or NOT_FOUND */
    uint32_t row_count;
    Span *parts;    /* of each row, one for each system; the first starts with the segment itself */
    Packed *packed; /* for each thread */
};

typedef struct {
    uint64_t bytes, segments;
} Load;

void html_add_json(Buffer *out, Span json) {
    for (Span piece; span_next(&json, '<', &piece);) {
        buffer_add(out, piece);
        buffer_add_text(out, json.data ? "\\u003c" : "");
    }
}

/* Roughly what a segment adds to the page. */
static uint64_t segment_bytes(const Scoring *scoring, size_t segment) {
    const Reference *reference = &scoring->reference;
    const ProfileInfo *profile = scoring_profile(scoring);
    uint64_t bytes = reference_id(reference, segment).size + reference->folded[segment].size + 20;
    bytes += profile->folds ? reference_source(reference, segment).size : 0;
    for (size_t i = 0; i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        SegmentCounts counts = system->counts[scoring_headline(scoring)][segment];
        size_t texts = profile->folds ? size_max(profile->stage_count - 1, 1) : 0;
        bytes += 30 + (uint64_t)edits_errors(counts.words) * 10 +
                 (uint64_t)edits_errors(counts.chars) * 3 +
                 texts * system_text(scoring, system, segment).size;
    }
    return bytes;
}

static size_t error_rank(const Scoring *scoring, size_t segment) {
    uint64_t errors = segment_word_errors(scoring, segment);
    return errors < MOST_ERRORS ? (size_t)errors : MOST_ERRORS;
}

static Load load_with(Load load, Load more) {
    return (Load){load.bytes + more.bytes, load.segments + more.segments};
}

static bool fits_page(Load load) {
    return load.segments <= 1 || (load.bytes <= MOST_BYTES && load.segments <= MOST_SEGMENTS);
}

/* Takes every segment with more errors than some number, and the first of those with that many.
   False when memory runs out. */
static bool choose_segments(PageSegments *page) {
    const Scoring *scoring = page->scoring;
    Load *loads = array_new(MOST_ERRORS + 1, sizeof *loads);
    if (!loads) {
        return false;
    }
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Load *load = &loads[error_rank(scoring, segment)];
        *load = load_with(*load, (Load){segment_bytes(scoring, segment), 1});
    }
    Load taken = {0, 0};
    size_t edge = MOST_ERRORS;
    for (; edge > 0 && fits_page(load_with(taken, loads[edge])); edge--) {
        taken = load_with(taken, loads[edge]);
    }
    free(loads);
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        size_t rank = error_rank(scoring, segment);
        if (rank == edge) {
            taken = load_with(taken, (Load){segment_bytes(scoring, segment), 1});
        }
        bool shown = rank > edge || (rank == edge && fits_page(taken));
        page->places[segment] = shown ? page->row_count++ : NOT_FOUND;
    }
    return true;
}

PageSegments *page_segments_new(const Scoring *scoring) {
    PageSegments *page = calloc(1, sizeof *page);
    if (!page) {
        return NULL;
    }
    page->scoring = scoring;
    page->places = array_new(scoring->reference.count, sizeof *page->places);
    page->packed = per_thread_new(scoring->settings.threads, sizeof(Packed));
    if (!page->places || !page->packed || !choose_segments(page) ||
        !(page->parts = array_new(page->row_count * scoring->systems.count, sizeof(Span)))) {
        page_segments_free(page);
        return NULL;
    }
    return page;
}

void page_segments_free(PageSegments *page) {
    if (!page) {
        return;
    }
    for (size_t i = 0; page->packed && i < page->scoring->settings.threads; i++) {
        Packed *packed = &page->packed[i];
        buffer_free(&packed->codes);
        buffer_free(&packed->reference);
        buffer_free(&packed->hypothesis);
        buffer_free(&packed->head);
        buffer_free(&packed->result);
        arena_free(&packed->arena);
    }
    free(page->places);
    free(page->parts);
    free(page->packed);
    free(page);
}

bool page_shows(const PageSegments *page, size_t segment) {
    return page->places[segment] != NOT_FOUND;
}

unsigned page_parts(const PageSegments *page, Edits words) {
    bool plain = !follows_sclite_rules(page->scoring->settings.counting.sclite);
    return plain && !edits_errors(words) ? 0 : WITH_EXPLANATION | WITH_CHARS;
}

/* Adds a comma and the text, or 0 when it is the same as `usual`. */
static void add_unless_usual(Buffer *out, Span text, Span usual) {
    buffer_add_byte(out, ',');
    if (span_equal(text, usual)) {
        buffer_add_byte(out, '0');
    } else {
        json_quote(text, out);
    }
}

static void add_texts(const Scoring *scoring, const SegmentResult *result, Buffer *out) {
    const Span *stages = result->converted.stages;
    add_unless_usual(out, result->pair.hypothesis, stages[0]);
    for (size_t stage = 0; stage < scoring_headline(scoring); stage++) {
        add_unless_usual(out, stages[stage], stages[stage + 1]);
    }
}

static void add_codepoints(Buffer *out, LostList lost) {
    buffer_add_text(out, lost.count ? "," : ",0");
    for (size_t i = 0; i < lost.count; i++) {
        buffer_add_byte(out, i ? ',' : '[');
        buffer_add_unsigned(out, lost.items[i].codepoint);
    }
    buffer_add_text(out, lost.count ? "]" : "");
}

/* Returns the reference that was aligned, which under sclite's rules may be other words than the
   folded one. */
static Span add_word_edits(const Scoring *scoring, const SegmentResult *result, Packed *packed) {
    Buffer *out = &packed->result;
    uint32_t hits = result->counts[scoring_headline(scoring)].words.hits;
    bool as_folded = !follows_sclite_rules(scoring->settings.counting.sclite);
    buffer_clear(&packed->reference);
    buffer_clear(&packed->hypothesis);
    buffer_add_byte(out, '"');
    if (!result->words.count && hits) {
        buffer_add_unsigned(out, hits);
    }
    encode_words(&result->words, out, &packed->hypothesis);
    buffer_add_text(out, "\",");
    json_quote(buffer_span(&packed->hypothesis), out);
    for (size_t i = 0; !as_folded && i < result->words.count; i++) {
        append_words(&packed->reference, result->words.items[i].reference);
    }
    Span reference = as_folded ? result->pair.folded : buffer_span(&packed->reference);
    add_unless_usual(out, reference, result->pair.folded);
    return reference;
}

static void add_char_edits(const Scoring *scoring, const SegmentResult *result, Span reference,
                           Packed *packed) {
    size_t headline = scoring_headline(scoring);
    Counting counting = scoring->settings.counting;
    counting.characters_are_words = scoring_profile(scoring)->characters_are_words;
    buffer_clear(&packed->codes);
    if (edits_errors(result->counts[headline].chars)) {
        encode_chars(&result->chars, (TextPair){reference, result->converted.stages[headline]},
                     counting, &packed->codes);
    }
    add_unless_usual(&packed->result, buffer_span(&packed->codes), span_of(""));
}

/* Where nothing is forgiven, the plain alignment explains itself. */
static void add_explanation(const SegmentResult *result, Buffer *out) {
    const uint32_t *errors = result->shares.errors;
    if (!errors[CAUSE_UNMAPPED] && !errors[CAUSE_READING] && !errors[CAUSE_SPACING]) {
        buffer_add_text(out, ",0");
        return;
    }
    buffer_add_text(out, ",[\"");
    encode_explanation(&result->explanation, out);
    buffer_add_byte(out, '"');
    for (size_t cause = 0; cause < CAUSE_RECOGNITION; cause++) {
        buffer_add_byte(out, ',');
        buffer_add_unsigned(out, errors[cause]);
    }
    buffer_add_byte(out, ']');
}

static void add_result(const Scoring *scoring, const SegmentResult *result, Packed *packed) {
    Buffer *out = &packed->result;
    SegmentCounts counts = result->counts[scoring_headline(scoring)];
    bool missing = !result->pair.hypothesis.data;
    const uint64_t numbers[] = {missing ? FLAG_COUNT : result->flag,
                                edits_reference_size(counts.words), edits_errors(counts.words),
                                edits_reference_size(counts.chars), edits_errors(counts.chars)};
    buffer_add_text(out, ",[");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add_unsigned(out, numbers[i]);
        buffer_add_byte(out, ',');
    }
    add_char_edits(scoring, result, add_word_edits(scoring, result, packed), packed);
    add_explanation(result, out);
    add_codepoints(out, missing ? (LostList){0} : result->converted.lost);
    if (!missing) {
        add_texts(scoring, result, out);
    }
}

/* A model that weighs readings may put a space anywhere, so the page cannot tell from the letters
   which word became which tokens. */
static bool add_token_counts(const Scoring *scoring, size_t worker, const SegmentResult *result,
                             Buffer *out, Error *error) {
    if (!scoring_profile(scoring)->weighs_readings || !result->pair.hypothesis.data) {
        return true;
    }
    Symbols headline;
    Workspace *workspace = scorer_workspace(scoring->scorer, worker, error);
    if (!workspace ||
        !converter_headline_symbols(workspace->converter, result->untagged, &headline, error)) {
        return false;
    }
    buffer_add_text(out, ",\"");
    encode_token_counts(result->untagged, headline, out);
    buffer_add_byte(out, '"');
    return true;
}

void html_add_milliseconds(Buffer *out, double seconds) {
    if (seconds >= 0 && seconds < 1e12) {
        buffer_add_unsigned(out, (uint64_t)(seconds * 1000 + 0.5));
    } else {
        buffer_add_text(out, "null");
    }
}

static void start_row(const Scoring *scoring, size_t segment, Buffer *out) {
    const Reference *reference = &scoring->reference;
    buffer_add_byte(out, '[');
    json_quote(reference_id(reference, segment), out);
    buffer_add_text(out, ",[");
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        buffer_add_text(out, i ? "," : "");
        buffer_add_unsigned(out, scoring->groupings.items[i].of_segment[segment]);
    }
    buffer_add_text(out, "],");
    html_add_milliseconds(out, reference_duration(reference, segment));
    buffer_add_byte(out, ',');
    json_quote(reference->folded[segment], out);
    add_unless_usual(out, reference_source(reference, segment), reference->folded[segment]);
}

/* The reference keeps only a log of its unmapped characters, so a segment is folded again for its
   own. That ends the life of the worker's result. */
static bool add_reference_losses(const Scoring *scoring, size_t worker, size_t segment, Buffer *out,
                                 Error *error) {
    const Reference *reference = &scoring->reference;
    ConvertedReference folded = {0};
    if (reference->unmapped.total) {
        Workspace *workspace = scorer_workspace(scoring->scorer, worker, error);
        if (!workspace ||
            !convert_reference(workspace->converter, reference_source(reference, segment), false,
                               &folded, error)) {
            return false;
        }
    }
    add_codepoints(out, folded.lost);
    return true;
}

bool page_segments_add(PageSegments *page, size_t worker, size_t system, size_t segment,
                       const SegmentResult *result, Error *error) {
    const Scoring *scoring = page->scoring;
    Packed *packed = &page->packed[worker];
    buffer_clear(&packed->head);
    buffer_clear(&packed->result);
    add_result(scoring, result, packed);
    if (!add_token_counts(scoring, worker, result, &packed->result, error)) {
        return false;
    }
    buffer_add_byte(&packed->result, ']');
    if (system == 0) {
        start_row(scoring, segment, &packed->head);
        if (!add_reference_losses(scoring, worker, segment, &packed->head, error)) {
            return false;
        }
        buffer_add(&packed->head, buffer_span(&packed->result));
    }
    Span *part = &page->parts[page->places[segment] * scoring->systems.count + system];
    *part = buffer_span(system ? &packed->result : &packed->head);
    return (!packed->codes.failed && !packed->reference.failed && !packed->hypothesis.failed &&
            !packed->head.failed && !packed->result.failed && arena_keep(&packed->arena, part)) ||
           fail_memory(error);
}

bool page_segments_write(const PageSegments *page, Stream *stream, Error *error) {
    const Span *part = page->parts;
    bool ok = true;
    buffer_add_byte(&stream->buffer, '[');
    for (size_t row = 0; ok && row < page->row_count; row++) {
        buffer_add_text(&stream->buffer, row ? ",\n" : "");
        for (size_t i = 0; i < page->scoring->systems.count; i++) {
            html_add_json(&stream->buffer, *part++);
        }
        buffer_add_byte(&stream->buffer, ']');
        ok = stream_step(stream, error);
    }
    buffer_add_byte(&stream->buffer, ']');
    return ok;
}
