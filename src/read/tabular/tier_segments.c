/* Adding the chosen tiers' annotations to the corpus. With --id-column, each chosen tier is paired
   with a tier of ids, and each annotation takes the id that has its times. */
#include "read/tabular/tiers.h"

typedef struct {
    Tiers *tiers;
    bool found_tier;              /* --id-column names a tier */
    bool with_file, with_speaker; /* these names go before each id */
    uint32_t *partners; /* for a chosen tier its tier of ids, and the reverse; or NOT_FOUND */
    Dictionary keys;
    ARRAY(uint32_t) found; /* the annotation of the id at each of `keys` */
    bool *used;            /* for each annotation that is an id */
    Buffer scratch;
} IdPairing;

static bool take_prefix(Span *name, const char *prefix) {
    bool starts = span_starts_with(*name, prefix);
    *name = span_slice(*name, starts ? strlen(prefix) : 0, name->size);
    return starts;
}

/* Marks the tiers that --id-column names, so that they are not chosen as speech. */
static bool mark_id_tiers(IdPairing *pairing) {
    Tiers *tiers = pairing->tiers;
    Source *source = tiers->source;
    Span name = span_of(source->options->id_column);
    if (!name.size) {
        return true;
    }
    pairing->with_file = take_prefix(&name, COLUMN_FILE ",");
    pairing->with_speaker = take_prefix(&name, COLUMN_SPEAKER ",");
    if (!tiers_mark(tiers, name, true, &pairing->found_tier)) {
        return false;
    }
    source->id_column = span_of(source->options->id_column);
    /* The option may be meant for the other side's columns. */
    if (!pairing->found_tier && !span_is(name, "none")) {
        warn_about(source->listener, source->path, source->options->id_column,
                   "no tier has the name that --id-column gives, so the file is read without ids; "
                   "--ref-id-column and --hyp-id-column name one side's ids");
    }
    return true;
}

/* The bytes that two names share at their starts and ends, as "tx@A" and "id@A" share "@A". */
static size_t shared_ends(Span a, Span b) {
    size_t most = size_min(a.size, b.size);
    size_t start = 0;
    while (start < most && a.data[start] == b.data[start]) {
        start++;
    }
    size_t end = 0;
    while (start + end < most && a.data[a.size - 1 - end] == b.data[b.size - 1 - end]) {
        end++;
    }
    return start + end;
}

static uint32_t root_of(const Tiers *tiers, uint32_t tier) {
    for (size_t depth = 0; tiers->list.items[tier].parent != NOT_FOUND && depth < MAX_NESTING;
         depth++) {
        tier = tiers->list.items[tier].parent;
    }
    return tier;
}

/* A common root counts most, then a common participant, and then the names. */
static uint64_t closeness(const Tiers *tiers, uint32_t first, uint32_t second) {
    const Tier *a = &tiers->list.items[first];
    const Tier *b = &tiers->list.items[second];
    uint64_t related = root_of(tiers, first) == root_of(tiers, second);
    uint64_t one_speaker = a->participant.size && same_name(a->participant, b->participant);
    return (related << 33 | one_speaker << 32) + shared_ends(a->name, b->name) + 1;
}

static bool pair_tiers(IdPairing *pairing) {
    Tiers *tiers = pairing->tiers;
    const Tier *list = tiers->list.items;
    size_t count = tiers->list.count;
    if (count > MAX_COLUMNS) {
        return fail_source(tiers->source, 0, "past the limit of %d tiers for a file with ids",
                           MAX_COLUMNS);
    }
    memset(pairing->partners, 0xFF, count * sizeof *pairing->partners);
    for (uint32_t own = 0; own < count; own++) {
        if (list[own].chosen && list[own].holds_ids) {
            return fail_source(tiers->source, 0,
                               "--tier and --id-column both take the tier '%s'; change one",
                               excerpt(list[own].name).text);
        }
        uint64_t best = 0;
        for (uint32_t other = 0; list[own].chosen && other < count; other++) {
            uint64_t near = list[other].holds_ids ? closeness(tiers, own, other) : 0;
            pairing->partners[own] = near > best ? other : pairing->partners[own];
            best = near > best ? near : best;
        }
        if (best) {
            pairing->partners[pairing->partners[own]] = own;
        }
    }
    return true;
}

/* The key under which an annotation's id is listed. Times are compared to the millisecond. */
static Span key_of(IdPairing *pairing, const Entry *entry, uint32_t tier, uint32_t family) {
    buffer_clear(&pairing->scratch);
    buffer_format(&pairing->scratch, "%u %u %.3f %.3f %.*s", tier, family, fmax(entry->start, -1),
                  fmax(entry->end, -1), SPAN_ARGS(entry->recording));
    return buffer_span(&pairing->scratch);
}

static bool is_paired_id(const IdPairing *pairing, const Annotation *annotation) {
    return pairing->tiers->list.items[annotation->tier].holds_ids &&
           pairing->partners[annotation->tier] != NOT_FOUND &&
           trim_name(annotation->entry.text).size;
}

/* Each id is listed with its family, which tells apart those with equal times, and without. */
static bool list_id_keys(IdPairing *pairing) {
    const Tiers *tiers = pairing->tiers;
    bool ok = true;
    for (uint32_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Annotation *id = &tiers->annotations.items[i];
        for (uint32_t pass = 0; ok && pass < 2 && is_paired_id(pairing, id); pass++) {
            uint32_t number = dictionary_add(
                &pairing->keys, key_of(pairing, &id->entry, id->tier, pass * id->family));
            ok = number != NOT_FOUND &&
                 (number < pairing->found.count || ARRAY_PUSH(pairing->found, i));
        }
    }
    return (ok && !pairing->scratch.failed) || fail_memory(tiers->source->error);
}

