/* Interval tiers, which must cover the whole recording, so empty intervals fill the gaps. */
#include "report/annotation/textgrid.h"

static void add_text(const char *label, Span text, Buffer *out) {
    buffer_format(out, "%s = \"", label);
    text = text.data ? text : span_of("");
    for (Span piece; span_next(&text, '"', &piece);) {
        buffer_add(out, piece);
        buffer_add_text(out, text.data ? "\"\"" : "\"\n");
    }
}

static void add_times(const char *indent, double start, double end, Buffer *out) {
    buffer_format(out, "%sxmin = ", indent);
    buffer_add_double(out, start);
    buffer_format(out, "\n%sxmax = ", indent);
    buffer_add_double(out, end);
    buffer_add_byte(out, '\n');
}

/* Adds nothing for an interval of no length. */
static void add_interval(size_t *count, double start, double end, Span text, Buffer *out) {
    if (start < end) {
        buffer_format(out, "        intervals [%zu]:\n", ++*count);
        add_times("            ", start, end, out);
        add_text("            text", text, out);
    }
}

static void add_tier(const ExportedRecording *exported, TimedRun lane, size_t tier, double length,
                     Buffer *out) {
    Buffer name = {0};
    Buffer intervals = {0};
    size_t count = 0;
    double reached = 0;
    for (size_t i = 0; i < lane.count; i++) {
        const TimedSegment *segment = &lane.items[i];
        add_interval(&count, reached, segment->start, span_of(""), &intervals);
        add_interval(&count, segment->start, segment->end,
                     tier_text(exported, tier, segment->segment), &intervals);
        reached = segment->end;
    }
    add_interval(&count, reached, length, span_of(""), &intervals);
    add_tier_name(exported->scoring, tier, lane.items, &name);
    buffer_add_text(out, "        class = \"IntervalTier\"\n");
    add_text("        name", buffer_span(&name), out);
    add_times("        ", 0, length, out);
    buffer_format(out, "        intervals: size = %zu\n", count);
    buffer_add(out, buffer_span(&intervals));
    out->failed |= name.failed || intervals.failed;
    buffer_free(&name);
    buffer_free(&intervals);
}

bool write_textgrid(const ExportedRecording *exported, Stream *stream, Error *error) {
    Buffer *out = &stream->buffer;
    size_t tiers = 0;
    double length = 0;
    TimedRun rest = exported->recording;
    for (TimedRun lane; next_lane(&rest, &lane);) {
        tiers += tier_count(exported->scoring);
        length = fmax(length, lane.items[lane.count - 1].end);
    }
    buffer_add_text(out, "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n");
    add_times("", 0, length, out);
    buffer_format(out, "tiers? <exists>\nsize = %zu\nitem []:\n", tiers);
    bool ok = true;
    size_t number = 0;
    rest = exported->recording;
    for (TimedRun lane; next_lane(&rest, &lane);) {
        for (size_t tier = 0; ok && tier < tier_count(exported->scoring); tier++) {
            buffer_format(out, "    item [%zu]:\n", ++number);
            add_tier(exported, lane, tier, length, out);
            ok = stream_step(stream, error);
        }
    }
    return ok;
}
