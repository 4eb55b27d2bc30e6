/* Keeping, merging and storing the log of unmapped characters. */
#include "reference/unmapped.h"

#include "text/utf8.h"

enum { DESCRIBED_CHARACTERS = 20, EXAMPLE_LENGTH = 60 };

static UnmappedEntry *entry_for(UnmappedLog *log, uint32_t codepoint) {
    uint32_t number = key_add(&log->index, codepoint);
    if (number == NOT_FOUND) {
        return NULL;
    }
    UnmappedEntry fresh = {.codepoint = codepoint, .stage = UINT32_MAX, .last_segment = SIZE_MAX};
    if (number == log->entries.count && !ARRAY_PUSH(log->entries, fresh)) {
        return NULL;
    }
    return &log->entries.items[number];
}

static bool add_entry(UnmappedLog *log, const UnmappedEntry *more) {
    UnmappedEntry *entry = entry_for(log, more->codepoint);
    if (!entry) {
        return false;
    }
    bool same_kind = (more->splits > 0) == (entry->splits > 0);
    if (!entry->count ||
        (same_kind ? more->example_segment < entry->example_segment : more->splits > 0)) {
        entry->example = utf8_head(more->example, EXAMPLE_LENGTH);
        entry->example_id = more->example_id;
        entry->example_segment = more->example_segment;
        if (!arena_keep(&log->arena, &entry->example)) {
            return false;
        }
    }
    entry->stage = more->stage < entry->stage ? more->stage : entry->stage;
    entry->count += more->count;
    entry->splits += more->splits;
    entry->segments += entry->last_segment == more->last_segment ? 0 : more->segments;
    entry->last_segment = more->last_segment;
    log->total += more->count;
    return true;
}

bool unmapped_add(UnmappedLog *log, LostList lost, size_t segment, Span id) {
    for (size_t i = 0; i < lost.count; i++) {
        const Lost *item = &lost.items[i];
        UnmappedEntry one = {.codepoint = item->codepoint,
                             .stage = item->stage,
                             .count = 1,
                             .splits = item->splits,
                             .segments = 1,
                             .last_segment = segment,
                             .example = item->word,
                             .example_id = id,
                             .example_segment = segment};
        if (!add_entry(log, &one)) {
            return false;
        }
    }
    return true;
}

bool unmapped_merge(UnmappedLog *log, const UnmappedLog *other) {
    for (size_t i = 0; i < other->entries.count; i++) {
        if (!add_entry(log, &other->entries.items[i])) {
            return false;
        }
    }
    return true;
}

static int commonest_first(const void *first, const void *second) {
    const UnmappedEntry *a = first;
    const UnmappedEntry *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->codepoint < b->codepoint ? -1 : 1;
}

void unmapped_sort(UnmappedLog *log) {
    array_sort(log->entries.items, log->entries.count, sizeof *log->entries.items, commonest_first);
    key_index_free(&log->index);
}

size_t unmapped_by_script(const UnmappedLog *log, ScriptCount scripts[static SCRIPT_LIMIT]) {
    size_t count = 0;
    for (size_t i = 0; i < log->entries.count; i++) {
        const char *name = character_script(log->entries.items[i].codepoint);
        size_t at = 0;
        while (at < count && strcmp(scripts[at].name, name) != 0) {
            at++;
        }
        if (at == count && count < SCRIPT_LIMIT) {
            scripts[count++] = (ScriptCount){name, 0};
        }
        scripts[size_min(at, count - 1)].count += log->entries.items[i].count;
    }
    return count;
}

