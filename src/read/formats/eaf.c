/* ELAN's .eaf files. Annotations that have no times of their own get those that ELAN draws. */
#include "read/formats/eaf.h"

#include "read/formats/readers.h"
#include "read/tabular/tiers.h"

/* Slots and annotations are referred to by their numbers, and NOT_FOUND is none. */
typedef struct {
    uint32_t tier;
    uint32_t from, to;         /* the slots of an alignable annotation */
    uint32_t parent, previous; /* of one that refers to another */
    uint32_t place, places;    /* among those that divide its parent */
    uint32_t root;             /* the annotation at the top of its chain of parents */
    uint32_t listed;           /* its place in `order`; NOT_FOUND while it is only referred to */
    double start, end;         /* set with `root` */
    Span text;
    size_t line;
} EafAnnotation;

typedef struct {
    Source *source;
    EafHeader header;
    Tiers tiers;
    Dictionary slot_ids, annotation_ids;
    Dictionary subdividing; /* the linguistic types that do */
    ARRAY(double) slots;    /* NaN where unaligned */
    ARRAY(EafAnnotation) annotations;
    ARRAY(uint32_t) order;     /* the annotations as the file lists them */
    uint32_t tier, annotation; /* that are open, or NOT_FOUND */
} Eaf;

bool looks_like_eaf(const Source *source) {
    return xml_has_tag(source, "<ANNOTATION_DOCUMENT");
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

static bool start_header(Xml *xml, EafHeader *header, const char **attributes) {
    static const double PER_SECOND[] = {1000, 1000, 25, 30000.0 / 1001};
    Span units = xml_attribute(attributes, "TIME_UNITS");
    size_t place = place_in_list("milliseconds pal-frames ntsc-frames", units);
    header->units_per_second = PER_SECOND[place];
    return place || !units.size ||
           fail_source(xml->source, xml->line,
                       "unknown TIME_UNITS '%s'; save the file again in ELAN", excerpt(units).text);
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
    bool is_relative = span_trim(xml_attribute(attributes, "RELATIVE_MEDIA_URL")).size > 0;
    bool ok = xml_keep_attribute(xml, attributes, is_relative ? "RELATIVE_MEDIA_URL" : "MEDIA_URL",
                                 &header->media);
    header->media = path_of_url(header->media);
    return ok && xml_time(xml, attributes, "TIME_ORIGIN", &header->origin);
}

bool eaf_read_header(Xml *xml, EafHeader *header, const char *name, const char **attributes) {
    if (strcmp(name, "HEADER") == 0) {
        return start_header(xml, header, attributes);
    }
    return strcmp(name, "MEDIA_DESCRIPTOR") != 0 || start_media(xml, header, attributes);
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
                                            .root = NOT_FOUND,
                                            .listed = NOT_FOUND,
                                            .start = NAN,
                                            .end = NAN};
    *number = id.size ? dictionary_add(&eaf->annotation_ids, id) : NOT_FOUND;
    return !id.size ||
           (*number != NOT_FOUND &&
            (*number < eaf->annotations.count || ARRAY_PUSH(eaf->annotations, UNDEFINED))) ||
           fail_memory(eaf->source->error);
}

static bool find_tier(Eaf *eaf, Span name, uint32_t *tier) {
    return source_own(eaf->source, &name) && tiers_find(&eaf->tiers, name, tier);
}

static bool start_tier(Eaf *eaf, const char **attributes) {
    Span parent = xml_attribute(attributes, "PARENT_REF");
    uint32_t above = NOT_FOUND;
    if (!find_tier(eaf, xml_attribute(attributes, "TIER_ID"), &eaf->tier) ||
        (parent.size && !find_tier(eaf, parent, &above))) {
        return false;
    }
    Tier *tier = &eaf->tiers.list.items[eaf->tier];
    tier->parent = above;
    tier->type = xml_attribute(attributes, "LINGUISTIC_TYPE_REF");
    tier->participant = trim_name(xml_attribute(attributes, "PARTICIPANT"));
    return source_own(eaf->source, &tier->type) && source_own(eaf->source, &tier->participant);
}

