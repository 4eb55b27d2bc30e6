/* One walk over a file that the reader has accepted, which need not keep to the schema. */
#include "report/annotation/eaf.h"

static const char PARTS[] = "annotation_document license header time_order tier linguistic_type "
                            "locale language constraint";

typedef struct {
    Original *original;
    Span document;
    EafLinks *links;
    EafOutline *outline;
    EafPart part; /* the child of the document that is open */
    bool in_counter;
} EafWalk;

static void raise_to(uint64_t *highest, uint64_t number) {
    *highest = number > *highest ? number : *highest;
}

/* Ids of all kinds must differ from each other, and from any that a damaged file only refers to. */
static void note_ids(EafOutline *outline, const char **attributes) {
    for (; *attributes; attributes += 2) {
        Span id = span_trim(span_of(attributes[1]));
        raise_to(&outline->last_annotation, number_in_name(id, "a"));
        raise_to(&outline->last_slot, number_in_name(id, "ts"));
        raise_to(&outline->last_type, number_in_name(id, REFERENCE_TYPE));
        raise_to(&outline->last_type, number_in_name(id, SCORING_TYPE));
    }
}

static bool start_inner(Xml *xml, EafWalk *walk, const char *name, const char **attributes) {
    EafOutline *outline = walk->outline;
    if (walk->part == EAF_HEADER && strcmp(name, "PROPERTY") == 0 &&
        span_is(xml_attribute(attributes, "NAME"), "lastUsedAnnotationId")) {
        outline->counter_tag = xml_tag(xml, walk->document);
        walk->in_counter = true;
    }
    AlignedSlot slot = {.before = outline->elements[EAF_TIME_ORDER].inner_end};
    return walk->part != EAF_TIME_ORDER ||
           !span_to_double(span_trim(xml_attribute(attributes, "TIME_VALUE")), &slot.value) ||
           ARRAY_PUSH(outline->slots, slot) || fail_memory(xml->source->error);
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    EafWalk *walk = xml->context;
    EafOutline *outline = walk->outline;
    Span tag = xml_tag(xml, walk->document);
    if (xml->depth <= 2) {
        EafPart part = (EafPart)place_in_list(PARTS, span_of(name));
        walk->part = xml->depth == 1 ? EAF_DOCUMENT : part == EAF_DOCUMENT ? EAF_OTHER : part;
        outline->elements[walk->part] = (EafElement){tag, original_after(walk->original, tag), 0};
        outline->slots.count = walk->part == EAF_TIME_ORDER ? 0 : outline->slots.count;
    }
    if (xml->depth == 1) {
        outline->before_properties =
            place_in_list("2.0 2.1 2.2 2.3", xml_attribute(attributes, "VERSION"));
    }
    if (walk->links && walk->part != EAF_TIER && walk->part != EAF_TIME_ORDER) {
        eaf_move_links(walk->links, tag, name, attributes);
    }
    note_ids(outline, attributes);
    note_tier_name(&outline->tiers, xml_attribute(attributes, "TIER_ID"));
    outline->has_association |=
        span_is(xml_attribute(attributes, "STEREOTYPE"), "Symbolic_Association");
    return eaf_read_header(xml, &outline->header, name, attributes) &&
           (xml->depth != 3 || start_inner(xml, walk, name, attributes));
}

static bool on_end(Xml *xml, const char *name) {
    EafWalk *walk = xml->context;
    EafOutline *outline = walk->outline;
    Span tag = xml_tag(xml, walk->document);
    size_t end = original_after(walk->original, tag);
    xml->done = xml->depth == 0;
    if (xml->depth <= 1) {
        outline->elements[xml->done ? EAF_DOCUMENT : walk->part].end = end;
    } else if (xml->depth == 2) {
        outline->elements[walk->part].inner_end = end;
        if (walk->part == EAF_HEADER && strcmp(name, "MEDIA_DESCRIPTOR") == 0) {
            outline->media_end = end;
        }
        if (walk->in_counter) {
            const char *start = outline->counter_tag.data + outline->counter_tag.size;
            uint64_t last = 0;
            outline->counter = (Span){start, (size_t)(tag.data - start)};
            if (span_to_unsigned(span_trim(outline->counter), &last) && last < LARGEST_IN_NAME) {
                raise_to(&outline->last_annotation, last);
            }
        }
        walk->in_counter = false;
    }
    return true;
}

bool outline_eaf(Original *original, EafLinks *links, EafOutline *outline) {
    EafWalk walk = {original, span_trim(original->source.text), links, outline, EAF_OTHER, false};
    Xml xml = {.source = &original->source, .context = &walk, .start = on_start, .end = on_end};
    outline->header.units_per_second = 1000;
    return xml_walk(&xml, walk.document);
}
