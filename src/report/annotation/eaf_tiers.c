/* Adding our tiers to an ELAN file. Each lane's reference tier has the times, and its other tiers
   depend on that one. Things are put in as the schema orders them, so that those which fall on one
   offset keep that order. */
#include "report/annotation/eaf.h"

#include <inttypes.h>

/* EAF requires a date. A fixed one keeps the same results the same bytes. */
static const char BLANK[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<ANNOTATION_DOCUMENT AUTHOR=\"orthofold\" DATE=\"2000-01-01T00:00:00Z\" FORMAT=\"3.0\" "
    "VERSION=\"3.0\"\n"
    "    xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"\n"
    "    xsi:noNamespaceSchemaLocation=\"http://www.mpi.nl/tools/elan/EAFv3.0.xsd\">\n"
    "    <HEADER MEDIA_FILE=\"\" TIME_UNITS=\"milliseconds\"/>\n"
    "</ANNOTATION_DOCUMENT>\n";

typedef struct {
    const ExportedRecording *exported;
    Original *original;
    EafLinks links;
    EafOutline outline;
} EafWriter;

/* Where a new child of the document goes: after all of its own kind and of the earlier kinds. */
static size_t place_of(const EafWriter *writer, EafPart part) {
    const EafElement *elements = writer->outline.elements;
    size_t at = original_after(writer->original, elements[EAF_DOCUMENT].tag);
    for (size_t earlier = EAF_LICENSE; earlier <= part; earlier++) {
        at = size_max(at, elements[earlier].end);
    }
    return at;
}

/* An element written as <A/> needs two tags before it can hold anything. Returns whether it was. */
static bool open_tag(Original *original, Span tag) {
    bool empty = span_ends_with(tag, "/>");
    if (empty) {
        buffer_add_byte(original_replace(original, span_slice(tag, tag.size - 2, tag.size)), '>');
    }
    return empty;
}

/* Makes the element if it is missing. Returns the offset at which its content starts. */
static size_t open_part(EafWriter *writer, EafPart part, const char *name) {
    EafElement *element = &writer->outline.elements[part];
    if (element->tag.data) {
        open_tag(writer->original, element->tag);
        return original_after(writer->original, element->tag);
    }
    element->inner_end = element->end = place_of(writer, part);
    buffer_format(original_insert(writer->original, element->end), "\n    <%s>", name);
    return element->end;
}

static void close_part(EafWriter *writer, EafPart part, const char *name) {
    const EafElement *element = &writer->outline.elements[part];
    if (element->inner_end == element->end) {
        buffer_format(original_insert(writer->original, element->end), "\n    </%s>", name);
    }
}

static void add_counter(EafWriter *writer) {
    const EafOutline *outline = &writer->outline;
    Original *original = writer->original;
    size_t added = writer->exported->recording.count * tier_count(writer->exported->scoring);
    if (outline->counter.data) {
        bool opened = open_tag(original, outline->counter_tag);
        buffer_format(original_replace(original, outline->counter), "%" PRIu64 "%s",
                      outline->last_annotation + added, opened ? "</PROPERTY>" : "");
    } else if (!outline->before_properties) {
        buffer_format(original_insert(original, outline->elements[EAF_HEADER].inner_end),
                      "\n        <PROPERTY NAME=\"lastUsedAnnotationId\">%" PRIu64 "</PROPERTY>",
                      outline->last_annotation + added);
    }
}

static void add_to_header(EafWriter *writer) {
    size_t at = size_max(open_part(writer, EAF_HEADER, "HEADER"), writer->outline.media_end);
    eaf_add_media(&writer->links, writer->outline.header.origin,
                  original_insert(writer->original, at));
    add_counter(writer);
    close_part(writer, EAF_HEADER, "HEADER");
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

/* ELAN takes the slots' order for their order in time, so ours go among the original's. */
static void add_slots(EafWriter *writer) {
    const EafOutline *outline = &writer->outline;
    TimedRun recording = writer->exported->recording;
    TimeSlot *slots = array_new(2 * recording.count, sizeof *slots);
    size_t count = slots ? 2 * recording.count : 0;
    writer->original->added.failed |= !slots;
    for (size_t i = 0; i < count; i++) {
        slots[i] = (TimeSlot){i % 2 ? recording.items[i / 2].end : recording.items[i / 2].start, i};
    }
    array_sort(slots, count, sizeof *slots, earliest_first);
    open_part(writer, EAF_TIME_ORDER, "TIME_ORDER");
    for (size_t i = 0, later = 0; i < count; i++) {
        double value = round(slots[i].seconds * outline->header.units_per_second);
        while (later < outline->slots.count && outline->slots.items[later].value <= value) {
            later++;
        }
        size_t at = later < outline->slots.count ? outline->slots.items[later].before
                                                 : outline->elements[EAF_TIME_ORDER].inner_end;
        buffer_format(original_insert(writer->original, at),
                      "\n        <TIME_SLOT TIME_SLOT_ID=\"ts%" PRIu64 "\" TIME_VALUE=\"%.0f\"/>",
                      outline->last_slot + slots[i].number + 1, fabs(value));
    }
    close_part(writer, EAF_TIME_ORDER, "TIME_ORDER");
    free(slots);
}

static void add_name(const char *attribute, const ExportedRecording *exported, size_t tier,
                     TimedRun lane, Buffer *out) {
    Buffer name = {0};
    add_tier_name(exported, tier, lane.items, &name);
    add_xml_attribute(attribute, buffer_span(&name), out);
    out->failed |= name.failed;
    buffer_free(&name);
}

static void add_type(const EafWriter *writer, const char *attribute, bool dependent, Buffer *out) {
    buffer_format(out, " %s=\"", attribute);
    add_next_name(dependent ? SCORING_TYPE : REFERENCE_TYPE, writer->outline.last_type, out);
    buffer_add_byte(out, '"');
}

/* `place` is the segment's in the recording. */
static void add_annotation(const EafWriter *writer, size_t tier, size_t place, Span text,
                           Buffer *out) {
    const char *kind = tier ? "REF" : "ALIGNABLE";
    uint64_t number = writer->outline.last_annotation + place + 1;
    uint64_t slot = writer->outline.last_slot + 2 * place + 1;
    buffer_format(out, "\n        <ANNOTATION><%s_ANNOTATION ANNOTATION_ID=\"a%" PRIu64 "\"", kind,
                  number + tier * writer->exported->recording.count);
    if (tier) {
        buffer_format(out, " ANNOTATION_REF=\"a%" PRIu64 "\"", number);
    } else {
        buffer_format(out, " TIME_SLOT_REF1=\"ts%" PRIu64 "\" TIME_SLOT_REF2=\"ts%" PRIu64 "\"",
                      slot, slot + 1);
    }
    buffer_add_text(out, "><ANNOTATION_VALUE>");
    add_xml(text, out);
    buffer_format(out, "</ANNOTATION_VALUE></%s_ANNOTATION></ANNOTATION>", kind);
}

static void add_tier(const EafWriter *writer, TimedRun lane, size_t tier, Buffer *out) {
    const ExportedRecording *exported = writer->exported;
    buffer_add_text(out, "\n    <TIER");
    add_name("TIER_ID", exported, tier, lane, out);
    if (tier) {
        add_name("PARENT_REF", exported, 0, lane, out);
    }
    if (lane.items->speaker.size) {
        add_xml_attribute("PARTICIPANT", lane.items->speaker, out);
    }
    add_type(writer, "LINGUISTIC_TYPE_REF", tier, out);
    buffer_add_byte(out, '>');
    for (size_t i = 0; i < lane.count; i++) {
        Span text = tier_text(exported, tier, lane.items[i].segment);
        if (text.data) {
            add_annotation(writer, tier, (size_t)(&lane.items[i] - exported->recording.items), text,
                           out);
        }
    }
    buffer_add_text(out, "\n    </TIER>");
}

static void add_tiers(const EafWriter *writer) {
    Buffer *out = original_insert(writer->original, place_of(writer, EAF_TIER));
    TimedRun rest = writer->exported->recording;
    for (TimedRun lane; next_lane(&rest, &lane);) {
        for (size_t tier = 0; tier < tier_count(writer->exported->scoring); tier++) {
            add_tier(writer, lane, tier, out);
        }
    }
    out = original_insert(writer->original, place_of(writer, EAF_TYPE));
    buffer_add_text(out, "\n    <LINGUISTIC_TYPE");
    add_type(writer, "LINGUISTIC_TYPE_ID", false, out);
    buffer_add_text(out, " TIME_ALIGNABLE=\"true\"/>\n    <LINGUISTIC_TYPE");
    add_type(writer, "LINGUISTIC_TYPE_ID", true, out);
    buffer_add_text(out, " TIME_ALIGNABLE=\"false\" CONSTRAINTS=\"Symbolic_Association\"/>");
    if (!writer->outline.has_association) {
        buffer_add_text(original_insert(writer->original, place_of(writer, EAF_CONSTRAINT)),
                        "\n    <CONSTRAINT STEREOTYPE=\"Symbolic_Association\" "
                        "DESCRIPTION=\"One to one with a parent annotation\"/>");
    }
}

bool note_eaf_tiers(Original *original, TierNumbers *numbers) {
    EafOutline outline = {.tiers = *numbers};
    bool ok = outline_eaf(original, NULL, &outline);
    *numbers = outline.tiers;
    free(outline.slots.items);
    return ok;
}

bool add_eaf_tiers(const ExportedRecording *exported, Original *original) {
    EafWriter writer = {.exported = exported,
                        .original = original,
                        .links = {original, exported->folder, exported->media, false, false}};
    const EafHeader *header = &writer.outline.header;
    bool ok =
        (original->source.text.data || original_decode(original, span_of(BLANK), NULL)) &&
        outline_eaf(original, &writer.links, &writer.outline) &&
        timeline_fit(exported->recording,
                     (TimeScale){header->origin / 1000, header->units_per_second, 0, INFINITY},
                     original->source.error);
    if (ok) {
        open_part(&writer, EAF_DOCUMENT, "ANNOTATION_DOCUMENT");
        add_to_header(&writer);
        add_slots(&writer);
        add_tiers(&writer);
        close_part(&writer, EAF_DOCUMENT, "ANNOTATION_DOCUMENT");
    }
    free(writer.outline.slots.items);
    return ok;
}