static bool start_annotation(Eaf *eaf, size_t line, const char **attributes) {
    Span id = xml_attribute(attributes, "ANNOTATION_ID");
    if (!find_annotation(eaf, id, &eaf->annotation)) {
        return false;
    }
    if (eaf->annotation == NOT_FOUND || eaf->tier == NOT_FOUND ||
        eaf->annotations.items[eaf->annotation].listed != NOT_FOUND) {
        return fail_source(eaf->source, line,
                           "the annotation '%s' lacks a tier or an ANNOTATION_ID of its own; save "
                           "the file again in ELAN",
                           excerpt(id).text);
    }
    /* Finding the others may move the array. */
    EafAnnotation own = eaf->annotations.items[eaf->annotation];
    own.tier = eaf->tier;
    own.line = line;
    own.listed = (uint32_t)eaf->order.count;
    bool ok = find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_REF1"), &own.from) &&
              find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_REF2"), &own.to) &&
              find_annotation(eaf, xml_attribute(attributes, "ANNOTATION_REF"), &own.parent) &&
              find_annotation(eaf, xml_attribute(attributes, "PREVIOUS_ANNOTATION"), &own.previous);
    eaf->annotations.items[eaf->annotation] = own;
    return ok && (ARRAY_PUSH(eaf->order, eaf->annotation) || fail_memory(eaf->source->error));
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    Eaf *eaf = xml->context;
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
        return start_annotation(eaf, xml->line, attributes);
    }
    if (strcmp(name, "TIME_SLOT") == 0) {
        uint32_t slot = NOT_FOUND;
        return find_slot(eaf, xml_attribute(attributes, "TIME_SLOT_ID"), &slot) &&
               (slot == NOT_FOUND ||
                xml_time(xml, attributes, "TIME_VALUE", &eaf->slots.items[slot]));
    }
    if (strcmp(name, "TIER") == 0) {
        return start_tier(eaf, attributes);
    }
    /* A tier whose annotations are included in its parent's divides that too, but with gaps. */
    if (strcmp(name, "LINGUISTIC_TYPE") == 0 &&
        place_in_list("symbolic_subdivision time_subdivision included_in",
                      xml_attribute(attributes, "CONSTRAINTS"))) {
        Span type = xml_attribute(attributes, "LINGUISTIC_TYPE_ID");
        return dictionary_add(&eaf->subdividing, type) != NOT_FOUND ||
               fail_memory(xml->source->error);
    }
    return eaf_read_header(xml, &eaf->header, name, attributes);
}

static bool on_end(Xml *xml, const char *name) {
    Eaf *eaf = xml->context;
    if (strcmp(name, "ANNOTATION_VALUE") != 0) {
        return true;
    }
    uint32_t number = eaf->annotation;
    xml->collecting = false;
    eaf->annotation = NOT_FOUND;
    return number != NOT_FOUND
               ? source_keep(xml->source, &xml->text, &eaf->annotations.items[number].text)
               : fail_source(xml->source, xml->line,
                             "this value belongs to no annotation; the file is damaged");
}

static bool is_alignable(const EafAnnotation *annotation) {
    return annotation->from != NOT_FOUND && annotation->to != NOT_FOUND;
}

/* The annotations from `first` on that are linked by unaligned slots share their span equally.
   `next` holds the end of the annotation that starts at each slot, plus one. */
static bool divide_run(double *slots, uint32_t *next, const EafAnnotation *first, uint32_t *run) {
    size_t count = 0;
    uint32_t slot = first->to;
    while (isnan(slots[slot])) {
        uint32_t link = next[slot];
        if (!link) {
            return false;
        }
        /* A link is followed once, so a circle ends. */
        next[slot] = 0;
        run[count++] = slot;
        slot = link - 1;
    }
    double start = slots[first->from];
    for (size_t i = 0; i < count; i++) {
        slots[run[i]] = start + (slots[slot] - start) * (double)(i + 1) / (double)(count + 1);
    }
    return true;
}

static EafAnnotation *listed_at(const Eaf *eaf, size_t place) {
    return &eaf->annotations.items[eaf->order.items[place]];
}

/* Fills the unaligned slots of the tier whose annotations are listed from `*from` on, and moves
   that past them. Says whether it filled any. */
static bool align_tier(Eaf *eaf, uint32_t *next, uint32_t *run, size_t *from) {
    double *slots = eaf->slots.items;
    size_t to = *from;
    for (; to < eaf->order.count && listed_at(eaf, to)->tier == listed_at(eaf, *from)->tier; to++) {
        if (is_alignable(listed_at(eaf, to))) {
            next[listed_at(eaf, to)->from] = listed_at(eaf, to)->to + 1;
        }
    }
    bool changed = false;
    for (size_t i = *from; i < to; i++) {
        const EafAnnotation *first = listed_at(eaf, i);
        if (is_alignable(first) && !isnan(slots[first->from]) && isnan(slots[first->to])) {
            changed |= divide_run(slots, next, first, run);
        }
    }
    for (; *from < to; ++*from) {
        if (is_alignable(listed_at(eaf, *from))) {
            next[listed_at(eaf, *from)->from] = 0;
        }
    }
    return changed;
}

/* A tier may be listed before the one whose slots it needs, so the passes repeat. */
static bool align_slots(Eaf *eaf) {
    uint32_t *next = array_new(eaf->slots.count, sizeof *next);
    uint32_t *run = array_new(eaf->slots.count, sizeof *run);
    bool ok = next && run;
    bool changed = ok;
    for (size_t pass = 0; changed && pass < MAX_NESTING; pass++) {
        changed = false;
        for (size_t from = 0; from < eaf->order.count;) {
            changed |= align_tier(eaf, next, run, &from);
        }
    }
    free(next);
    free(run);
    return ok;
}

