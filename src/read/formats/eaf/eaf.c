/* ELAN's .eaf files. */
#include "read/formats/eaf/document.h"
#include "read/formats/eaf/header.h"
#include "read/formats/eaf/times.h"

#include "read/formats/readers.h"
#include "read/formats/xml.h"
#include "read/tabular/tier_segments.h"
#include "read/tabular/tier_words.h"
#include "read/times.h"

enum { SIGNATURE_BYTES = 4096 };

typedef struct {
    Eaf eaf;
    uint32_t tier, annotation; /* that are open, or NOT_FOUND */
    EafHeader header;
    Dictionary subdividing; /* the linguistic types that do */
} EafReader;

bool looks_like_eaf(const Source *source) {
    Span head =
        span_trim(span_slice(source->text, 0, size_min(source->text.size, SIGNATURE_BYTES)));
    return span_starts_with(head, "<") && span_find(head, "<ANNOTATION_DOCUMENT") < head.size;
}

/* Each of the next three finds a thing by its id, which may be used before it is defined. */

static bool find_slot(Eaf *eaf, Span id, uint32_t *slot) {
    *slot = id.data ? dictionary_add(&eaf->slot_ids, id) : NOT_FOUND;
    return !id.data ||
           (*slot != NOT_FOUND && (*slot < eaf->slots.count || ARRAY_PUSH(eaf->slots, NAN))) ||
           fail_memory(eaf->source->error);
}

static bool find_annotation(Eaf *eaf, Span id, uint32_t *number) {
    static const EafAnnotation UNDEFINED = {.from = NOT_FOUND,
                                            .to = NOT_FOUND,
                                            .parent = NOT_FOUND,
                                            .previous = NOT_FOUND,
                                            .places = 1,
                                            .start = NAN,
                                            .end = NAN};
    *number = id.size ? dictionary_add(&eaf->annotation_ids, id) : NOT_FOUND;
    return !id.size ||
           (*number != NOT_FOUND &&
            (*number < eaf->annotations.count || ARRAY_PUSH(eaf->annotations, UNDEFINED))) ||
           fail_memory(eaf->source->error);
}

static bool find_tier(Eaf *eaf, Span name, uint32_t *tier) {
    return (arena_keep(&eaf->source->corpus->arena, &name) || fail_memory(eaf->source->error)) &&
           tiers_find(&eaf->tiers, name, tier);
}

static bool read_number(Xml *xml, Span text, double *number) {
    return !span_trim(text).size || parse_time(text, number) ||
           fail_source(xml->source, xml->line, "'%s' is not a time; the file is damaged",
                       excerpt(text).text);
}

static bool start_header(Xml *xml, EafHeader *header, const char **attributes) {
    static const double PER_SECOND[] = {1000, 1000, 25, 30000.0 / 1001};
    Span units = xml_attribute(attributes, "TIME_UNITS");
    size_t place = place_in_list("milliseconds pal-frames ntsc-frames", units);
    header->units_per_second = PER_SECOND[place];
    return place || !units.size ||
           fail_source(xml->source, xml->line,
                       "unknown TIME_UNITS '%s'; save the file again in ELAN", excerpt(units).text);
}

Span path_of_url(Span url) {
    if (span_starts_with(url, "file:")) {
        url = span_slice(url, strlen(span_starts_with(url, "file:///") ? "file://" : "file:"),
                         url.size);
    }
    bool rooted_wrongly = span_starts_with(url, "/./") || span_starts_with(url, "/../") ||
                          (url.data && url.size > 2 && url.data[0] == '/' && url.data[2] == ':');
    return span_slice(url, rooted_wrongly, url.size);
}

/* A recogniser hears the audio, so its link and offset count before a video's. */
static bool start_media(Xml *xml, EafHeader *header, const char **attributes) {
    bool audio = span_starts_with(xml_attribute(attributes, "MIME_TYPE"), "audio");
    if (header->has_audio || (header->has_media && !audio)) {
        return true;
    }
    header->has_media = true;
    header->has_audio = audio;
    header->origin = 0;
    Span url = span_trim(xml_attribute(attributes, "RELATIVE_MEDIA_URL"));
    header->media = path_of_url(url.size ? url : span_trim(xml_attribute(attributes, "MEDIA_URL")));
    if (!arena_keep(&xml->source->corpus->arena, &header->media)) {
        return fail_memory(xml->source->error);
    }
    return read_number(xml, xml_attribute(attributes, "TIME_ORIGIN"), &header->origin);
}

