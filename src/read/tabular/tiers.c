/* Collecting tiers and choosing among them. */
#include "read/tabular/tiers.h"

#include "corpus/compose.h"

#include <fnmatch.h>

enum { TIERS_LISTED = 40 };

bool tiers_find(Tiers *tiers, Span name, uint32_t *tier) {
    *tier = compose_name(&tiers->source->corpus->arena, &name) ? dictionary_add(&tiers->names, name)
                                                               : NOT_FOUND;
    return (*tier != NOT_FOUND &&
            (*tier < tiers->list.count || ARRAY_PUSH(tiers->list, (Tier){.name = name}))) ||
           fail_memory(tiers->source->error);
}

bool tiers_annotate(Tiers *tiers, uint32_t tier, Entry entry) {
    Tier *own = &tiers->list.items[tier];
    if (trim_white_space(entry.text).size && !own->filled++) {
        own->sample = entry.text;
    }
    entry.timed = true;
    entry.tier = own->name.data ? own->name : span_of("");
    entry.speaker = trim_white_space(entry.speaker);
    entry.speaker = entry.speaker.size ? entry.speaker : entry.tier;
    Annotation annotation = {entry, tier, (uint32_t)tiers->annotations.count};
    return ARRAY_PUSH(tiers->annotations, annotation) || fail_memory(tiers->source->error);
}

/* `missing` is the --tier that matches nothing, or NULL when none was given. */
static bool refuse_listing(Tiers *tiers, const char *missing) {
    Buffer message = {0};
    if (missing) {
        buffer_format(&message, "there is no tier '%s'", missing);
    } else {
        buffer_add_text(&message, "several tiers may hold the transcript");
    }
    buffer_add_text(&message, "; choose with --tier, once for each speaker's tier:");
    size_t shown = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        if (tier->filled && shown++ < TIERS_LISTED) {
            buffer_format(&message, "\n  '%s', %zu segment%s: %s", excerpt(tier->name).text,
                          tier->filled, plural(tier->filled), excerpt(tier->sample).text);
        }
    }
    if (shown > TIERS_LISTED) {
        buffer_format(&message, "\n  and %zu more", shown - TIERS_LISTED);
    }
    if (buffer_check(&message, tiers->source->error)) {
        fail_source(tiers->source, 0, "%s", buffer_text(&message));
    }
    buffer_free(&message);
    return false;
}

/* An exact name comes before a pattern, and a pattern before a name in another case. */
static bool choose_named(Tiers *tiers, const char *name) {
    uint32_t exact = dictionary_find(&tiers->names, span_of(name));
    if (exact < tiers->list.count) {
        tiers->list.items[exact].chosen = true;
        return true;
    }
    bool found = false;
    size_t alike = 0;
    size_t last_alike = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        if (fnmatch(name, tiers->names.keys.items[i].data, FNM_NOESCAPE) == 0) {
            tiers->list.items[i].chosen = found = true;
        } else if (similar_name(span_of(name), tiers->list.items[i].name)) {
            alike++;
            last_alike = i;
        }
    }
    if (!found && alike == 1) {
        tiers->list.items[last_alike].chosen = found = true;
    }
    return found;
}

/* In a folder, each file needs only one of the tiers, since speakers differ between files. */
static bool choose_all_named(Tiers *tiers) {
    Source *source = tiers->source;
    const Strings *names = &source->options->tiers;
    bool any = false;
    for (size_t i = 0; i < names->count; i++) {
        Span name = span_of(names->items[i]);
        if (!compose_name(&source->corpus->arena, &name) ||
            !arena_keep(&source->corpus->arena, &name)) {
            return fail_memory(source->error);
        }
        bool found = choose_named(tiers, name.data);
        any |= found;
        if (source->tiers_met) {
            source->tiers_met[i] |= found;
            source->tiers_met[names->count] = true;
        } else if (!found) {
            return refuse_listing(tiers, names->items[i]);
        }
    }
    return any || refuse_listing(tiers, names->items[0]);
}

static bool choose_only(Tiers *tiers) {
    size_t filled = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        tiers->list.items[i].chosen = tiers->list.items[i].filled > 0;
        filled += tiers->list.items[i].chosen;
    }
    return filled <= 1 || refuse_listing(tiers, NULL);
}

bool tiers_choose(Tiers *tiers) {
    bool ok = tiers->source->options->tiers.count ? choose_all_named(tiers) : choose_only(tiers);
    for (size_t i = 0, shown = 0; ok && i < tiers->list.count && shown <= TIERS_LISTED; i++) {
        if (tiers->list.items[i].chosen) {
            ok = source_describe(
                tiers->source, shown == TIERS_LISTED ? "%s'%s' and more" : "%s'%s'",
                shown ? " and " : ", tier ", excerpt(tiers->list.items[i].name).text);
            shown++;
        }
    }
    return ok;
}

/* What has no time comes last. */
static int compare_annotations(const void *first, const void *second) {
    const Annotation *a = first;
    const Annotation *b = second;
    double a_start = isnan(a->entry.start) ? INFINITY : a->entry.start;
    double b_start = isnan(b->entry.start) ? INFINITY : b->entry.start;
    if (a_start != b_start) {
        return a_start < b_start ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

bool tiers_to_segments(Tiers *tiers) {
    tiers->source->corpus->ids = IDS_MADE;
    bool ok = tiers_choose(tiers);
    array_sort(tiers->annotations.items, tiers->annotations.count, sizeof(Annotation),
               compare_annotations);
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Annotation *annotation = &tiers->annotations.items[i];
        ok = !tiers->list.items[annotation->tier].chosen ||
             source_add(tiers->source, &annotation->entry);
    }
    return ok;
}

void tiers_free(Tiers *tiers) {
    dictionary_free(&tiers->names);
    free(tiers->list.items);
    free(tiers->annotations.items);
}
