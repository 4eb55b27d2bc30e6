/* Working out the times of ELAN's annotations, as ELAN draws them. */
#include "read/formats/eaf/times.h"

static bool is_alignable(const EafAnnotation *annotation) {
    return annotation->from != NOT_FOUND && annotation->to != NOT_FOUND;
}

/* The annotations from `first` on that are linked by unaligned slots share their span equally.
   `starting` holds the annotation that starts at each slot; a link is cleared once followed. */
static bool divide_run(Eaf *eaf, uint32_t *starting, const EafAnnotation *first, uint32_t *run) {
    double *slots = eaf->slots.items;
    size_t count = 0;
    uint32_t slot = first->to;
    while (isnan(slots[slot])) {
        uint32_t next = starting[slot];
        starting[slot] = NOT_FOUND;
        if (next == NOT_FOUND) {
            return false;
        }
        run[count++] = slot;
        slot = eaf->annotations.items[next].to;
    }
    double start = slots[first->from];
    for (size_t i = 0; i < count; i++) {
        slots[run[i]] = start + (slots[slot] - start) * (double)(i + 1) / (double)(count + 1);
    }
    return true;
}

/* Fills the unaligned slots of the annotations of one tier, which are `order[from]` on. */
static bool align_tier(Eaf *eaf, uint32_t *starting, uint32_t *run, size_t *from) {
    const EafAnnotation *annotations = eaf->annotations.items;
    const uint32_t *order = eaf->order.items;
    size_t to = *from;
    for (; to < eaf->order.count && annotations[order[to]].tier == annotations[order[*from]].tier;
         to++) {
        if (is_alignable(&annotations[order[to]])) {
            starting[annotations[order[to]].from] = order[to];
        }
    }
    bool changed = false;
    for (size_t i = *from; i < to; i++) {
        const EafAnnotation *first = &annotations[order[i]];
        if (is_alignable(first) && !isnan(eaf->slots.items[first->from]) &&
            isnan(eaf->slots.items[first->to])) {
            changed |= divide_run(eaf, starting, first, run);
        }
    }
    for (; *from < to; ++*from) {
        if (is_alignable(&annotations[order[*from]])) {
            starting[annotations[order[*from]].from] = NOT_FOUND;
        }
    }
    return changed;
}

/* A tier may be listed before the one whose slots it needs, so the passes repeat. */
static bool align_slots(Eaf *eaf) {
    uint32_t *starting = array_new(eaf->slots.count, sizeof *starting);
    uint32_t *run = array_new(eaf->slots.count, sizeof *run);
    bool ok = starting && run;
    for (size_t slot = 0; ok && slot < eaf->slots.count; slot++) {
        starting[slot] = NOT_FOUND;
    }
    bool changed = ok;
    for (size_t pass = 0; changed && pass < MAX_NESTING; pass++) {
        changed = false;
        for (size_t from = 0; from < eaf->order.count;) {
            changed |= align_tier(eaf, starting, run, &from);
        }
    }
    free(starting);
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

static bool resolve(Eaf *eaf, EafAnnotation *annotation, size_t depth) {
    if (annotation->resolved) {
        return true;
    }
    if (depth > MAX_NESTING) {
        return fail_source(eaf->source, annotation->line,
                           "annotations refer to one another in a circle, or past the limit of %d "
                           "deep; the file is damaged",
                           MAX_NESTING);
    }
    annotation->root = (uint32_t)(annotation - eaf->annotations.items);
    if (is_alignable(annotation)) {
        annotation->start = eaf->slots.items[annotation->from];
        annotation->end = eaf->slots.items[annotation->to];
    } else if (annotation->parent != NOT_FOUND) {
        EafAnnotation *parent = &eaf->annotations.items[annotation->parent];
        if (!resolve(eaf, parent, depth + 1)) {
            return false;
        }
        annotation->root = parent->root;
        double share = (parent->end - parent->start) / annotation->places;
        annotation->start = parent->start + (annotation->place ? share * annotation->place : 0);
        annotation->end = annotation->place + 1 == annotation->places
                              ? parent->end
                              : parent->start + share * (annotation->place + 1);
    }
    annotation->resolved = true;
    return true;
}

bool eaf_resolve_times(Eaf *eaf) {
    bool ok = (align_slots(eaf) && number_divisions(eaf)) || fail_memory(eaf->source->error);
    for (size_t i = 0; ok && i < eaf->annotations.count; i++) {
        ok = resolve(eaf, &eaf->annotations.items[i], 0);
    }
    return ok;
}
