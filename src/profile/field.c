/* Reading the values of a profile's JSON strictly. */
#include "profile/field.h"

enum { MOST_STEPS = 64, MOST_TRANSFORMS = 16 };

Field field_member(Field object, const char *key) {
    return (Field){json_get(object.value, key), object.source, key};
}

Field field_item(Field container, const cJSON *item) {
    return (Field){item, container.source, item->string ? item->string : container.key};
}

/* Where `text` stands between quotes, at `from` or later; NULL if nowhere. */
static const char *find_quoted(const char *from, const char *text) {
    size_t size = strlen(text);
    for (const char *at = strchr(from, '"'); at; at = strchr(at + 1, '"')) {
        if (strncmp(at + 1, text, size) == 0 && at[size + 1] == '"') {
            return at;
        }
    }
    return NULL;
}

size_t field_line(Field field) {
    const char *content = field.source->content.data;
    const char *place = field.key ? find_quoted(content, field.key) : NULL;
    const char *text = cJSON_GetStringValue(field.value);
    const char *closer = place && text ? find_quoted(place, text) : NULL;
    place = closer ? closer : place;
    size_t line = place != NULL;
    for (const char *at = content; place && at < place; at++) {
        line += *at == '\n';
    }
    return line;
}

static bool is_listed(const char *key, const char *keys) {
    Span rest = span_of(keys);
    for (Span piece; span_next(&rest, ',', &piece);) {
        if (span_is(span_trim(piece), key)) {
            return true;
        }
    }
    return false;
}

bool field_check_keys(Field object, const char *keys, Error *error) {
    if (!cJSON_IsObject(object.value)) {
        return fail_field(error, object, "\"%s\" must be an object, with keys among %s", object.key,
                          keys);
    }
    JSON_EACH(item, object.value) {
        Field key = {NULL, object.source, item->string};
        if (!is_listed(item->string, keys)) {
            return fail_field(error, key, "the key \"%s\" is unknown; those allowed here are %s",
                              item->string, keys);
        }
        if (json_get(object.value, item->string) != item) {
            return fail_field(error, key, "the key \"%s\" is given twice; remove one", key.key);
        }
    }
    return true;
}

bool field_text(Profile *profile, Field field, bool required, const char **text, Error *error) {
    *text = NULL;
    if (!required && (!field.value || cJSON_IsNull(field.value))) {
        return true;
    }
    const char *value = cJSON_GetStringValue(field.value);
    if (!value || !value[0]) {
        return fail_field(error, field, "\"%s\" must be given as a string that is not empty",
                          field.key);
    }
    *text = arena_copy(&profile->loader.arena, span_of(value));
    return *text || fail_memory(error);
}

bool field_table(Profile *profile, Field field, size_t *index, Error *error) {
    const char *reference = NULL;
    if (!field_text(profile, field, true, &reference, error)) {
        return false;
    }
    const LoadedFile *source = loader_follow(&profile->loader, FILE_TABLE, reference, field.source,
                                             field_line(field), error);
    if (!source) {
        return false;
    }
    for (*index = 0; *index < profile->tables.count; ++*index) {
        if (profile->tables.items[*index]->source == source) {
            return true;
        }
    }
    Table *table = table_load(&profile->loader, source, error);
    if (table && !ARRAY_PUSH(profile->tables, table)) {
        table_free(table);
        return fail_memory(error);
    }
    return table != NULL;
}

static bool read_transform(Profile *profile, Field field, Step *step, Error *error) {
    Field id = field_member(field, "icu");
    const char *script = NULL;
    if (!field_check_keys(field, "icu, script", error) ||
        !field_text(profile, id, true, &step->name, error) ||
        !field_text(profile, field_member(field, "script"), false, &script, error)) {
        return false;
    }
    if (profile->transforms.count == MOST_TRANSFORMS) {
        return fail_field(error, id, "a profile may have %d ICU steps; join some with semicolons",
                          MOST_TRANSFORMS);
    }
    step->kind = STEP_ICU;
    step->index = profile->transforms.count;
    Transform *transform = transform_open(step->name, script, error);
    if (!transform) {
        return error->status == STATUS_BAD_INPUT && fail_field(error, id, "%s", error->message);
    }
    if (!ARRAY_PUSH(profile->transforms, transform)) {
        transform_free(transform);
        return fail_memory(error);
    }
    return true;
}

static bool read_step(Profile *profile, Field field, Step *step, Error *error) {
    static const char *const words[] = {"nfc",   "nfkc",       "nfd",          "nfkc-letters",
                                        "lower", "lower-full", "matching-form"};
    const char *word = cJSON_GetStringValue(field.value);
    for (size_t kind = 0; word && kind < COUNT_OF(words); kind++) {
        if (strcmp(word, words[kind]) == 0) {
            *step = (Step){(StepKind)kind, words[kind], 0};
            return true;
        }
    }
    if (json_get(field.value, "icu")) {
        return read_transform(profile, field, step, error);
    }
    if (!json_get(field.value, "table")) {
        return fail_field(
            error, field,
            "%s%s%s is no step; write {\"table\": \"NAME or FILE\"}, {\"icu\": "
            "\"ID\"}, \"nfc\", \"nfkc\", \"nfkc-letters\", \"nfd\", \"lower\", \"lower-full\", "
            "\"matching-form\" or, for the hypothesis, \"reference\"",
            word ? "\"" : "an item here", word ? word : "", word ? "\"" : "");
    }
    step->kind = STEP_TABLE;
    if (!field_check_keys(field, "table", error) ||
        !field_table(profile, field_member(field, "table"), &step->index, error)) {
        return false;
    }
    step->name = profile->tables.items[step->index]->heading.label;
    return true;
}

bool add_steps(Steps *steps, const Steps *more, Error *error) {
    for (size_t i = 0; i < more->count; i++) {
        if (!ARRAY_PUSH(*steps, more->items[i])) {
            return fail_memory(error);
        }
    }
    return true;
}

bool field_steps(Profile *profile, Field field, Steps *steps, Error *error) {
    if (!cJSON_IsArray(field.value)) {
        return fail_field(error, field, "\"%s\" must be given as a list of steps, which may be []",
                          field.key);
    }
    JSON_EACH(item, field.value) {
        Step step = {0};
        bool is_reference = steps != &profile->reference &&
                            span_is(span_of(cJSON_GetStringValue(item)), "reference");
        if (!(is_reference || read_step(profile, field_item(field, item), &step, error)) ||
            !add_steps(steps, is_reference ? &profile->reference : &(Steps){&step, 1, 1}, error)) {
            return false;
        }
        if (steps->count > MOST_STEPS) {
            return fail_field(error, field, "a list may have %d steps; join some", MOST_STEPS);
        }
    }
    return true;
}