static bool set_id(IdPairing *pairing, Entry *entry, Span id) {
    Source *source = pairing->tiers->source;
    Buffer *whole = &pairing->scratch;
    buffer_clear(whole);
    if (pairing->with_file) {
        buffer_format(whole, "%.*s_", SPAN_ARGS(source->stem));
    }
    if (pairing->with_speaker) {
        buffer_format(whole, "%.*s_", SPAN_ARGS(entry->speaker));
    }
    buffer_add(whole, trim_name(id));
    return source_keep(source, whole, &entry->id);
}

static bool find_id(IdPairing *pairing, Annotation *annotation) {
    Tiers *tiers = pairing->tiers;
    Entry *entry = &annotation->entry;
    uint32_t tier = pairing->partners[annotation->tier];
    uint32_t number =
        dictionary_find(&pairing->keys, key_of(pairing, entry, tier, annotation->family));
    if (number == NOT_FOUND && !isnan(entry->start)) {
        number = dictionary_find(&pairing->keys, key_of(pairing, entry, tier, 0));
    }
    if (!buffer_check(&pairing->scratch, tiers->source->error)) {
        return false;
    }
    if (number >= pairing->found.count) {
        fail_source(tiers->source, entry->line,
                    "'%s' on the tier '%s' has no id: the tier '%s' has none from %.3f to "
                    "%.3f s",
                    excerpt(entry->text).text, excerpt(entry->tier).text,
                    excerpt(tiers->list.items[tier].name).text, entry->start, entry->end);
        offer_source(tiers->source, tiers->source->error, "id-column", span_of("none"),
                     "the annotations are joined by time");
        return false;
    }
    uint32_t id = pairing->found.items[number];
    pairing->used[id] = true;
    return set_id(pairing, entry, tiers->annotations.items[id].entry.text);
}

/* The id's own annotation becomes the empty segment. */
static bool keep_unused_id(IdPairing *pairing, Annotation *annotation) {
    Entry *entry = &annotation->entry;
    Span id = entry->text;
    Span tier = pairing->tiers->list.items[pairing->partners[annotation->tier]].name;
    entry->speaker = span_equal(entry->speaker, entry->tier) ? tier : entry->speaker;
    entry->tier = tier;
    entry->text = span_of("");
    return set_id(pairing, entry, id);
}

static bool pair_annotations(IdPairing *pairing) {
    Tiers *tiers = pairing->tiers;
    bool ok = true;
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        Annotation *annotation = &tiers->annotations.items[i];
        if (tiers->list.items[annotation->tier].chosen &&
            trim_white_space(annotation->entry.text).size) {
            ok = find_id(pairing, annotation);
        }
    }
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        Annotation *annotation = &tiers->annotations.items[i];
        if (!pairing->used[i] && is_paired_id(pairing, annotation)) {
            ok = keep_unused_id(pairing, annotation);
        }
    }
    return ok;
}

/* Sets the id of each annotation that is a segment, and of no other. An id that has no text becomes
   an empty segment, and a text that has no id is refused. */
static bool take_ids(IdPairing *pairing) {
    Tiers *tiers = pairing->tiers;
    Source *source = tiers->source;
    pairing->partners = array_new(tiers->list.count, sizeof(uint32_t));
    pairing->used = array_new(tiers->annotations.count, sizeof(bool));
    bool ok = ((pairing->partners && pairing->used) || fail_memory(source->error)) &&
              pair_tiers(pairing) && list_id_keys(pairing) && pair_annotations(pairing);
    free(pairing->partners);
    free(pairing->used);
    free(pairing->found.items);
    dictionary_free(&pairing->keys);
    buffer_free(&pairing->scratch);
    return ok && source_describe(source, ", ids in '%s'",
                                 excerpt(span_of(source->options->id_column)).text);
}

static int compare_starts(const void *first, const void *second) {
    const Annotation *a = first;
    const Annotation *b = second;
    int order = compare_numbers(a->entry.start, b->entry.start);
    return order ? order : compare_numbers(a->order, b->order);
}

bool tiers_to_segments(Tiers *tiers) {
    Source *source = tiers->source;
    IdPairing ids = {.tiers = tiers};
    bool ok = mark_id_tiers(&ids) && tiers_choose(tiers) && tiers_compare(tiers) &&
              (!ids.found_tier || take_ids(&ids));
    source->corpus->ids = ids.found_tier ? IDS_GIVEN : IDS_MADE;
    array_sort(tiers->annotations.items, tiers->annotations.count, sizeof(Annotation),
               compare_starts);
    bool any = false;
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Tier *tier = &tiers->list.items[tiers->annotations.items[i].tier];
        Entry entry = tiers->annotations.items[i].entry;
        bool wanted = ids.found_tier ? entry.id.size > 0 : tier->chosen;
        entry.left_out = tier->other_speaker && is_timed_speech(&entry);
        any |= wanted;
        ok = !(wanted || entry.left_out) || source_add(source, &entry);
    }
    /* A recording in which only others speak is still present. */
    return ok && (any || ids.found_tier || source_add(source, &(Entry){.timed = true}));
}
