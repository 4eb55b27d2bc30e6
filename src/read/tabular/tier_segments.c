/* Adding the chosen tiers' annotations to the corpus, so that no speech counts twice. */
#include "read/tabular/tier_segments.h"

#include "read/tabular/tier_ids.h"

static bool counts(const Tiers *tiers, const Annotation *annotation) {
    return tiers->list.items[annotation->tier].chosen &&
           trim_white_space(annotation->entry.text).size;
}

static bool refuse_relatives(const Tiers *tiers, uint32_t first, uint32_t second) {
    Buffer names = {0};
    uint32_t root = tiers_root(tiers, first);
    for (uint32_t i = 0, shown = 0; i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        if (tier->chosen && tier->filled && tiers_root(tiers, i) == root &&
            (shown++ < TIERS_LISTED || i == second)) {
            buffer_format(&names, "\n  '%s': %s", excerpt(tier->name).text,
                          excerpt(tier->sample).text);
        }
    }
    if (buffer_check(&names, tiers->source->error)) {
        fail_source(tiers->source, 0,
                    "--tier takes tiers that annotate the same speech, which would count more than "
                    "once; choose only the one that holds the transcript:%s",
                    buffer_text(&names));
    }
    buffer_free(&names);
    return false;
}

/* A parent with no words only lends its times to its dependants. */
static bool check_parents(Tiers *tiers) {
    Tier *list = tiers->list.items;
    for (uint32_t i = 0; i < tiers->list.count; i++) {
        uint32_t parent = list[i].chosen && list[i].filled ? list[i].parent : NOT_FOUND;
        for (size_t depth = 0; parent != NOT_FOUND && parent != i && depth < MAX_NESTING; depth++) {
            if (list[parent].chosen && list[parent].filled) {
                return refuse_relatives(tiers, parent, i);
            }
            list[parent].chosen = false;
            parent = list[parent].parent;
        }
    }
    return true;
}

/* Two dependants of one annotation, such as its text and its translation. */
static bool check_siblings(const Tiers *tiers) {
    uint32_t families = 0;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        families = (uint32_t)size_max(families, tiers->annotations.items[i].family);
    }
    /* For each family, the tier that has words for it, plus one. */
    uint32_t *owners = array_new((size_t)families + 1, sizeof *owners);
    if (!owners) {
        return fail_memory(tiers->source->error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Annotation *annotation = &tiers->annotations.items[i];
        if (annotation->family && counts(tiers, annotation)) {
            uint32_t owner = owners[annotation->family];
            const Tier *other = &tiers->list.items[owner ? owner - 1 : annotation->tier];
            const Tier *own = &tiers->list.items[annotation->tier];
            bool other_speaker = own->participant.size && other->participant.size &&
                                 !same_name(own->participant, other->participant);
            ok = other == own || other_speaker ||
                 refuse_relatives(tiers, owner - 1, annotation->tier);
            owners[annotation->family] = annotation->tier + 1;
        }
    }
    free(owners);
    return ok;
}

/* Where a file does not say how tiers are related, it shows when most annotations of one start at
   the very moment of another's. The annotations are in time order. */
static void warn_of_twins(Tiers *tiers) {
    const Annotation *last = NULL;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        const Annotation *next = &tiers->annotations.items[i];
        if (!counts(tiers, next)) {
            continue;
        }
        if (last && last->tier != next->tier && last->entry.start == next->entry.start &&
            span_equal(last->entry.recording, next->entry.recording)) {
            tiers->list.items[last->tier].twins++;
            tiers->list.items[next->tier].twins++;
        }
        last = next;
    }
    for (size_t i = 0; i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        if (tier->twins > 1 && tier->twins * 2 > tier->filled) {
            warn_about(tiers->source->listener, tiers->source->path, excerpt(tier->name).text,
                       "two chosen tiers may annotate the same speech, which then counts twice; if "
                       "so, choose one with --tier. Most annotations of this one start with "
                       "another's");
            return;
        }
    }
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
    TierIds ids = {0};
    bool ok = tiers_mark_ids(tiers, &ids) && tiers_choose(tiers) && check_parents(tiers) &&
              check_siblings(tiers) && (!ids.found || tiers_take_ids(tiers, ids));
    if (!ok) {
        return false;
    }
    tiers->source->corpus->ids = ids.found ? IDS_GIVEN : IDS_MADE;
    array_sort(tiers->annotations.items, tiers->annotations.count, sizeof(Annotation),
               compare_annotations);
    if (!ids.found) {
        warn_of_twins(tiers);
    }
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Annotation *annotation = &tiers->annotations.items[i];
        bool wanted =
            ids.found ? annotation->entry.id.size > 0 : tiers->list.items[annotation->tier].chosen;
        ok = !wanted || source_add(tiers->source, &annotation->entry);
    }
    return ok;
}