/* Numbers the annotations that PREVIOUS_ANNOTATION chains together. */
static bool number_divisions(Eaf *eaf) {
    EafAnnotation *annotations = eaf->annotations.items;
    size_t count = eaf->annotations.count;
    /* The next annotation plus one, or 0. */
    uint32_t *next = array_new(count, sizeof *next);
    if (!next) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t previous = annotations[i].previous;
        if (previous != NOT_FOUND && annotations[previous].parent == annotations[i].parent) {
            next[previous] = i + 1;
        }
    }
    for (uint32_t first = 0; first < count; first++) {
        uint32_t places = 0;
        for (uint32_t at = first + 1; annotations[first].previous == NOT_FOUND && at;
             at = next[at - 1]) {
            annotations[at - 1].place = places++;
        }
        for (uint32_t at = first + 1; places && at; at = next[at - 1]) {
            annotations[at - 1].places = places;
        }
    }
    free(next);
    return true;
}

/* Sets the start and end, in the file's unit or to NaN, and the root. */
static bool resolve(Eaf *eaf, EafAnnotation *annotation, size_t depth) {
    if (annotation->root != NOT_FOUND) {
        return true;
    }
    if (depth > MAX_NESTING) {
        return fail_source(eaf->source, annotation->line,
                           "annotations refer to one another in a circle, or past the limit of %d "
                           "deep; the file is damaged",
                           MAX_NESTING);
    }
    uint32_t root = (uint32_t)(annotation - eaf->annotations.items);
    if (is_alignable(annotation)) {
        annotation->start = eaf->slots.items[annotation->from];
        annotation->end = eaf->slots.items[annotation->to];
    } else if (annotation->parent != NOT_FOUND) {
        EafAnnotation *parent = &eaf->annotations.items[annotation->parent];
        if (!resolve(eaf, parent, depth + 1)) {
            return false;
        }
        root = parent->root;
        double share = (parent->end - parent->start) / annotation->places;
        annotation->start = parent->start + (annotation->place ? share * annotation->place : 0);
        annotation->end = annotation->place + 1 == annotation->places
                              ? parent->end
                              : parent->start + share * (annotation->place + 1);
    }
    annotation->root = root;
    return true;
}

static bool resolve_all(Eaf *eaf) {
    bool ok = (align_slots(eaf) && number_divisions(eaf)) || fail_memory(eaf->source->error);
    for (size_t i = 0; ok && i < eaf->annotations.count; i++) {
        ok = resolve(eaf, &eaf->annotations.items[i], 0);
    }
    return ok;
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

/* Adds the annotations to the tiers, in the file's order, and then links them to their parents. */
static bool annotate_tiers(Eaf *eaf, double origin) {
    for (size_t i = 0; i < eaf->order.count; i++) {
        const EafAnnotation *own = listed_at(eaf, i);
        Entry entry = {.text = own->text,
                       .speaker = participant_of(eaf, own->tier),
                       .start = own->start / eaf->header.units_per_second + origin,
                       .end = own->end / eaf->header.units_per_second + origin,
                       .line = own->line};
        if (!tiers_annotate(&eaf->tiers, own->tier, entry)) {
            return false;
        }
    }
    Annotation *added = eaf->tiers.annotations.items;
    for (size_t i = 0; i < eaf->order.count; i++) {
        const EafAnnotation *own = listed_at(eaf, i);
        const EafAnnotation *parent =
            own->parent == NOT_FOUND ? NULL : &eaf->annotations.items[own->parent];
        Tier *tier = &eaf->tiers.list.items[own->tier];
        added[i].family = own->root + 1;
        added[i].place = own->place;
        added[i].parent = parent && parent->listed != NOT_FOUND && parent->tier == tier->parent
                              ? &added[parent->listed]
                              : NULL;
        tier->subdivides = tier->subdivides || own->places > 1 ||
                           dictionary_find(&eaf->subdividing, tier->type) != NOT_FOUND;
    }
    return true;
}

static bool add_segments(Eaf *eaf) {
    Source *source = eaf->source;
    /* TIME_ORIGIN is in milliseconds whatever the slots are in. */
    double origin = eaf->header.origin / 1000;
    if (!source_describe(source, "ELAN") ||
        (origin != 0 && !source_describe(source, ", media offset %.3f s", origin)) ||
        !annotate_tiers(eaf, origin) || !tiers_join_words(&eaf->tiers, false) ||
        !tiers_to_segments(&eaf->tiers)) {
        return false;
    }
    source->corpus->audio_is_link = true;
    return !eaf->header.media.size || !source->corpus->segments.count ||
           corpus_default_column(source->corpus, COLUMN_AUDIO, eaf->header.media) ||
           fail_memory(source->error);
}

bool read_eaf(Source *source) {
    Eaf eaf = {.source = source,
               .header.units_per_second = 1000,
               .tiers = {.source = source},
               .tier = NOT_FOUND,
               .annotation = NOT_FOUND};
    Xml xml = {.source = source, .context = &eaf, .start = on_start, .end = on_end};
    bool ok = xml_walk(&xml, span_trim(source->text)) && resolve_all(&eaf) && add_segments(&eaf);
    tiers_free(&eaf.tiers);
    dictionary_free(&eaf.subdividing);
    dictionary_free(&eaf.slot_ids);
    dictionary_free(&eaf.annotation_ids);
    free(eaf.slots.items);
    free(eaf.annotations.items);
    free(eaf.order.items);
    return ok;
}
