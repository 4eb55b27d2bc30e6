/* Interval tiers, which must cover the whole recording, so empty intervals fill the gaps. The short
   and the chronological form are the long one less its labels. */
#include "report/annotation/tiers.h"

#include "read/formats/textgrid.h"

enum { TIER_INDENT = 8, INTERVAL_INDENT = 12 };

typedef struct {
    const ExportedRecording *exported;
    Original *original;
    TextGridOutline outline;
    bool labelled;
    size_t tiers;     /* so far, with the original's */
    size_t intervals; /* so far, of the last tier */
} GridWriter;

static void start_value(const GridWriter *writer, size_t indent, const char *label, Buffer *out) {
    buffer_add_byte(out, '\n');
    if (writer->labelled) {
        buffer_add_repeated(out, ' ', indent);
        buffer_format(out, "%s = ", label);
    }
}

/* In an interval's text, Praat takes a backslash for the start of a special symbol. */
static void add_text(const GridWriter *writer, size_t indent, const char *label, Span text,
                     Buffer *out) {
    start_value(writer, indent, label, out);
    buffer_add_byte(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        buffer_add_byte(out, text.data[i]);
        if (text.data[i] == '"') {
            buffer_add_byte(out, '"');
        } else if (text.data[i] == '\\' && indent == INTERVAL_INDENT) {
            buffer_add_text(out, "bs");
        }
    }
    buffer_add_byte(out, '"');
}

static void add_times(const GridWriter *writer, size_t indent, double start, double end,
                      Buffer *out) {
    start_value(writer, indent, "xmin", out);
    buffer_add_double(out, start);
    start_value(writer, indent, "xmax", out);
    buffer_add_double(out, end);
}

/* Adds nothing for an interval of no length. */
static void add_interval(GridWriter *writer, double start, double end, Span text, Buffer *out) {
    if (start >= end) {
        return;
    }
    writer->intervals++;
    if (writer->labelled) {
        buffer_format(out, "\n        intervals [%zu]:", writer->intervals);
    } else if (writer->outline.chronological) {
        buffer_format(out, "\n%zu", writer->tiers);
    }
    add_times(writer, INTERVAL_INDENT, start, end, out);
    add_text(writer, INTERVAL_INDENT, "text", text, out);
}

static void add_intervals(GridWriter *writer, TimedRun lane, size_t tier, Buffer *out) {
    double reached = writer->outline.start;
    writer->intervals = 0;
    for (size_t i = 0; i < lane.count; i++) {
        const TimedSegment *segment = &lane.items[i];
        add_interval(writer, reached, segment->start, span_of(""), out);
        add_interval(writer, segment->start, segment->end,
                     tier_text(writer->exported, tier, segment->segment), out);
        reached = segment->end;
    }
    add_interval(writer, reached, writer->outline.end, span_of(""), out);
}

/* The chronological form has every tier's head before any interval, so those stay in `intervals`.
 */
static void add_tier(GridWriter *writer, TimedRun lane, size_t tier, Buffer *intervals,
                     Buffer *out) {
    Buffer name = {0};
    writer->tiers++;
    add_intervals(writer, lane, tier, intervals);
    add_tier_name(writer->exported, tier, lane.items, &name);
    if (writer->labelled) {
        buffer_format(out, "\n    item [%zu]:", writer->tiers);
    }
    add_text(writer, TIER_INDENT, "class", span_of("IntervalTier"), out);
    add_text(writer, TIER_INDENT, "name", buffer_span(&name), out);
    add_times(writer, TIER_INDENT, writer->outline.start, writer->outline.end, out);
    if (!writer->outline.chronological) {
        start_value(writer, TIER_INDENT, "intervals: size", out);
        buffer_add_unsigned(out, writer->intervals);
        buffer_add(out, buffer_span(intervals));
        buffer_clear(intervals);
    }
    out->failed |= name.failed || intervals->failed;
    buffer_free(&name);
}

/* Past the blanks and the comment that may follow an offset. */
static size_t end_of_line(Span text, size_t at) {
    for (bool comment = false; at < text.size && text.data[at] != '\n'; at++) {
        comment |= text.data[at] == '!';
        if (!comment && text.data[at] != ' ' && text.data[at] != '\t') {
            break;
        }
    }
    return at;
}

