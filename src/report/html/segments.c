/* Choosing the report's segments, and packing each with its alignments. */
#include "report/html/segments.h"

#include "report/viewing.h"

enum {
    /* What a browser loads in a few seconds. */
    MOST_BYTES = 40 << 20,
    MOST_SEGMENTS = 200000,
    /* Segments with more errors than this rank alike. */
    MOST_ERRORS = 4095
};

typedef ARRAY(uint32_t) Chosen;

typedef struct {
    const Scoring *scoring;
    Chosen chosen;
    Buffer *pieces; /* one for each step of `chosen` */
} Job;

/* One alignment, packed. */
typedef struct {
    Buffer edits, causes, reference, hypothesis;
} Packed;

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
    const ProfileInfo *profile = profile_info(scoring->profile);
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
static bool choose_segments(const Scoring *scoring, Chosen *chosen) {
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
        if ((rank > edge || (rank == edge && is_bearable(taken))) &&
            !ARRAY_PUSH(*chosen, (uint32_t)segment)) {
            return false;
        }
    }
    return true;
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

static void pack_alignment(const SegmentView *view, Packed *packed) {
    buffer_clear(&packed->edits);
    buffer_clear(&packed->causes);
    buffer_clear(&packed->reference);
    buffer_clear(&packed->hypothesis);
    size_t run = 0;
    for (size_t i = 0; i < view->words.count; i++) {
        const AlignedPair *pair = &view->words.items[i];
        append_words(&packed->reference, pair->reference);
        if (pair->edit == EDIT_HIT && span_equal(pair->reference, pair->hypothesis)) {
            run++;
            continue;
        }
        end_run(&packed->edits, &run);
        append_words(&packed->hypothesis, pair->hypothesis);
        buffer_add_byte(&packed->edits, edit_code(pair));
        if (view->causes[i] != CAUSE_NONE) {
            buffer_add_byte(&packed->causes, (char)('0' + view->causes[i]));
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

static void add_texts(const Scoring *scoring, Span given, const SegmentView *view, Buffer *out) {
    const Span *stages = view->hypothesis.stages;
    add_unless_usual(out, given, stages[0]);
    for (size_t stage = 0; stage < scoring_headline(scoring); stage++) {
        add_unless_usual(out, stages[stage], stages[stage + 1]);
    }
}

static void add_result(const Scoring *scoring, const System *system, size_t segment,
                       const SegmentView *view, Packed *packed, Buffer *out) {
    SegmentCounts counts = system->counts[scoring_headline(scoring)][segment];
    const uint64_t numbers[] = {view->missing, edits_reference_size(counts.words),
                                edits_errors(counts.words), edits_reference_size(counts.chars),
                                edits_errors(counts.chars)};
    buffer_add_text(out, ",[");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add_unsigned(out, numbers[i]);
        buffer_add_byte(out, ',');
    }
    pack_alignment(view, packed);
    json_quote(buffer_span(&packed->edits), out);
    buffer_add_byte(out, ',');
    json_quote(buffer_span(&packed->causes), out);
    buffer_add_byte(out, ',');
    json_quote(buffer_span(&packed->hypothesis), out);
    add_unless_usual(out, buffer_span(&packed->reference), view->reference);
    buffer_add_text(out, ",[");
    for (size_t i = 0; !view->missing && i < view->hypothesis.lost.count; i++) {
        buffer_add_text(out, i ? "," : "");
        buffer_add_unsigned(out, view->hypothesis.lost.items[i].codepoint);
    }
    buffer_add_byte(out, ']');
    if (!view->missing) {
        add_texts(scoring, system_text(scoring, system, segment), view, out);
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

static bool add_row(const Scoring *scoring, Viewer *viewer, size_t segment, Packed *packed,
                    Buffer *out, Error *error) {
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
    for (size_t i = 0; i < scoring->systems.count; i++) {
        const System *system = &scoring->systems.items[i];
        const SegmentView *view = view_segment(viewer, system, segment, VIEW_CAUSES, error);
        if (!view) {
            return false;
        }
        add_result(scoring, system, segment, view, packed, out);
    }
    buffer_add_byte(out, ']');
    return true;
}

static bool add_rows(void *context, Viewer *viewer, size_t worker, size_t from, size_t to,
                     Error *error) {
    (void)worker;
    const Job *job = context;
    Buffer out = {0};
    Packed packed = {0};
    bool added = true;
    for (size_t i = from; added && i < to; i++) {
        buffer_add_text(&out, i ? ",\n" : "");
        added = add_row(job->scoring, viewer, job->chosen.items[i], &packed, &out, error);
    }
    job->pieces[from / viewing_step(job->chosen.count)] = out;
    Buffer *used[] = {&packed.edits, &packed.causes, &packed.reference, &packed.hypothesis};
    for (size_t i = 0; i < COUNT_OF(used); i++) {
        added = added && buffer_check(used[i], error);
        buffer_free(used[i]);
    }
    return added && buffer_check(&out, error);
}

bool html_write_segments(const Scoring *scoring, Stream *stream, Error *error) {
    Job job = {.scoring = scoring};
    bool chosen = choose_segments(scoring, &job.chosen);
    size_t piece_count = job.chosen.count / viewing_step(job.chosen.count) + 1;
    job.pieces = chosen ? array_new(piece_count, sizeof *job.pieces) : NULL;
    bool written = job.pieces ? view_in_parallel(scoring, job.chosen.count, "Writing the report",
                                                 add_rows, &job, error)
                              : fail_memory(error);
    buffer_add_byte(&stream->buffer, '[');
    for (size_t i = 0; job.pieces && i < piece_count; i++) {
        if (written) {
            html_add_json(&stream->buffer, buffer_span(&job.pieces[i]));
            written = stream_step(stream, error);
        }
        buffer_free(&job.pieces[i]);
    }
    buffer_add_byte(&stream->buffer, ']');
    free(job.pieces);
    free(job.chosen.items);
    return written;
}
