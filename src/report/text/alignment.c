/* One segment's alignment, as columns of words that line up on a terminal and wrap to its width.
   Every line starts with a left-to-right label and every right-to-left word is isolated, so a
   terminal that reorders text leaves the columns where they are. */
#include "report/text/describe.h"

#include "text/unicode.h"
#include "text/utf8.h"

enum { ROW_REFERENCE, ROW_HYPOTHESIS, ROW_EDIT, ROW_CAUSE, ROW_COUNT };
enum { LEAST_ROOM = 8 };

static const char *const ROW_LABELS[ROW_COUNT] = {"ref", "hyp", "edit", "cause"};
/* A column's look is its Edit, or this when attribution forgives it. */
enum { LOOK_FORGIVEN = EDIT_INSERTION + 1 };
static const char *const LOOK_LETTERS[] = {"", "S", "D", "I", "~"};
static const char *const LOOK_COLOURS[] = {"", "\033[1;33m", "\033[1;35m", "\033[1;36m",
                                           "\033[32m"};
static const char *const CAUSE_LABELS[] = {"unmap", "read", "space", "recog", ""};

typedef struct {
    Buffer *out;
    bool colour;
    size_t indent, room; /* the columns of the labels, and those left for text */
    Buffer rows[ROW_COUNT];
    size_t row_widths[ROW_COUNT];
    size_t used; /* by the columns gathered so far */
    Buffer line; /* being put together for add_line */
    Buffer scratch;
} AlignmentLayout;

/* The width of text as add_displayed shows it. */
static size_t shown_width(AlignmentLayout *layout, Span text) {
    buffer_clear(&layout->scratch);
    add_displayed(&layout->scratch, text);
    return layout->scratch.failed ? 0 : display_width(buffer_span(&layout->scratch));
}

/* Takes as much off `*rest` as fits in `room`, with its combining marks, and at least that much of
   one character. */
static Span take_fitting(AlignmentLayout *layout, Span *rest, size_t room) {
    size_t end = 0;
    for (size_t width = 0; end < rest->size;) {
        size_t next = end;
        utf8_next(*rest, &next);
        size_t more = shown_width(layout, span_slice(*rest, end, next));
        if (width && more && width + more > room) {
            break;
        }
        width += more;
        end = next;
    }
    Span taken = span_slice(*rest, 0, end);
    *rest = span_slice(*rest, end, rest->size);
    return taken;
}

/* Takes a line off `*rest`, ending it between words if it can. */
static Span take_line(AlignmentLayout *layout, Span *rest, size_t room) {
    Span whole = *rest;
    size_t end = take_fitting(layout, rest, room).size;
    size_t space = end;
    while (end < whole.size && space > 0 && whole.data[space] != ' ') {
        space--;
    }
    if (end == whole.size || space == 0) {
        return span_slice(whole, 0, end);
    }
    *rest = span_slice(whole, space + 1, whole.size);
    return span_slice(whole, 0, space);
}

static void add_label(AlignmentLayout *layout, const char *label) {
    buffer_add_text(layout->out, layout->colour ? "\033[2m" : "");
    add_displayed(layout->out, span_of(label));
    buffer_add_text(layout->out, layout->colour ? "\033[0m" : "");
    buffer_add_repeated(layout->out, ' ', layout->indent - shown_width(layout, span_of(label)));
}

static void add_wrapped(AlignmentLayout *layout, const char *label, Span text) {
    Buffer words = {0};
    join_words(text, &words);
    Span rest = words.size && !words.failed ? buffer_span(&words) : span_of("(empty)");
    for (; rest.size; label = "") {
        add_label(layout, label);
        add_displayed(layout->out, take_line(layout, &rest, layout->room));
        buffer_add_byte(layout->out, '\n');
    }
    layout->out->failed |= words.failed;
    buffer_free(&words);
}

static void flush_rows(AlignmentLayout *layout) {
    buffer_add_text(layout->out, layout->used ? "\n" : "");
    for (size_t row = 0; row < ROW_COUNT; row++) {
        if (layout->rows[row].size) {
            add_label(layout, ROW_LABELS[row]);
            buffer_add(layout->out, buffer_span(&layout->rows[row]));
            buffer_add_byte(layout->out, '\n');
        }
        buffer_clear(&layout->rows[row]);
        layout->row_widths[row] = 0;
    }
    layout->used = 0;
}

/* `gap` is the row to fill with stars, or ROW_COUNT. */
static void add_column(AlignmentLayout *layout, const Span cells[ROW_COUNT], size_t gap,
                       size_t look) {
    size_t widths[ROW_COUNT];
    size_t width = 1;
    for (size_t row = 0; row < ROW_COUNT; row++) {
        widths[row] = shown_width(layout, cells[row]);
        width = size_max(width, widths[row]);
    }
    if (layout->used && layout->used + 1 + width > layout->room) {
        flush_rows(layout);
    }
    size_t start = layout->used ? layout->used + 1 : 0;
    size_t stars = size_max(1, size_max(widths[ROW_REFERENCE], widths[ROW_HYPOTHESIS]));
    bool coloured = layout->colour && look != EDIT_HIT;
    for (size_t row = 0; row < ROW_COUNT; row++) {
        Buffer *line = &layout->rows[row];
        if (cells[row].size || row == gap) {
            buffer_add_repeated(line, ' ', start - layout->row_widths[row]);
            buffer_add_text(line, coloured ? LOOK_COLOURS[look] : "");
            add_displayed(line, cells[row]);
            buffer_add_repeated(line, '*', row == gap ? stars : 0);
            buffer_add_text(line, coloured ? "\033[0m" : "");
            layout->row_widths[row] = start + (row == gap ? stars : widths[row]);
        }
    }
    layout->used = start + width;
}