static void add_tiers(GridWriter *writer) {
    Original *original = writer->original;
    Span text = original->source.text;
    Buffer intervals = {0};
    size_t at = end_of_line(text, writer->outline.tiers_end);
    Buffer *out = original_insert(original, at);
    TimedRun rest = writer->exported->recording;
    for (TimedRun lane; next_lane(&rest, &lane);) {
        for (size_t tier = 0; tier < tier_count(writer->exported->scoring); tier++) {
            add_tier(writer, lane, tier, &intervals, out);
        }
    }
    buffer_add_text(out, at < text.size && text.data[at] == '\n' ? "" : "\n");
    if (writer->outline.chronological) {
        at = size_max(at, original_after(original, span_trim(text)));
        buffer_add(original_insert(original, at), buffer_span(&intervals));
    }
    buffer_free(&intervals);
}

/* The grid's own times stay exactly as they are, and our tiers reach past its ends only where the
   original's do. Counts the lanes that the segments take. */
static bool fit_segments(GridWriter *writer, bool is_new, size_t *lanes) {
    TextGridOutline *outline = &writer->outline;
    TimedRun rest = writer->exported->recording;
    for (const TimedSegment *item = rest.items; !is_new && item < rest.items + rest.count; item++) {
        outline->start =
            item->start < item->end ? fmin(outline->start, item->start) : outline->start;
    }
    TimeScale scale = {0, 0, outline->start, outline->end};
    if (!timeline_fit(rest, is_new ? NANOSECONDS : scale, writer->original->source.error)) {
        return false;
    }
    for (TimedRun lane; next_lane(&rest, &lane); ++*lanes) {
        outline->end = fmax(outline->end, lane.items[lane.count - 1].end);
    }
    return true;
}

static void add_new_grid(GridWriter *writer, size_t added) {
    Buffer *out = original_insert(writer->original, 0);
    writer->labelled = true;
    buffer_add_text(out, "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n");
    add_times(writer, 0, 0, writer->outline.end, out);
    buffer_format(out, "\ntiers? <exists>\nsize = %zu\nitem []:", added);
    add_tiers(writer);
}

static void add_to_grid(GridWriter *writer, size_t added) {
    Original *original = writer->original;
    Span count = writer->outline.count;
    Span head = span_slice(original->source.text, 0, original_after(original, count));
    uint64_t tiers = 0;
    span_to_unsigned(count, &tiers);
    writer->tiers = (size_t)tiers;
    writer->labelled = !writer->outline.chronological && span_find(head, "xmin") < head.size;
    buffer_add_unsigned(original_replace(original, count), tiers + added);
    add_tiers(writer);
    /* Praat has no way to write a character that the encoding lacks, and tells UTF-8 by itself. */
    original->encoding = original->legacy ? NULL : original->encoding;
    original->legacy = false;
}

bool note_textgrid_tiers(Original *original, TierNumbers *numbers) {
    TextGridOutline outline = {0};
    bool ok = outline_textgrid(&original->source, &outline);
    for (size_t i = 0; i < outline.names.count; i++) {
        note_tier_name(numbers, span_of(outline.names.items[i]));
    }
    strings_free(&outline.names);
    return ok;
}

bool add_textgrid_tiers(const ExportedRecording *exported, Original *original) {
    GridWriter writer = {.exported = exported, .original = original};
    bool is_new = !original->source.text.data;
    size_t lanes = 0;
    bool ok = (is_new || outline_textgrid(&original->source, &writer.outline)) &&
              (is_new || writer.outline.count.data ||
               fail_source(&original->source, 0,
                           "--export cannot add to a TextGrid that has no tiers, which Praat does "
                           "not open; give it one, or remove it")) &&
              fit_segments(&writer, is_new, &lanes);
    if (ok) {
        (is_new ? add_new_grid : add_to_grid)(&writer, lanes * tier_count(exported->scoring));
    }
    strings_free(&writer.outline.names);
    return ok;
}
