/* Adding the chosen tiers' annotations to the corpus, so that no speech counts twice. */
#include "read/tabular/tier_segments.h"

#include "read/tabular/tier_ids.h"
#include "read/tabular/tier_kinds.h"

static bool counts(const Tiers *tiers, const Annotation *annotation) {
    return tiers->list.items[annotation->tier].chosen &&
           trim_white_space(annotation->entry.text).size;
}

/* A parent with no words only lends its times to its dependants. */
static bool check_parents(Tiers *tiers) {
    Tier *list = tiers->list.items;
    for (uint32_t i = 0; i < tiers->list.count; i++) {
        uint32_t parent = list[i].chosen && list[i].filled ? list[i].parent : NOT_FOUND;
        for (size_t depth = 0; parent != NOT_FOUND && parent != i && depth < MAX_NESTING; depth++) {
            if (list[parent].chosen && list[parent].filled) {
                return refuse_same_speech(tiers, &list[parent], &list[i]);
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
            ok = other == own || other_speaker || refuse_same_speech(tiers, other, own);
            owners[annotation->family] = annotation->tier + 1;
        }
    }
    free(owners);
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
    Source *source = tiers->source;
    TierIds ids = {0};
    bool ok = tiers_mark_ids(tiers, &ids) && tiers_choose(tiers) && check_parents(tiers) &&
              check_siblings(tiers) && tiers_compare(tiers) &&
              (!ids.found || tiers_take_ids(tiers, ids));
    source->corpus->ids = ids.found ? IDS_GIVEN : IDS_MADE;
    array_sort(tiers->annotations.items, tiers->annotations.count, sizeof(Annotation),
               compare_annotations);
    bool any = false;
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Tier *tier = &tiers->list.items[tiers->annotations.items[i].tier];
        Entry entry = tiers->annotations.items[i].entry;
        bool wanted = ids.found ? entry.id.size > 0 : tier->chosen;
        entry.left_out = tier->other_speaker && is_timed_speech(&entry);
        any |= wanted;
        ok = !(wanted || entry.left_out) || source_add(source, &entry);
    }
    /* A recording in which only others speak is still present. */
    return ok && (any || ids.found || source_add(source, &(Entry){.timed = true}));
}
