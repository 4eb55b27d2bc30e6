/* Choosing the report's segments, and packing each with its alignments. */
#include "report/html/segments.h"

enum {
    /* What a browser loads in a few seconds. */
    MOST_BYTES = 40 << 20,
    MOST_SEGMENTS = 200000,
    /* Segments with more errors than this rank alike. */
    MOST_ERRORS = 4095
};

/* One thread's memory. The first four hold one alignment, packed. */
typedef struct {
    _Alignas(CACHE_LINE) Buffer edits;
    Buffer causes, reference, hypothesis;
    Buffer json;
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
        Edits edits = system->counts[scoring_headline(scoring)][segment].words;
        size_t texts = profile->folds ? size_max(profile->stage_count - 1, 1) : 0;
        bytes += 30 + (uint64_t)edits_errors(edits) * 10 +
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

static bool is_bearable(Load load) {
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
    for (; edge > 0 && is_bearable(load_with(taken, loads[edge])); edge--) {
        taken = load_with(taken, loads[edge]);
    }
    free(loads);
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        size_t rank = error_rank(scoring, segment);
        if (rank == edge) {
            taken = load_with(taken, (Load){segment_bytes(scoring, segment), 1});
        }
        bool shown = rank > edge || (rank == edge && is_bearable(taken));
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
        buffer_free(&packed->edits);
        buffer_free(&packed->causes);
        buffer_free(&packed->reference);
        buffer_free(&packed->hypothesis);
        buffer_free(&packed->json);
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
    return plain && !edits_errors(words) ? 0 : WITH_CAUSES;
}

static void end_run(Buffer *edits, size_t *run) {
    if (*run) {
        buffer_add_unsigned(edits, *run);
    }
    *run = 0;
}

static char edit_code(const AlignedPair *pair) {
    if (pair->edit == EDIT_HIT && !(pair->reference.size && pair->hypothesis.size)) {
        return "ro"[pair->reference.size == 0];
    }
    return "hsdi"[pair->edit];
}

/* Under sclite's rules the aligned reference may be other words than the folded one. */
static void pack_alignment(const SegmentResult *result, Edits edits, bool as_folded,
                           Packed *packed) {
    buffer_clear(&packed->edits);
    buffer_clear(&packed->causes);
    buffer_clear(&packed->reference);
    buffer_clear(&packed->hypothesis);
    size_t run = result->words.count ? 0 : edits.hits;
    for (size_t i = 0; i < result->words.count; i++) {
        const AlignedPair *pair = &result->words.items[i];
        if (!as_folded) {
            append_words(&packed->reference, pair->reference);
        }
        if (pair->edit == EDIT_HIT && span_equal(pair->reference, pair->hypothesis)) {
            run++;
            continue;
        }
        end_run(&packed->edits, &run);
        append_words(&packed->hypothesis, pair->hypothesis);
        buffer_add_byte(&packed->edits, edit_code(pair));
        if (result->causes.items[i] != CAUSE_NONE) {
            buffer_add_byte(&packed->causes, (char)('0' + result->causes.items[i]));
        }
    }
    end_run(&packed->edits, &run);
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

/* Letters and digits need no escapes. */
static void add_codes(Buffer *out, const Buffer *codes) {
    buffer_add_byte(out, '"');
    buffer_add(out, buffer_span(codes));
    buffer_add_text(out, "\",");
}

static void add_result(const Scoring *scoring, const SegmentResult *result, Packed *packed,
                       Buffer *out) {
    SegmentCounts counts = result->counts[scoring_headline(scoring)];
    bool missing = !result->pair.hypothesis.data;
    const uint64_t numbers[] = {missing, edits_reference_size(counts.words),
                                edits_errors(counts.words), edits_reference_size(counts.chars),
                                edits_errors(counts.chars)};
    buffer_add_text(out, ",[");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add_unsigned(out, numbers[i]);
        buffer_add_byte(out, ',');
    }
    bool as_folded = !follows_sclite_rules(scoring->settings.counting.sclite);
    pack_alignment(result, counts.words, as_folded, packed);
    add_codes(out, &packed->edits);
    add_codes(out, &packed->causes);
    json_quote(buffer_span(&packed->hypothesis), out);
    add_unless_usual(out, as_folded ? result->pair.folded : buffer_span(&packed->reference),
                     result->pair.folded);
    buffer_add_text(out, ",[");
    for (size_t i = 0; !missing && i < result->converted.lost.count; i++) {
        buffer_add_text(out, i ? "," : "");
        buffer_add_unsigned(out, result->converted.lost.items[i].codepoint);
    }
    buffer_add_byte(out, ']');
    if (!missing) {
        add_texts(scoring, result, out);
    }
    buffer_add_byte(out, ']');
}

/* Whole milliseconds are quicker to print than a double, and are all that the page shows. */
static void add_duration(Buffer *out, double seconds) {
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
    add_duration(out, reference_duration(reference, segment));
    buffer_add_byte(out, ',');
    json_quote(reference->folded[segment], out);
    add_unless_usual(out, reference_source(reference, segment), reference->folded[segment]);
}

bool page_segments_add(PageSegments *page, size_t worker, size_t system, size_t segment,
                       const SegmentResult *result) {
    const Scoring *scoring = page->scoring;
    Packed *packed = &page->packed[worker];
    buffer_clear(&packed->json);
    if (system == 0) {
        start_row(scoring, segment, &packed->json);
    }
    add_result(scoring, result, packed, &packed->json);
    Span *part = &page->parts[page->places[segment] * scoring->systems.count + system];
    *part = buffer_span(&packed->json);
    return !packed->edits.failed && !packed->causes.failed && !packed->reference.failed &&
           !packed->hypothesis.failed && !packed->json.failed && arena_keep(&packed->arena, part);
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
