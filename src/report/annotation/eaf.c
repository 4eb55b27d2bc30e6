/* Each lane's reference tier has the times, and its other tiers depend on that one. */
#include "report/annotation/eaf.h"

#include "text/characters.h"
#include "text/utf8.h"
#include "text/words.h"

/* EAF requires a date. A fixed one keeps the same results the same bytes. */
static const char START[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<ANNOTATION_DOCUMENT AUTHOR=\"orthofold\" DATE=\"2000-01-01T00:00:00Z\" FORMAT=\"3.0\" "
    "VERSION=\"3.0\"\n"
    "    xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"\n"
    "    xsi:noNamespaceSchemaLocation=\"http://www.mpi.nl/tools/elan/EAFv3.0.xsd\">\n"
    "  <HEADER MEDIA_FILE=\"\" TIME_UNITS=\"milliseconds\">\n";
static const char END[] =
    "  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"reference\" TIME_ALIGNABLE=\"true\"/>\n"
    "  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"scoring\" TIME_ALIGNABLE=\"false\" "
    "CONSTRAINTS=\"Symbolic_Association\"/>\n"
    "  <CONSTRAINT STEREOTYPE=\"Symbolic_Association\" DESCRIPTION=\"One to one with a parent "
    "annotation\"/>\n"
    "</ANNOTATION_DOCUMENT>\n";

/* XML has no way to write most control characters. */
static void add_xml(Span text, Buffer *out) {
    for (size_t at = 0; at < text.size;) {
        uint32_t c = utf8_next(text, &at);
        if (c && c < 0x80 && strchr("&<>\"\t\n\r", (int)c)) {
            buffer_format(out, "&#%u;", c);
        } else {
            utf8_add(out, c >= ' ' && (c | 1) != 0xFFFF ? c
                          : is_white_space(c)           ? ' '
                                                        : REPLACEMENT_CHARACTER);
        }
    }
}

static void add_attribute(const char *name, Span value, Buffer *out) {
    buffer_format(out, " %s=\"", name);
    add_xml(value, out);
    buffer_add_byte(out, '"');
}

static const char *media_type(Span url) {
    static const char *const TYPES[][2] = {{".wav", "audio/x-wav"},
                                           {".mp4", "video/mp4"},
                                           {".mpg", "video/mpeg"},
                                           {".mpeg", "video/mpeg"},
                                           {".mov", "video/quicktime"}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        size_t size = size_min(strlen(TYPES[i][0]), url.size);
        if (span_is_ignoring_ascii_case(span_slice(url, url.size - size, url.size), TYPES[i][0])) {
            return TYPES[i][1];
        }
    }
    return "audio/*";
}

static void add_header(const ExportedRecording *exported, Buffer *out) {
    Span url = exported->media;
    buffer_add_text(out, START);
    if (url.size) {
        buffer_add_text(out, "    <MEDIA_DESCRIPTOR");
        add_attribute("MEDIA_URL", url, out);
        if (span_starts_with(url, "./")) {
            add_attribute("RELATIVE_MEDIA_URL", url, out);
        }
        buffer_format(out, " MIME_TYPE=\"%s\"/>\n", media_type(url));
    }
    buffer_format(out, "    <PROPERTY NAME=\"lastUsedAnnotationId\">%zu</PROPERTY>\n  </HEADER>\n",
                  exported->recording.count * tier_count(exported->scoring));
}

typedef struct {
    double seconds;
    size_t number; /* twice the segment's place in the recording, and one more for its end */
} TimeSlot;

static int earliest_first(const void *first, const void *second) {
    const TimeSlot *a = first;
    const TimeSlot *b = second;
    if (a->seconds != b->seconds) {
        return a->seconds < b->seconds ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

/* ELAN takes the slots' order for their order in time. */
static void add_time_order(TimedRun recording, Buffer *out) {
    TimeSlot *slots = array_new(2 * recording.count, sizeof *slots);
    size_t count = slots ? 2 * recording.count : 0;
    out->failed |= !slots;
    for (size_t i = 0; i < count; i++) {
        slots[i] = (TimeSlot){i % 2 ? recording.items[i / 2].end : recording.items[i / 2].start, i};
    }
    array_sort(slots, count, sizeof *slots, earliest_first);
    buffer_add_text(out, "  <TIME_ORDER>\n");
    for (size_t i = 0; i < count; i++) {
        buffer_format(out, "    <TIME_SLOT TIME_SLOT_ID=\"ts%zu\" TIME_VALUE=\"%.0f\"/>\n",
                      slots[i].number + 1, slots[i].seconds * 1000);
    }
    buffer_add_text(out, "  </TIME_ORDER>\n");
    free(slots);
}

static void add_name(const char *attribute, const Scoring *scoring, size_t tier, TimedRun lane,
                     Buffer *out) {
    Buffer name = {0};
    add_tier_name(scoring, tier, lane.items, &name);
    add_attribute(attribute, buffer_span(&name), out);
    out->failed |= name.failed;
    buffer_free(&name);
}

static void add_tier(const ExportedRecording *exported, TimedRun lane, size_t tier, Buffer *out) {
    buffer_add_text(out, "  <TIER");
    add_name("TIER_ID", exported->scoring, tier, lane, out);
    if (tier) {
        add_name("PARENT_REF", exported->scoring, 0, lane, out);
    }
    if (lane.items->speaker.size) {
        add_attribute("PARTICIPANT", lane.items->speaker, out);
    }
    buffer_format(out, " LINGUISTIC_TYPE_REF=\"%s\">\n", tier ? "scoring" : "reference");
    for (size_t i = 0; i < lane.count; i++) {
        size_t number = (size_t)(&lane.items[i] - exported->recording.items) + 1;
        Span text = tier_text(exported, tier, lane.items[i].segment);
        if (!text.data) {
            continue;
        }
        if (tier) {
            buffer_format(
                out,
                "    <ANNOTATION><REF_ANNOTATION ANNOTATION_ID=\"a%zu\" ANNOTATION_REF=\"a%zu\">",
                tier * exported->recording.count + number, number);
        } else {
            buffer_format(out,
                          "    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID=\"a%zu\" "
                          "TIME_SLOT_REF1=\"ts%zu\" TIME_SLOT_REF2=\"ts%zu\">",
                          number, 2 * number - 1, 2 * number);
        }
        buffer_add_text(out, "<ANNOTATION_VALUE>");
        add_xml(text, out);
        buffer_format(out, "</ANNOTATION_VALUE></%s_ANNOTATION></ANNOTATION>\n",
                      tier ? "REF" : "ALIGNABLE");
    }
    buffer_add_text(out, "  </TIER>\n");
}

bool write_eaf(const ExportedRecording *exported, Stream *stream, Error *error) {
    add_header(exported, &stream->buffer);
    add_time_order(exported->recording, &stream->buffer);
    bool ok = true;
    TimedRun rest = exported->recording;
    for (TimedRun lane; next_lane(&rest, &lane);) {
        for (size_t tier = 0; ok && tier < tier_count(exported->scoring); tier++) {
            add_tier(exported, lane, tier, &stream->buffer);
            ok = stream_step(stream, error);
        }
    }
    buffer_add_text(&stream->buffer, END);
    return ok;
}