bool eaf_read_header(Xml *xml, EafHeader *header, const char *name, const char **attributes) {
    if (strcmp(name, "HEADER") == 0) {
        return start_header(xml, header, attributes);
    }
    return strcmp(name, "MEDIA_DESCRIPTOR") != 0 || start_media(xml, header, attributes);
}

static bool start_slot(Xml *xml, Eaf *eaf, const char **attributes) {
    uint32_t slot = NOT_FOUND;
    return find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_ID"), &slot) &&
           (slot == NOT_FOUND ||
            read_number(xml, xml_attribute(attributes, "TIME_VALUE"), &eaf->slots.items[slot]));
}

static bool start_tier(EafReader *reader, const char **attributes) {
    Eaf *eaf = &reader->eaf;
    Span parent = xml_attribute(attributes, "PARENT_REF");
    Span participant = trim_name(xml_attribute(attributes, "PARTICIPANT"));
    Span type = xml_attribute(attributes, "LINGUISTIC_TYPE_REF");
    Arena *arena = &eaf->source->corpus->arena;
    uint32_t above = NOT_FOUND;
    if (!find_tier(eaf, xml_attribute(attributes, "TIER_ID"), &reader->tier) ||
        (parent.size && !find_tier(eaf, parent, &above))) {
        return false;
    }
    if (!arena_keep(arena, &participant) || !arena_keep(arena, &type)) {
        return fail_memory(eaf->source->error);
    }
    eaf->tiers.list.items[reader->tier].parent = above;
    eaf->tiers.list.items[reader->tier].type = type;
    eaf->tiers.list.items[reader->tier].participant = participant;
    return true;
}

/* A tier whose annotations are included in its parent's divides that too, but with gaps. */
static bool start_type(EafReader *reader, const char **attributes) {
    return !place_in_list("symbolic_subdivision time_subdivision included_in",
                          xml_attribute(attributes, "CONSTRAINTS")) ||
           dictionary_add(&reader->subdividing, xml_attribute(attributes, "LINGUISTIC_TYPE_ID")) !=
               NOT_FOUND ||
           fail_memory(reader->eaf.source->error);
}

static bool start_annotation(Xml *xml, EafReader *reader, const char **attributes) {
    Eaf *eaf = &reader->eaf;
    Span id = xml_attribute(attributes, "ANNOTATION_ID");
    if (!find_annotation(eaf, id, &reader->annotation)) {
        return false;
    }
    if (reader->annotation == NOT_FOUND || reader->tier == NOT_FOUND ||
        eaf->annotations.items[reader->annotation].defined) {
        return fail_source(xml->source, xml->line,
                           "the annotation '%s' lacks a tier or an ANNOTATION_ID of its own; save "
                           "the file again in ELAN",
                           excerpt(id).text);
    }
    EafAnnotation annotation = eaf->annotations.items[reader->annotation];
    annotation.tier = reader->tier;
    annotation.line = xml->line;
    annotation.defined = true;
    annotation.listed = (uint32_t)eaf->order.count;
    bool ok =
        find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_REF1"), &annotation.from) &&
        find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_REF2"), &annotation.to) &&
        find_annotation(eaf, xml_attribute(attributes, "ANNOTATION_REF"), &annotation.parent) &&
        find_annotation(eaf, xml_attribute(attributes, "PREVIOUS_ANNOTATION"),
                        &annotation.previous);
    eaf->annotations.items[reader->annotation] = annotation;
    return ok && (ARRAY_PUSH(eaf->order, reader->annotation) || fail_memory(xml->source->error));
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    EafReader *reader = xml->context;
    if (xml->depth == 1 && strcmp(name, "ANNOTATION_DOCUMENT") != 0) {
        return fail_source(xml->source, xml->line,
                           "this is not an ELAN file: it starts with <%s>; check --format",
                           excerpt(span_of(name)).text);
    }
    if (strcmp(name, "ANNOTATION_VALUE") == 0) {
        xml->collecting = true;
        buffer_clear(&xml->text);
        return true;
    }
    if (strcmp(name, "ALIGNABLE_ANNOTATION") == 0 || strcmp(name, "REF_ANNOTATION") == 0) {
        return start_annotation(xml, reader, attributes);
    }
    if (strcmp(name, "TIME_SLOT") == 0) {
        return start_slot(xml, &reader->eaf, attributes);
    }
    if (strcmp(name, "TIER") == 0) {
        return start_tier(reader, attributes);
    }
    if (strcmp(name, "LINGUISTIC_TYPE") == 0) {
        return start_type(reader, attributes);
    }
    return eaf_read_header(xml, &reader->header, name, attributes);
}