cJSON *unmapped_entry_to_json(const UnmappedEntry *entry, const char *const *stage_names,
                              JsonBuilder *builder, cJSON *list) {
    cJSON *item = json_put_object(builder, list, NULL);
    json_put_text(builder, item, "codepoint", codepoint_label(entry->codepoint).text);
    json_put_text(builder, item, "char", character_text(entry->codepoint).text);
    json_put_text(builder, item, "name", character_name(entry->codepoint).text);
    json_put_text(builder, item, "script", character_script(entry->codepoint));
    json_put_text(builder, item, "side", stage_names ? "hyp" : "ref");
    json_put_text(builder, item, "stage", unmapped_stage(entry, stage_names));
    json_put_count(builder, item, "count", entry->count);
    json_put_count(builder, item, "segments", entry->segments);
    json_put_count(builder, item, "splits", entry->splits);
    if (entry->example.data) {
        json_put_span(builder, item, "example", entry->example);
        json_put_span(builder, item, "example_id", entry->example_id);
    } else {
        json_put_null(builder, item, "example");
        json_put_null(builder, item, "example_id");
    }
    return item;
}

cJSON *unmapped_to_json(const UnmappedLog *log, const char *const *stage_names,
                        JsonBuilder *builder, cJSON *parent) {
    cJSON *object = json_put_object(builder, parent, "unmapped");
    json_put_count(builder, object, "total", log->total);
    cJSON *list = json_put_array(builder, object, "chars");
    for (size_t i = 0; i < log->entries.count; i++) {
        unmapped_entry_to_json(&log->entries.items[i], stage_names, builder, list);
    }
    ScriptCount scripts[SCRIPT_LIMIT];
    list = json_put_array(builder, object, "scripts");
    for (size_t i = 0, count = unmapped_by_script(log, scripts); i < count; i++) {
        cJSON *script = json_put_object(builder, list, NULL);
        json_put_text(builder, script, "name", scripts[i].name);
        json_put_count(builder, script, "count", scripts[i].count);
    }
    return object;
}

static uint32_t stage_named(const char *name, const char *const *stage_names) {
    for (uint32_t stage = 0; stage_names && stage < MAX_STAGES && stage_names[stage]; stage++) {
        if (strcmp(stage_names[stage], name) == 0) {
            return stage;
        }
    }
    return 0;
}

bool unmapped_from_json(const cJSON *object, const char *const *stage_names, UnmappedLog *log,
                        const char *file, Error *error) {
    JSON_EACH(item, json_get(object, "chars")) {
        Span character = span_of(json_text(item, "char"));
        if (utf8_length(character) != 1) {
            return fail_input(error, file, 0, "an unmapped character is not one character");
        }
        UnmappedEntry entry = {.codepoint = utf8_next(character, &(size_t){0}),
                               .stage = stage_named(json_text(item, "stage"), stage_names),
                               .count = json_count(item, "count"),
                               .splits = json_count(item, "splits"),
                               .segments = json_count(item, "segments"),
                               .example = span_of(json_text(item, "example")),
                               .example_id = span_of(json_text(item, "example_id"))};
        if (!arena_keep(&log->arena, &entry.example_id) || !add_entry(log, &entry)) {
            return fail_memory(error);
        }
    }
    unmapped_sort(log);
    return true;
}

void unmapped_describe(const UnmappedLog *log, Buffer *out) {
    size_t shown = size_min(log->entries.count, DESCRIBED_CHARACTERS);
    for (size_t i = 0; i < shown; i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        buffer_format(out, "\n  %s ", codepoint_label(entry->codepoint).text);
        add_displayed(out, span_of(character_text(entry->codepoint).text));
        buffer_format(out, " %s, ", character_name(entry->codepoint).text);
        buffer_add_grouped(out, entry->count);
        buffer_format(out, " time%s; %s ", plural(entry->count), entry->splits ? "splits" : "in");
        add_displayed(out, entry->example);
        buffer_format(out, " (%.*s)", SPAN_ARGS(utf8_head(entry->example_id, EXAMPLE_LENGTH)));
    }
    if (shown < log->entries.count) {
        buffer_format(out, "\n  and %zu more", log->entries.count - shown);
    }
}

void unmapped_free(UnmappedLog *log) {
    free(log->entries.items);
    key_index_free(&log->index);
    arena_free(&log->arena);
    *log = (UnmappedLog){0};
}