/* Words wider than the window go on over several lines. */
static void add_pair(AlignmentLayout *layout, AlignedPair pair, Cause cause) {
    size_t gap = !pair.reference.size    ? ROW_REFERENCE
                 : !pair.hypothesis.size ? ROW_HYPOTHESIS
                                         : ROW_COUNT;
    size_t look = cause < CAUSE_RECOGNITION ? (size_t)LOOK_FORGIVEN : (size_t)pair.edit;
    Span cells[ROW_COUNT] = {
        [ROW_EDIT] = span_of(LOOK_LETTERS[look]), [ROW_CAUSE] = span_of(CAUSE_LABELS[cause])};
    for (;;) {
        cells[ROW_REFERENCE] = take_fitting(layout, &pair.reference, layout->room);
        cells[ROW_HYPOTHESIS] = take_fitting(layout, &pair.hypothesis, layout->room);
        add_column(layout, cells, gap, look);
        if (!pair.reference.size && !pair.hypothesis.size) {
            break;
        }
        flush_rows(layout);
        cells[ROW_EDIT] = cells[ROW_CAUSE] = span_of("");
    }
}

static void add_title(AlignmentLayout *layout, const Scoring *scoring, const System *system,
                      size_t segment) {
    const Reference *reference = &scoring->reference;
    const Column *speakers = corpus_column(&reference->corpus, span_of(COLUMN_SPEAKER));
    Span speaker = reference_value(reference, speakers, segment);
    double duration = reference_duration(reference, segment);
    buffer_add_text(layout->out, layout->colour ? "\033[1m" : "");
    add_displayed(layout->out, reference_id(reference, segment));
    buffer_add_text(layout->out, layout->colour ? "\033[0m  " : "  ");
    add_displayed(layout->out, span_of(system->name));
    if (speaker.size) {
        buffer_add_text(layout->out, "  speaker ");
        add_displayed(layout->out, speaker);
    }
    if (!isnan(duration)) {
        buffer_format(layout->out, "  %.1f s", duration);
    }
    buffer_add_byte(layout->out, '\n');
}

/* Adds and empties the layout's line, if it has anything. */
static void add_line(AlignmentLayout *layout, const char *label) {
    if (layout->line.size) {
        add_wrapped(layout, label, buffer_span(&layout->line));
    }
    buffer_clear(&layout->line);
}

static void add_scores(AlignmentLayout *layout, const Scoring *scoring, const System *system,
                       size_t segment) {
    SegmentCounts counts = system->counts[scoring_headline(scoring)][segment];
    uint32_t size = edits_reference_size(counts.words);
    Buffer *line = &layout->line;
    buffer_format(line, "WER %s (%u S, %u D, %u I in %u word%s), CER %s",
                  as_percent_with_sign(totals_rate(totals_of(counts.words))).text,
                  counts.words.substitutions, counts.words.deletions, counts.words.insertions, size,
                  plural(size), as_percent_with_sign(totals_rate(totals_of(counts.chars))).text);
    add_line(layout, "score");
    for (size_t cause = 0; system->shares && cause < CAUSE_COUNT; cause++) {
        uint32_t errors = system->shares[segment].errors[cause];
        if (errors) {
            buffer_format(line, "%s%u %s", line->size ? ", " : "", errors, CAUSE_NAMES[cause]);
        }
    }
    add_line(layout, "errors");
}

static void add_texts(AlignmentLayout *layout, const Scoring *scoring,
                      const SegmentResult *result) {
    const ProfileInfo *profile = scoring_profile(scoring);
    Span source = result->pair.source;
    if (!span_equal(source, result->pair.folded)) {
        add_wrapped(layout, "source", source);
    }
    if (!result->pair.hypothesis.data) {
        add_wrapped(layout, "missing", span_of(NOTE_MISSING));
        return;
    }
    Span given = result->pair.hypothesis;
    if (!span_equal(given, result->converted.stages[0])) {
        add_wrapped(layout, "given", given);
    }
    for (size_t stage = 0; profile->stage_count > 1 && stage < profile->stage_count; stage++) {
        add_wrapped(layout, profile->stage_names[stage], result->converted.stages[stage]);
    }
    for (size_t i = 0; i < result->converted.lost.count; i++) {
        buffer_format(&layout->line, " %s",
                      codepoint_label(result->converted.lost.items[i].codepoint).text);
    }
    add_line(layout, "unmapped");
}

void describe_alignment(const Scoring *scoring, const System *system, size_t segment,
                        const SegmentResult *result, AlignmentStyle style, Buffer *out) {
    const ProfileInfo *profile = scoring_profile(scoring);
    AlignmentLayout layout = {.out = out, .colour = style.colour, .indent = sizeof "unmapped" + 1};
    for (size_t stage = 0; stage < profile->stage_count; stage++) {
        size_t width = shown_width(&layout, span_of(profile->stage_names[stage]));
        layout.indent = size_max(layout.indent, width + 2);
    }
    layout.room = size_max(style.width, layout.indent + LEAST_ROOM) - layout.indent;
    add_title(&layout, scoring, system, segment);
    add_scores(&layout, scoring, system, segment);
    add_texts(&layout, scoring, result);
    for (size_t i = 0; i < result->explanation.count; i++) {
        add_pair(&layout, result->explanation.items[i].pair, result->explanation.items[i].cause);
    }
    flush_rows(&layout);
    for (size_t row = 0; row < ROW_COUNT; row++) {
        out->failed |= layout.rows[row].failed;
        buffer_free(&layout.rows[row]);
    }
    out->failed |= layout.line.failed || layout.scratch.failed;
    buffer_free(&layout.line);
    buffer_free(&layout.scratch);
}