static bool on_end(Xml *xml, const char *name) {
    EafReader *reader = xml->context;
    if (strcmp(name, "ANNOTATION_VALUE") != 0) {
        return true;
    }
    uint32_t number = reader->annotation;
    xml->collecting = false;
    reader->annotation = NOT_FOUND;
    return number != NOT_FOUND
               ? source_keep(xml->source, &xml->text, &reader->eaf.annotations.items[number].text)
               : fail_source(xml->source, xml->line,
                             "this value belongs to no annotation; the file is damaged");
}

/* A dependent tier often leaves the participant to its parent. */
static Span participant_of(const Eaf *eaf, uint32_t tier) {
    for (size_t depth = 0; tier != NOT_FOUND && depth < MAX_NESTING; depth++) {
        if (eaf->tiers.list.items[tier].participant.size) {
            return eaf->tiers.list.items[tier].participant;
        }
        tier = eaf->tiers.list.items[tier].parent;
    }
    return (Span){0};
}

static bool link_media(const EafReader *reader) {
    Source *source = reader->eaf.source;
    source->corpus->audio_is_link = true;
    return !reader->header.media.size || !source->corpus->segments.count ||
           corpus_default_column(source->corpus, COLUMN_AUDIO, reader->header.media) ||
           fail_memory(source->error);
}

/* The tiers' annotations are in the file's order. */
static void link_annotations(EafReader *reader) {
    Eaf *eaf = &reader->eaf;
    Annotation *added = eaf->tiers.annotations.items;
    for (size_t i = 0; i < eaf->order.count; i++) {
        const EafAnnotation *own = &eaf->annotations.items[eaf->order.items[i]];
        const EafAnnotation *parent =
            own->parent == NOT_FOUND ? NULL : &eaf->annotations.items[own->parent];
        Tier *tier = &eaf->tiers.list.items[own->tier];
        added[i].family = own->root + 1;
        added[i].place = own->place;
        added[i].parent = parent && parent->defined && parent->tier == tier->parent
                              ? &added[parent->listed]
                              : NULL;
        tier->subdivides = tier->subdivides || own->places > 1 ||
                           dictionary_find(&reader->subdividing, tier->type) != NOT_FOUND;
    }
}

static bool add_annotations(EafReader *reader) {
    Eaf *eaf = &reader->eaf;
    /* TIME_ORIGIN is in milliseconds whatever the slots are in. */
    double origin = reader->header.origin / 1000;
    bool ok = source_describe(eaf->source, "ELAN") &&
              (origin == 0 || source_describe(eaf->source, ", media offset %.3f s", origin));
    for (size_t i = 0; ok && i < eaf->order.count; i++) {
        const EafAnnotation *annotation = &eaf->annotations.items[eaf->order.items[i]];
        Entry entry = {.text = annotation->text,
                       .speaker = participant_of(eaf, annotation->tier),
                       .start = annotation->start / reader->header.units_per_second + origin,
                       .end = annotation->end / reader->header.units_per_second + origin,
                       .line = annotation->line};
        ok = tiers_annotate(&eaf->tiers, annotation->tier, entry);
    }
    if (ok) {
        link_annotations(reader);
    }
    return ok && tiers_join_words(&eaf->tiers, false) && tiers_to_segments(&eaf->tiers) &&
           link_media(reader);
}

bool read_eaf(Source *source) {
    EafReader reader = {.eaf = {.source = source, .tiers = {.source = source}},
                        .tier = NOT_FOUND,
                        .annotation = NOT_FOUND,
                        .header.units_per_second = 1000};
    Eaf *eaf = &reader.eaf;
    Xml xml = {.source = source, .context = &reader, .start = on_start, .end = on_end};
    bool ok = xml_walk(&xml, span_trim(source->text)) && eaf_resolve_times(eaf) &&
              add_annotations(&reader);
    tiers_free(&eaf->tiers);
    dictionary_free(&reader.subdividing);
    dictionary_free(&eaf->slot_ids);
    dictionary_free(&eaf->annotation_ids);
    free(eaf->slots.items);
    free(eaf->annotations.items);
    free(eaf->order.items);
    return ok;
}
