/* Collecting tiers and choosing among them. */
#include "read/tabular/tiers.h"

#include <fnmatch.h>

bool tiers_find(Tiers *tiers, Span name, uint32_t *tier) {
    *tier = compose_name(&tiers->source->corpus->arena, &name) ? dictionary_add(&tiers->names, name)
                                                               : NOT_FOUND;
    return (*tier != NOT_FOUND &&
            (*tier < tiers->list.count ||
             ARRAY_PUSH(tiers->list, (Tier){.name = name, .parent = NOT_FOUND}))) ||
           fail_memory(tiers->source->error);
}

void count_filled_text(Tier *tier, Span text) {
    if (trim_white_space(text).size && !tier->filled++) {
        tier->sample = text;
    }
}

bool tiers_annotate(Tiers *tiers, uint32_t tier, Entry entry) {
    Tier *own = &tiers->list.items[tier];
    count_filled_text(own, entry.text);
    entry.timed = true;
    entry.tier = own->name.data ? own->name : span_of("");
    entry.speaker = trim_white_space(entry.speaker);
    own->participant = own->participant.size ? own->participant : entry.speaker;
    entry.speaker = entry.speaker.size ? entry.speaker : entry.tier;
    Annotation annotation = {
        .entry = entry, .tier = tier, .order = (uint32_t)tiers->annotations.count};
    return ARRAY_PUSH(tiers->annotations, annotation) || fail_memory(tiers->source->error);
}

bool is_timed_speech(const Entry *entry) {
    return entry->start < entry->end && trim_white_space(entry->text).size;
}

bool have_other_participants(const Tier *a, const Tier *b) {
    return a->participant.size && b->participant.size && !same_name(a->participant, b->participant);
}

static int compare_times(const void *first, const void *second) {
    const Annotation *a = *(const Annotation *const *)first;
    const Annotation *b = *(const Annotation *const *)second;
    int order = compare_numbers(a->tier, b->tier);
    order = order ? order : span_compare(a->entry.recording, b->entry.recording);
    order = order ? order : compare_numbers(a->entry.start, b->entry.start);
    return order ? order : (a > b) - (a < b);
}

Annotation **tiers_sort(const Tiers *tiers) {
    size_t count = tiers->annotations.count;
    Annotation **sorted = (Annotation **)array_new(count, sizeof(Annotation *));
    for (size_t i = 0; sorted && i < count; i++) {
        sorted[i] = &tiers->annotations.items[i];
    }
    array_sort((void *)sorted, sorted ? count : 0, sizeof(Annotation *), compare_times);
    return sorted;
}

bool offer_tiers(const Tiers *tiers, bool all) {
    for (size_t i = 0; i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        if (tier->filled && (all ? !tier->holds_ids : tier->chosen)) {
            offer_source(tiers->source, tiers->source->error, "tier", tier->name,
                         "%zu segment%s: %s", tier->filled, plural(tier->filled),
                         excerpt(tier->sample).text);
        }
    }
    return false;
}

static bool refuse_missing(const Tiers *tiers, const char *name) {
    return fail_source(tiers->source, 0, "there is no tier '%s'", name) || offer_tiers(tiers, true);
}

static void mark(Tier *tier, bool as_ids) {
    *(as_ids ? &tier->holds_ids : &tier->chosen) = true;
}

/* An exact name comes before a pattern, and a pattern before a name in another case. */
bool tiers_mark(Tiers *tiers, Span name, bool as_ids, bool *found) {
    Arena *arena = &tiers->source->corpus->arena;
    const char *pattern = compose_name(arena, &name) ? arena_copy(arena, name) : NULL;
    if (!pattern) {
        return fail_memory(tiers->source->error);
    }
    uint32_t exact = dictionary_find(&tiers->names, name);
    *found = exact < tiers->list.count;
    if (*found) {
        mark(&tiers->list.items[exact], as_ids);
        return true;
    }
    size_t alike = 0;
    size_t last_alike = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        Tier *tier = &tiers->list.items[i];
        if (!tier->holds_ids &&
            fnmatch(pattern, tiers->names.keys.items[i].data, FNM_NOESCAPE) == 0) {
            mark(tier, as_ids);
            *found = true;
        } else if (similar_name(name, tier->name)) {
            alike++;
            last_alike = i;
        }
    }
    if (!*found && alike == 1) {
        mark(&tiers->list.items[last_alike], as_ids);
        *found = true;
    }
    return true;
}

/* In a folder, each file needs only one of the tiers, since speakers differ between files. */
static bool choose_all_named(Tiers *tiers) {
    Source *source = tiers->source;
    const Strings *names = &source->options->tiers;
    bool any = false;
    for (size_t i = 0; i < names->count; i++) {
        bool found = false;
        if (!tiers_mark(tiers, span_of(names->items[i]), false, &found)) {
            return false;
        }
        any |= found;
        if (source->tiers_met) {
            source->tiers_met[i] |= found;
            source->tiers_met[names->count] = true;
        } else if (!found) {
            return refuse_missing(tiers, names->items[i]);
        }
    }
    return any || refuse_missing(tiers, names->items[0]);
}

static bool choose_only(Tiers *tiers) {
    size_t filled = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        tiers->list.items[i].chosen =
            tiers->list.items[i].filled && !tiers->list.items[i].holds_ids;
        filled += tiers->list.items[i].chosen;
    }
    return filled <= 1 ||
           fail_source(tiers->source, 0,
                       "several tiers may hold the transcript; name one for each speaker") ||
           offer_tiers(tiers, true);
}

bool describe_tiers(Source *source, const Dictionary *names) {
    Buffer list = {0};
    for (size_t i = 0; i < names->keys.count; i++) {
        buffer_format(&list, "%s'%s'", i ? " and " : ", tier ", excerpt(names->keys.items[i]).text);
    }
    bool ok = buffer_check(&list, source->error) &&
              source_describe(source, "%.*s", SPAN_ARGS(buffer_span(&list)));
    buffer_free(&list);
    return ok;
}

/* A folder names the tiers of all its files together. */
bool tiers_choose(Tiers *tiers) {
    Source *source = tiers->source;
    Dictionary names = {0};
    bool ok = source->options->tiers.count ? choose_all_named(tiers) : choose_only(tiers);
    for (size_t i = 0; ok && !source->in_folder && i < tiers->list.count; i++) {
        const Tier *tier = &tiers->list.items[i];
        ok = !tier->chosen || dictionary_add(&names, tier->name) != NOT_FOUND ||
             fail_memory(source->error);
    }
    ok = ok && describe_tiers(source, &names);
    dictionary_free(&names);
    return ok;
}

void tiers_free(Tiers *tiers) {
    dictionary_free(&tiers->names);
    free(tiers->list.items);
    free(tiers->annotations.items);
}
